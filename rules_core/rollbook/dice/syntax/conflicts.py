"""Refuses a touching test that was probably meant to compare totals, and offers the spellings for each meaning."""

import re
from math import inf
from typing import NoReturn

from rollbook.dice.arithmetic import End
from rollbook.dice.die import Die
from rollbook.dice.modifiers import Clamp, Explode, Test, telling_values
from rollbook.dice.syntax.scanner import Scanner
from rollbook.dice.tree import DiceTerm, Mixed, Node, Operation, Pool, is_yes_or_no, most_kept
from rollbook.limits import MAX_DICE

_SIGNS = "=<>≤≥"
_EXPLOSION_TEST = re.compile(r"!([=<>≤≥]+)([0-9]+)(?:d([0-9]+))?").search


def check_bare_test(scanner: Scanner, pool: Pool, at: int) -> None:
    """Refuse 2d6>=7, which no die can pass but the total can, and 5d10>= 8, which half touches."""
    count = pool.modifiers.count
    if count is None:
        if most_kept(pool) != 1:
            _refuse(scanner, at, "A test that counts dice touches them, and ends in a whole number or an @name.")
    elif isinstance(count.success.target, int) and (ends := _face_range(pool)):
        low, high = ends
        if not _decides(count.success, low, high):
            size = most_kept(pool)
            size = MAX_DICE if size is None else size
            if size and _decides(count.success, min(low, low * size), max(high, high * size)):
                _refuse(scanner, at, "This test gives the same answer for every die.")


def check_explosion(scanner: Scanner, term: DiceTerm, start: int) -> None:
    """Refuse 2d6!=7, which could never explode, and 1d6!>1d6, which would drop all its dice."""
    found = _EXPLOSION_TEST(scanner.plain, start, term.end)
    if found and isinstance(term.die, Die) and isinstance(term.count, int):
        sign, target, dropped = found.groups()
        if int(dropped) >= max(2, term.count) if dropped else sign == "=" and int(target) not in term.die.faces:
            fix = "1d6 != 3" if sign == "=" else f"1d6! {sign} 1d6"
            scanner.fail(
                f"A test that touches ! says when to explode. To compare totals, add spaces: {fix}.", found.start()
            )


def check_operand(scanner: Scanner, earlier: list[Node], pool: Pool, at: int) -> None:
    """Refuse 5+1d20>=15. A sum of counts is plain, and so is 2 + 5d10>=8, whose spacing shows what goes together."""
    if any(map(_is_count, earlier)):
        return
    if most_kept(pool) == 1 or not scanner.text[pool.start - 1].isspace():
        _refuse(scanner, at, "This test could be for the last dice or for the whole total.")


def check_target(scanner: Scanner, pool: Pool, after: Node, at: int) -> None:
    """Refuse 1d20>=10+2, which would add 2 to a yes or a no."""
    if is_yes_or_no(pool) and not _is_count(after) and not scanner.text[pool.end].isspace():
        _refuse(scanner, at, "This test could end at its first number or take in the rest.")


def _is_count(node: Node) -> bool:
    if isinstance(node, Operation):
        return _is_count(node.first) or any(_is_count(operand) for _, operand in node.rest)
    return isinstance(node, Pool) and node.modifiers.count is not None


def _decides(test: Test, low: End, high: End) -> bool:
    return len(set(map(test.passes, telling_values(low, high, [test])))) > 1


def _face_range(pool: Pool) -> tuple[End, End] | None:
    """The least and most that one die can be worth, where the text says."""
    low: End
    high: End
    if isinstance(pool, DiceTerm) and isinstance(pool.die, Die):
        low, high = pool.die.faces[0], pool.die.faces[-1]
    elif isinstance(pool, Mixed) and all(ranges := [_face_range(term) for term in pool.terms]):
        low, high = min(ends[0] for ends in ranges if ends), max(ends[1] for ends in ranges if ends)
    else:
        return None
    for step in pool.modifiers.steps:
        if isinstance(step, Explode):
            low, high = low - step.penalty, inf if step.compounds else high
        elif isinstance(step, Clamp) and isinstance(step.limit, int):
            low, high = min(low, step.limit), max(high, step.limit)
    return low, high


def _refuse(scanner: Scanner, at: int, cause: str) -> NoReturn:
    before, rest = scanner.text[:at][-60:].lstrip(), scanner.text[at:][:30]
    after = rest.lstrip(_SIGNS)
    sign, after = rest[: len(rest) - len(after)], after.strip()
    scanner.fail(
        f"{cause} Write {before} {sign} {after} to compare the total, or {before}cs{sign}{after} to count dice.", at
    )
