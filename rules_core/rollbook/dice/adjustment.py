"""Rewrites an expression for a modifier, advantage or disadvantage that is chosen as the dice are rolled."""

import re

from rollbook.dice.die import NAMED_DICE, Die
from rollbook.dice.modifiers import NO_MODIFIERS
from rollbook.dice.syntax.parser import parse
from rollbook.dice.tree import ROLLS, DiceTerm, Expression, Node, Operation, Pool
from rollbook.errors import RollbookError
from rollbook.limits import MAX_DICE, NUMBER_BOUND

_LABELS = re.compile(r"(?:\s*\[[^\[\]]*\])*")


def adjust(expr: str, modifier: int = 0, advantage: int = 0) -> str:
    """Adds a modifier, and `advantage` extra tries, of which the best is kept, or the worst if it is negative.

    In a yes/no test both act on the roll, and the best roll is the one most likely to succeed.
    """
    if not (modifier or advantage):
        return expr
    if abs(advantage) >= MAX_DICE or abs(modifier) >= NUMBER_BOUND:
        raise RollbookError("That modifier or advantage is too large. Advantage is 1, and disadvantage is -1.")
    text = _spaced_test(parse(expr))
    if modifier:
        text = _with_modifier(parse(text), modifier)
    return _with_advantage(parse(text), advantage) if advantage else text


def better_end(expr: str) -> int:
    """Which roll advantage keeps: the higher (1), or in a test that a low roll passes, the lower (-1)."""
    return _rolled_side(parse(_spaced_test(parse(expr))))[1] or 1


def _spaced_test(expression: Expression) -> str:
    """Turn a test of one die, 1d6<=2, into a comparison of its total, 1d6 <= 2."""
    text, pool = expression.text, expression.answer
    if not (expression.is_test and isinstance(pool, Pool) and pool.modifiers.count):
        return text
    symbol, target = pool.modifiers.count.success
    start, end = pool.modifiers.count.written_at
    dice = text[pool.start : start] + text[end : pool.end]
    test = f"{dice} % 2 = {target}" if symbol == "%" else f"{dice} {symbol} {text[start:end].lstrip('CcSsFf=<>≤≥')}"
    return text[: pool.start] + test + text[pool.end :]


def _rolled_side(expression: Expression) -> tuple[Node, int]:
    """The node to adjust, and whether it had better be high (1), low (-1) or neither (0)."""
    node = expression.answer
    if not (expression.is_test and isinstance(node, Operation)):
        return node, 1
    side, (symbol, other) = node.first, node.rest[0]
    direction = 0 if symbol in ("=", "<>") else 1 if ">" in symbol else -1
    if isinstance(side, Operation) and side.rest[0][0] == "%":
        return side.first if not direction and not side.first.uses & ~ROLLS else side, direction
    return (other, -direction) if other.uses and not side.uses else (side, direction)


def _with_modifier(expression: Expression, modifier: int) -> str:
    text, (node, _) = expression.text, _rolled_side(expression)
    labels = _LABELS.match(text, node.end)
    end = labels.end() if labels else node.end
    changed = f"{text[node.start : end]}{modifier:+}"
    if text[end:].lstrip().startswith("%"):
        changed = f"({changed})"
    return text[: node.start] + changed + text[end:]


def _with_advantage(expression: Expression, advantage: int) -> str:
    text, (node, direction) = expression.text, _rolled_side(expression)
    times = abs(advantage) + 1
    if not direction or node.uses & ~ROLLS:
        # No total is the better one, or the dice are in a `let`: the whole expression is rolled again.
        node, direction = expression.root, 1
    if not node.uses & ROLLS:
        return text
    die, sign = _lone_die(node)
    keep = "kh1" if direction * advantage * sign > 0 else "kl1"
    if die:
        sides = text[die.start : die.end].lstrip("0123456789() ")
        return f"{text[: die.start]}{times}{sides}{keep}{text[die.end :]}"
    changed = f"repeat({times}, {text[node.start : node.end]}){keep}"
    if node is expression.root and expression.is_test:
        changed += " = 1"
    return text[: node.start] + changed + text[node.end :]


def _lone_die(node: Node) -> tuple[DiceTerm | None, int]:
    """The plain die that a sum turns on, with its sign: its only die, or its only d20, as in 1d20+1d4+5."""
    terms = [("+", node)]
    if isinstance(node, Operation) and node.rest[0][0] in ("+", "-"):
        terms = [("+", node.first), *node.rest]
    rolled = [(symbol, term) for symbol, term in terms if term.uses]
    d20s = [(symbol, term) for symbol, term in rolled if isinstance(term, DiceTerm) and term.die is NAMED_DICE["20"]]
    (symbol, die), *others = d20s or rolled
    if others or not isinstance(die, DiceTerm) or not isinstance(die.die, Die):
        return None, 1
    return (die, 1 if symbol == "+" else -1) if die.count == 1 and die.modifiers is NO_MODIFIERS else (None, 1)
