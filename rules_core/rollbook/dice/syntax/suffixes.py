"""Parses the modifiers that touch a die or a group."""

import re

from rollbook.dice.modifiers import (
    HIGHEST,
    LOWEST,
    NO_MODIFIERS,
    Clamp,
    Count,
    Explode,
    Keep,
    Modifiers,
    Operand,
    Reroll,
    Step,
    Test,
)
from rollbook.dice.syntax.scanner import NAME, SYMBOLS, Scanner

MODIFIER_STARTS = frozenset("kdprxe!mscfo<>=≤≥[")

_COMPARISON = r"<=|>=|<>|==|[=<>≤≥]"
# Lookaheads part words that share letters: !odd is ! then odd, !pl1 is ! then pl1, and sd1 is s then d1.
# A label may stand between dice and their modifiers.
MODIFIER = re.compile(
    rf"""(?: (?P<keep> k[hl]? | [dp][hl] | d(?=[0-9@]) ) (?P<amount> [0-9]+ | {NAME} )?
           | (?P<word> even | odd | r[ro]? | (?:!!?|[xe]) (?: o(?!dd) p? | p(?![hl]) (?:o(?!dd))? )?
                     | min? | max? | c[sf] | d?f | s (?: a | d(?![hl0-9@]) )? | (?=[=<>≤≥]) )
           | \[ [^\[\]\0]* \] (?=[a-z!=<>≤≥]) )""",
    re.VERBOSE,
).match
_TEST = re.compile(rf"({_COMPARISON})?(-?[0-9]+(?![0-9]|\.[0-9])|{NAME})").match
# What follows the sign is a roll, a bracket or a function, so two totals are being compared.
_OTHER_TOTAL = re.compile(
    rf"(?:{_COMPARISON})\s*-?(?:[({{a-z]|(?:[0-9]+|@\{{[^{{}}]*\}})d(?:[0-9%({{@]|f(?![-0-9@=<>≤≥])))"
).match
_KEEPS = {
    "k": (False, True),
    "kh": (False, True),
    "kl": (False, False),
    "d": (True, False),
    "dl": (True, False),
    "pl": (True, False),
    "dh": (True, True),
    "ph": (True, True),
}


class Suffixes:
    """Reads modifiers at the scanner's position. `bare_test` is the place of a count written without cs."""

    __slots__ = (
        "_failures",
        "_names",
        "_scanner",
        "_sort",
        "_span",
        "_steps",
        "_success",
        "_word",
        "bare_test",
        "uses",
    )

    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._steps: list[Step] = []
        self._success: Test | None = None
        self._failures: tuple[Test, ...] = ()
        self._names: tuple[str, ...] = ()
        self._sort = self._word = ""
        self._span = 0, 0
        self.bare_test = self.uses = 0

    def read(self) -> Modifiers:
        scanner, start = self._scanner, self._scanner.at
        while scanner.plain[scanner.at] in MODIFIER_STARTS and (found := MODIFIER(scanner.plain, scanner.at)):
            keep, amount, word = found.groups()
            scanner.at = found.end()
            if keep:
                drops, highest = _KEEPS[keep]
                self._steps.append(Keep(drops, highest, self._operand(amount, found.start(2)) if amount else 1))
            elif word:
                self._read_word(word, found.start())
            elif word is not None and not self._read_bare_test():
                break
        if self._failures and (self._success is None or self._word == "cf"):
            scanner.fail("f takes failures from successes, as in 5d10>=6f1. To count failures alone, write cf.", start)
        if not (self._steps or self._success or self._sort):
            return NO_MODIFIERS
        count = self._success and Count(self._success, self._failures, self._span)
        return Modifiers(tuple(self._steps), count, self._sort, self._names)

    def _read_word(self, word: str, start: int) -> None:
        if word in ("even", "odd"):
            self._count(Test("%", int(word == "odd")), word, start)
        elif word[0] in "!xe":
            self._read_explode(word, start)
        elif word[0] == "r":
            self._read_reroll(word, start)
        elif word[0] == "m":
            if self._scanner.plain[self._scanner.at] in "=<>≤≥":
                self._scanner.fail(f"{word} takes a plain number, as in {word}2.")
            self._steps.append(Clamp(word[1] == "i", self._needed_test(word, "2").target))
        elif word[0] == "s":
            self._sort = "descending" if word == "sd" else "ascending"
        elif word[0] == "c":
            self._count(self._needed_test(word, ">=5"), word, start)
        else:
            self._failures += (self._needed_test(word, "1"),)

    def _read_explode(self, word: str, start: int) -> None:
        scanner = self._scanner
        if word == "x" and (number := re.match(r"[0-9]+|\s*[0-9(@]", scanner.plain[scanner.at :])):
            shown = number[0] if number[0].isdigit() else "10"
            scanner.fail(f"x could explode or multiply. Write !{shown} to explode, or *{shown} to multiply.", start)
        test = self._test() or self._default(HIGHEST)
        self._steps.append(Explode("o" in word, "!!" in word, int("p" in word), test))

    def _read_reroll(self, word: str, start: int) -> None:
        if word == "r":
            self._scanner.fail("Rollers disagree about r. Write ro to reroll once, or rr to keep rerolling.", start)
        tests: tuple[Test, ...] = (self._test() or self._default(LOWEST),)
        last = self._steps[-1] if self._steps else None
        if isinstance(last, Reroll) and last.once == (word == "ro"):
            tests = last.tests + tests
            self._steps.pop()
        self._steps.append(Reroll(word == "ro", tests))

    def _read_bare_test(self) -> bool:
        """Read a test that touches its dice. False if the sign turns out to compare totals."""
        scanner, start = self._scanner, self._scanner.at
        if _OTHER_TOTAL(scanner.plain, start):
            return False
        self.bare_test = start
        test = self._test()
        if test:
            self._count(test, "", start)
        return test is not None

    def _count(self, test: Test, word: str, start: int) -> None:
        if self._success:
            self._scanner.fail(
                "These dice are already counted. Take failures away with f, as in 5d10>=6f1, "
                "or compare the count with spaces, as in 5d10>=6 >= 2.",
                start,
            )
        self._success, self._word, self._span = test, word, (start, self._scanner.at)

    def _default(self, face: str) -> Test:
        self._names += (face,)
        return Test("=", face)

    def _needed_test(self, word: str, example: str) -> Test:
        test = self._test(signed=True)
        return test or self._scanner.fail(f"{word} needs a whole number or an @name, as in {word}{example}.")

    def _test(self, signed: bool = False) -> Test | None:
        """Unless a test must follow, a bare minus subtracts: 1d6!-1."""
        scanner = self._scanner
        found = _TEST(scanner.plain, scanner.at)
        if not found or not (signed or found[1] or found[2][0] != "-"):
            return None
        scanner.at = found.end()
        symbol = found[1] or "="
        return Test(SYMBOLS.get(symbol, symbol), self._operand(found[2], found.start(2)))

    def _operand(self, text: str, start: int) -> Operand:
        if text[0] != "@":
            return self._scanner.integer(text, start)
        name, bit = self._scanner.name(start, start + len(text))
        self._names += (name,)
        self.uses |= bit
        return name
