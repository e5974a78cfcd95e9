"""Reads the lines of any block. A block is a title and then a line for each part, and `#` starts a comment."""

from collections.abc import Iterator
from contextlib import contextmanager

from rollbook.author_faults import SourceError
from rollbook.errors import RollbookError
from rollbook.limits import MAX_LENGTH


def read_lines(text: str, most: int) -> list[tuple[int, str]]:
    """Lists the lines that say something, evenly spaced, each with its number in the block."""
    numbered = ((number, " ".join(line.split())) for number, line in enumerate(text.split("\n"), 1))
    lines = [(number, line) for number, line in numbered if line and not line.startswith("#")]
    if len(lines) > most:
        raise SourceError("", lines[0][0], f"This kind of block has at most {most:,} lines. Split it.")
    for number, line in lines:
        if len(line) > MAX_LENGTH:
            raise SourceError("", number, f"A line has at most {MAX_LENGTH:,} characters.")
    return lines


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Places any mistake at this line of the block."""
    try:
        yield
    except RollbookError as error:
        raise SourceError("", number, str(error)) from error


def split_list(text: str, separator: str = ",") -> list[str]:
    """Split at each separator that is outside brackets."""
    parts, depth = [""], 0
    for character in text:
        depth += (character in "({[") - (character in ")}]")
        if character == separator and depth <= 0:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]
