"""All that decides a result: its seeds, and what the reader has locked and opened.

Every part has a path, such as `.2.0.1`, and rolls dice seeded from that path and the nearest seed at or above it. So
one part can be rolled again without touching another, and a few seeds stand for a result of any size.
"""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from rollbook.errors import RollbookError
from rollbook.generators.limits import MAX_LINK

SEEDS = 1 << 48
_VERSION = 1
_PRIME = 4_294_967_291
_PATH = r"(?:\.[a-z]?\d+)*"
_TOKEN = re.compile(rf"{_VERSION}~((?:_{_PATH}-[\da-f]+)+)~((?:_{_PATH})*)~((?:_{_PATH})*)~([\da-f]+)")


class Choices(NamedTuple):
    seeds: dict[str, int]
    locked: frozenset[str] = frozenset()
    opened: frozenset[str] = frozenset()

    def seed(self, path: str) -> int:
        while path not in self.seeds:
            path = path.rpartition(".")[0]
        return self.seeds[path]

    def rerolled(self, target: str, seed: int, held: Collection[str]) -> "Choices":
        """With a new seed for all at and under `target`, but for what is held."""
        if is_within(target, held):
            return self
        around_held = {outer for path in held for outer in outwards(path)}

        def stays(path: str) -> bool:
            return not path.startswith(target + ".") or is_within(path, held)

        seeds = {path: kept for path, kept in self.seeds.items() if stays(path)}
        seeds |= {path: self.seed(path) for path in sorted(held) if path.startswith(target + ".")}
        # What was opened inside closes again, but a list that the reader has added to keeps its length.
        opened = frozenset(
            path for path in self.opened if stays(path) or path in around_held or path.rsplit(".", 2)[0] == target
        )
        return Choices(seeds | {target: seed}, self.locked, opened)

    def only(self, paths: Collection[str]) -> "Choices":
        """Without what concerns parts that the result no longer has."""
        seeds = {path: seed for path, seed in self.seeds.items() if path in paths}
        return Choices(seeds, self.locked.intersection(paths), self.opened.intersection(paths))

    def token(self, text: str) -> str:
        """Safe in an address. One checksum tells when the result's `text` has changed, and one when this has."""
        seeds = [f"{path}-{seed:x}" for path, seed in self.seeds.items()]
        lists = ("".join(f"_{item}" for item in sorted(items)) for items in (seeds, self.locked, self.opened))
        body = "~".join([str(_VERSION), *lists, checksum(text)])
        if len(token := f"{body}~{checksum(body)}") > MAX_LINK:
            raise RollbookError("This result has too many locks, rerolls and opened parts to take another.")
        return token


def read_token(token: str) -> tuple[Choices, str]:
    """The choices, and the checksum of the text that they gave."""
    body, _, check = token.rpartition("~")
    if len(token) <= MAX_LINK and check == checksum(body):
        if (match := _TOKEN.fullmatch(body)) and match[1].startswith("_-"):
            seeds, locked, opened = (group.split("_")[1:] for group in match.groups()[:3])
            numbers = {path: int(seed, 16) for path, seed in (item.split("-") for item in seeds)}
            return Choices(numbers, frozenset(locked), frozenset(opened)), match[4]
        if not body.startswith(f"{_VERSION}~"):
            raise RollbookError("This link was made by a newer version of the book. Reload the page.")
    raise RollbookError("This link is damaged or cut short. Ask for it again.")


def checksum(text: str) -> str:
    return f"{int.from_bytes(text.encode(errors='replace')) % _PRIME:x}"


def outwards(path: str) -> Iterator[str]:
    """The path, and then those of the parts around it."""
    while path:
        yield path
        path = path.rpartition(".")[0]


def is_within(path: str, others: Collection[str]) -> bool:
    return bool(others) and any(outer in others for outer in outwards(path))
