"""Reads dice as books print them, and writes them in the core's notation."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rollbook.dice import parse
from rollbook.errors import RollbookError
from rollbook_site.detect.dice import lookalikes
from rollbook_site.detect.dice.qualifiers import qualified
from rollbook_site.detect.dice.words import AMMUNITION, LEVEL, UNIT
from rollbook_site.detect.vocabulary import COUNTS, UNSPACED
from rollbook_site.html.text import narrow

MAX_TOTAL = 10_000
SPAN_OPENING = r"dice(?:-mod|[+-])?:"
"""How a code span for Obsidian's Dice Roller starts."""

_MOST_TERMS = 12
_MOST_ODD_DICE = 100
_COMMON_SIDES = frozenset({2, 3, 4, 6, 8, 10, 12, 20, 30, 66, 100, 666, 1000, 10_000, 100_000, 1_000_000})
_LETTER = rf"[^\W\d_{UNSPACED}]"
_WORD_CHARACTER = re.compile(rf"[^\W{UNSPACED}]")
_NUMBER = r"(?:\d{1,3}(?:[,.\u00a0\u202f\u2009']\d{3}(?!\d)| 000(?!\d)){1,3}|\d{1,9}(?:\.\d{1,2})?)(?!\d)"
_SIDES = r"(?:10{0,2}(?:[,.]000){1,2}|\d{1,7})"
_TIMES_SIGNS = "x×*✕⨉⨯∗Xх"
_TIMES = f"[{_TIMES_SIGNS}]"
_OPERATOR = re.compile(rf"\s{{0,3}}(?:(?P<plus>\+)|(?P<minus>[-‐‑‒–−])|{_TIMES})\s{{0,3}}(?:[£$€¥]|Cr\.? ?)?")
_CONSTANT = re.compile(_NUMBER)
_LEADING = re.compile(rf"(?<![^\s\0(\[:{UNSPACED}])({_NUMBER})\s?(?:(\+)|{_TIMES})\s?\Z")
# "+1 per level", "+ 1/2 level", "- 1-3: a miss" and "+ 2nd" are not numbers to add.
_NOT_A_CONSTANT = re.compile(
    r"(?:\s?/\s?|\sper\s|\sfor e\w+\s|\s?[x×]\s?)(?:\w+\s)?(?:level|lvl|HD|rank|point)|/\d{1,2}(?![\dd])|[-–]\d+\s?[:=]"
    r"|:\s|(?:st|nd|rd|th)\b",
    re.IGNORECASE,
)
_AMMUNITION = re.compile(rf" {AMMUNITION}\b")
_LEVEL = re.compile(rf"{LEVEL}\s\Z", re.IGNORECASE)
_UNIT = re.compile(rf"(?![a-fA-F]+\b)(?:{_LETTER}{{1,3}}|{UNIT}s?)(?![^\W{UNSPACED}])")
_COUNT_BEFORE = re.compile(r"\b(?i:roll|throw)(?:s|ing)?\s([2-6]|two|three|four|five|six)\s\Z")
_AS_DIGITS = re.compile(r"\btens\b|digit|percent")
_BRACKET_KEEPS = {"b[": "kh1", "w[": "kl1"}
_DICE_SPAN = re.compile(rf"{SPAN_OPENING}\s*([^|]+)(?:\|.*)?", re.DOTALL)


class Mention(NamedTuple):
    """Dice printed at `[start:end]`. `anchor` is a position inside the first die."""

    start: int
    end: int
    expression: str
    anchor: int


class _Die(NamedTuple):
    end: int
    expression: str
    has_no_count: bool


class Notation:
    """One page's way of writing dice."""

    def __init__(
        self,
        letters: str,
        sides: int = 0,
        sideless_letters: str = "",
        keep_highest: bool = False,
        has_ids: bool = False,
    ) -> None:
        """`has_ids` says that the page numbers its rooms or items D1, D2, D3."""
        letter = f"[{letters}{letters.upper()}]"
        sideless = rf"|(?<=\d[{sideless_letters}])" if sides else ""
        self._anchor = re.compile(rf"{letter}(?:[\d%F]|(?<=\d[dD])f\b{sideless})")
        self._die = re.compile(
            rf"(?P<count>\d{{1,3}})?(?P<letter>{letter})(?P<sides>{_SIDES}(?!\d)|%|(?<=[dD])[Ff]|)"
            r"(?P<keep>(?:k[hl]|d[hl])\d{0,2}|k\d{1,2}|(?(count)(?<=\d)!(?=[-+]\d|,| [a-z])))?"
        )
        self._sides = sides
        self._sideless_letters = sideless_letters
        self._keep_highest = keep_highest
        self._has_ids = has_ids

    def may_be_in(self, text: str) -> bool:
        return bool(self._anchor.search(narrow(text)))

    def find(self, text: str) -> Iterator[Mention]:
        text = narrow(text)
        done = 0
        for anchor in self._anchor.finditer(text):
            start = anchor.start()
            if start < done:
                continue
            while start > done and text[start - 1].isdecimal() and anchor.start() - start < 4:
                start -= 1
            if mention := self._mention(text, start, anchor.start(), done):
                done = mention.end
                yield mention

    def read(self, text: str) -> str | None:
        """Text that is known to be a roll, in print or in the core's own notation."""
        text = text.strip()
        first = next(self.find(text), None)
        if first and (first.start, first.end) == (0, len(text)):
            return first.expression
        return text if re.search(r"(?i)d[\d%f{(]", text) and is_rollable(text) else None

    def read_span(self, code: str) -> str | None:
        """The roll in an Obsidian `dice:` code span."""
        span = _DICE_SPAN.fullmatch(code.strip())
        return self.read(span[1]) if span and "[[" not in code else None

    def _mention(self, text: str, start: int, anchor: int, floor: int) -> Mention | None:
        before = text[max(floor, start - 80) : start]
        leading = _LEADING.search(before[-24:]) if before[-2:].strip()[-1:] in f"+{_TIMES_SIGNS}" else None
        if not leading and start and _WORD_CHARACTER.match(text, start - 1):
            return None
        first = self._read_die(text, start)
        if first is None or lookalikes.continues_a_token(before):
            return None
        printed, after = text[start : first.end], text[first.end : first.end + 80]
        if first.has_no_count and lookalikes.is_name(printed, before, after, self._has_ids):
            return None
        if printed[-1] in self._sideless_letters and before[-1:] in tuple("+-−–"):
            return None  # "+1D" is a bonus die.
        start, first = _with_prefix(start, first, before, after)
        end, expression = self._terms(text, first)
        if before.endswith("(") and text.startswith(")", end):
            closed = _Die(end + 1, f"({expression})" if re.search("[-+]", expression) else expression, False)
            if (term := self._term(text, closed.end)) and term[0] == "*":
                start, end, expression = start - 1, term[1].end, f"{closed.expression}*{term[1].expression}"
        elif leading and _is_operand(leading):
            start -= len(leading[0])
            number = _plain_number(leading[1])
            expression = f"{number}{'+' if leading[2] else '*'}{expression}"
        if _WORD_CHARACTER.match(text, end) and not _UNIT.match(text, end):
            return None
        if lookalikes.starts_a_token(text, end) or not is_rollable(expression):
            return None
        return Mention(start, end, qualified(expression, before, text[end : end + 80]), anchor)

    def _read_die(self, text: str, start: int) -> _Die | None:
        if not (die := self._die.match(text, start)):
            return None
        count, letter, printed, keep = die.groups("")
        number = int(count or 1)
        if not printed:
            if not count or letter not in self._sideless_letters or lookalikes.is_dimensions_or_days(text, die.end()):
                return None
            printed = str(self._sides)
        if printed in ("F", "f"):
            return _Die(die.end(), f"{number}dF", not count) if 0 < number < 10 and (count or letter == "d") else None
        sides = 100 if printed in ("%", "00") else int(re.sub("[,.]", "", printed))
        # An odd size may be part of an id or a model's name, so it needs a plain "d" and a modest total.
        is_plain = (letter == "d" or (count and letter == "D")) and number <= _MOST_ODD_DICE
        is_die = sides in _COMMON_SIDES or (is_plain and sides > 1 and number * sides <= MAX_TOTAL)
        if not number or not is_die or re.match(r"0\d*[1-9]", printed):
            return None
        if sides in (66, 666):
            return _Die(die.end(), f"{number if number > 1 else ''}d{sides}", not count)
        if sides in (44, 88) and number == 1:
            return _Die(die.end(), digit_dice(sides // 11, sides // 11), False)
        return _Die(die.end(), f"{number}d{sides}{keep}", not count)

    def _term(self, text: str, position: int) -> tuple[str, _Die] | None:
        if not (operator := _OPERATOR.match(text, position)):
            return None
        sign = "+" if operator["plus"] else "-" if operator["minus"] else "*"
        if self._anchor.search(text, operator.end(), operator.end() + 5) and (
            die := self._read_die(text, operator.end())
        ):
            return sign, die
        number = _CONSTANT.match(text, operator.end())
        if not number or self._die.match(text, operator.end()) or ("." in _plain_number(number[0]) and sign != "*"):
            return None
        if operator[0] == " +" and _AMMUNITION.match(text, number.end()):
            return None  # "2d6 +1 arrows" are magic ones.
        # "Roll 1d6+1: ..." introduces a table, where "Roll 1d6 - 1: ..." may begin its first row.
        excuse = _NOT_A_CONSTANT.match(text, number.end())
        if excuse and not (excuse[0][0] == ":" and (sign != "-" or len(operator[0]) == 1)):
            return None
        return sign, _Die(number.end(), _plain_number(number[0]), False)

    def _terms(self, text: str, first: _Die) -> tuple[int, str]:
        last, expression = first, first.expression
        rivals = [first.expression] if self._keep_highest and first.has_no_count else []
        for _ in range(_MOST_TERMS):
            if not (term := self._term(text, last.end)):
                break
            sign, operand = term
            if sign == "-" and _is_punctuation(text, first, last, operand):
                break
            if rivals and sign == "+" and operand.has_no_count:
                rivals.append(operand.expression)
                expression = f"{{{','.join(rivals)}}}kh1"
            else:
                rivals = []
                # In "2d6+6 x 5" nobody means 2d6+30.
                if sign == "*" and last.expression.isdecimal() and re.search(r"[-+]\d+\Z", expression):
                    expression = f"({expression})"
                expression += sign + operand.expression
            last = operand
        return last.end, expression


def _with_prefix(start: int, die: _Die, before: str, after: str) -> tuple[int, _Die]:
    """Takes in the count of "roll two d6", and the brackets of "b[2d8]", which keep the best die."""
    count = _COUNT_BEFORE.search(before[-16:]) if die.has_no_count and die.expression.startswith("1d") else None
    if count and not _AS_DIGITS.search(after):
        return start - len(count[1]) - 1, _Die(die.end, f"{COUNTS[count[1]]}{die.expression[1:]}", False)
    if before[-2:] in _BRACKET_KEEPS and not before[-3:-2].isalpha() and after.startswith("]"):
        return start - 2, _Die(die.end + 1, die.expression + _BRACKET_KEEPS[before[-2:]], False)
    return start, die


def _is_punctuation(text: str, first: _Die, last: _Die, operand: _Die) -> bool:
    """Whether a dash does not subtract, as in "d4-d12", "1d8+2 - 3 uses" and "d8 - 10 gp"."""
    if operand.has_no_count and last.has_no_count:
        return operand.expression != last.expression
    if not text[last.end].isspace():
        return False
    if last is not first:
        return " " not in text[first.end : last.end]
    die = re.fullmatch(r"(\d+)d(\d+)", first.expression)
    return bool(die and operand.expression.isdecimal() and int(operand.expression) > int(die[1]) * int(die[2]))


def _is_operand(leading: re.Match[str]) -> bool:
    """Whether a number before the dice is part of the roll. It is not in "2 x 1d4" or "level 1 + 1d2"."""
    if not leading[2]:
        return (factor := float(_plain_number(leading[1]))) >= 10 or factor == 5
    return not _LEVEL.search(leading.string, 0, leading.start())


def _plain_number(printed: str) -> str:
    whole, point, fraction = printed.rpartition(".")
    if point and len(fraction) < 3:
        return f"{int(whole)}.{fraction}"
    return str(int(re.sub(r"\D", "", printed)))


def flat_die(sides: int) -> str:
    """One die whose faces are equally likely, even where its size would be read as digits."""
    return f"1d({sides})" if sides in (66, 666) else f"1d{sides}"


def digit_dice(first: int, second: int) -> str:
    """Two dice that are read side by side, not added."""
    return "d66" if first == second == 6 else f"1d{first}*{digit_base(second)}+1d{second}"


def digit_base(second: int) -> int:
    return int(10 ** len(str(second)))


@lru_cache(maxsize=4096)
def is_rollable(expression: str) -> bool:
    try:
        parse(expression)
    except RollbookError:
        return False
    return True
