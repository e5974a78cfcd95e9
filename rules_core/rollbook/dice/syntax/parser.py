"""Parses an expression by precedence climbing. Spaces carry meaning, so there is no separate token stream."""

import re
from functools import lru_cache
from typing import NoReturn

from rollbook.dice.arithmetic import FUNCTIONS
from rollbook.dice.die import NAMED_DICE, Die, numbered
from rollbook.dice.modifiers import NO_MODIFIERS
from rollbook.dice.syntax.anydice import is_anydice, respelt
from rollbook.dice.syntax.conflicts import check_operand, check_target
from rollbook.dice.syntax.pools import PoolParser, pool_terms
from rollbook.dice.syntax.scanner import GAP_STARTS, NAME, SYMBOLS
from rollbook.dice.syntax.suffixes import MODIFIER, MODIFIER_STARTS
from rollbook.dice.tree import (
    ROLLS,
    Call,
    Constant,
    DiceTerm,
    Expression,
    If,
    Let,
    Mixed,
    Name,
    Node,
    Operation,
    Pool,
    TensCall,
    Totals,
)
from rollbook.errors import NotationError, RollbookError
from rollbook.limits import MAX_LENGTH, MAX_NESTING

COMPARE, ADD, MULTIPLY, NEGATE, POWER = range(1, 6)
RANKS = {
    **dict.fromkeys(("=", "==", "<>", "!=", "≠", "<", "<=", "≤", ">", ">=", "≥"), COMPARE),
    **dict.fromkeys("+-", ADD),
    **dict.fromkeys(("*", "x", "/", "//", "%"), MULTIPLY),
    **dict.fromkeys(("^", "**"), POWER),
}
_CLOSERS = frozenset("\0,)};")
_SIDES = r"[0-9]+|%|f(?:\.[12])?"
_ATOM = re.compile(rf"([0-9]{{0,4}})d({_SIDES})|([0-9]+(?:\.[0-9]+)?|\.[0-9]+)|({NAME})|([a-z]+)").match
_DIE = re.compile(rf" *d *(?:({_SIDES})|(?=[({{@]))").match
_LET = re.compile(rf"let\s*({NAME})\s*=").match
_WORD = re.compile(r"(?!even|odd|min|max)[a-z]{3}").match
_USAGE = {
    **{name: (1, 1, f"{name}(1d6/2)") for name in FUNCTIONS if name.isalpha()},
    "min": (2, MAX_LENGTH, "min(1d6, 4). For the lowest die of a roll, write 3d6kl1"),
    "max": (2, MAX_LENGTH, "max(1d6, 4). For the highest die of a roll, write 3d6kh1"),
    "if": (3, 3, "if(1d20 >= 11, 2d6, 0)"),
    "repeat": (2, 2, "repeat(6, 4d6kh3)"),
    "tens": (1, 2, "tens(3d10+2d6), or tens(3d10+2d6, 15) for a larger first target"),
}


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """The tree of a dice expression or formula. Raises NotationError."""
    if not isinstance(text, str):
        raise RollbookError(f'A roll is text such as "2d6+1", not {type(text).__name__}.')
    if len(text) > MAX_LENGTH:
        raise NotationError(f"An expression can have at most {MAX_LENGTH:,} characters.", text, MAX_LENGTH)
    try:
        return _parsed(text)
    except NotationError as error:
        if not is_anydice(text):
            raise
        raise NotationError(f"This looks like AnyDice's notation. {_advice(text)}", text, error.position) from None


def _advice(anydice: str) -> str:
    try:
        return f"Here, write {_parsed(respelt(anydice)).text}."
    except NotationError:
        return "Here, write one roll with no output, as in 4d6kh3 (highest 3), 3d6! (explode) or 5d10>=8 (count)."


def _parsed(text: str) -> Expression:
    parser = _Parser(text)
    parser.bare_test = parser.listed_faces = 0
    root = parser.expression(COMPARE)
    if parser.at < len(text):
        parser.unexpected("an operator such as + or the end")
    return Expression(text, root, parser.variables)


class _Parser(PoolParser):
    __slots__ = ()

    def expression(self, least: int) -> Node:
        """Read operators of rank `least` and tighter, and the gap after them."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            self.fail(f"An expression can nest at most {MAX_NESTING} deep.")
        plain = self.plain
        node = self._operand(least)
        open_rank = 0
        while True:
            symbol = plain[self.at]
            if symbol in GAP_STARTS:
                symbol = self.peek()
            if symbol in _CLOSERS:
                break
            if (pair := plain[self.at : self.at + 2]) in RANKS:
                symbol = pair
            rank = RANKS.get(symbol, 0)
            if rank < least:
                break
            if rank != open_rank:
                operation = Operation(node.start, node.end, node.uses, node, [])
                node, open_rank = operation, rank
            elif rank == COMPARE:
                self.fail("Comparisons do not chain. Multiply them for both: let @a = 1d6; (@a > 1) * (@a < 5).")
            self.at += len(symbol)
            operand = self.expression(NEGATE if rank == POWER else rank + 1)
            if self.bare_test and rank != COMPARE:
                self._check_tests(operation, operand)
            operation.rest.append((SYMBOLS.get(symbol, symbol), operand))
            operation.end = operand.end
            operation.uses |= operand.uses
        self.depth -= 1
        return node

    def _check_tests(self, operation: Operation, operand: Node) -> None:
        earlier = [operation.first, *(node for _, node in operation.rest)]
        for node in (earlier[-1], operand):
            if isinstance(node, Pool) and node.modifiers.count and node.start < self.bare_test < node.end:
                if node is operand:
                    check_operand(self, earlier, node, self.bare_test)
                elif node is operation.first:
                    check_target(self, node, operand, self.bare_test)

    def _operand(self, least: int) -> Node:
        plain = self.plain
        if plain[self.at] in GAP_STARTS:
            self.peek()
        start = self.at
        found = _ATOM(plain, start)
        node: Node
        if found is None:
            node = self._bracket_or_sign(start)
        else:
            count, sides, digits, name, word = found.groups()
            self.at = end = found.end()
            if sides:
                die = NAMED_DICE.get(sides) or self._numbered(sides, found.start(2))
                term = DiceTerm(start, end, ROLLS, int(count) if count else 1, die, NO_MODIFIERS)
                return self.modified(term) if plain[end] in MODIFIER_STARTS else term
            if digits:
                node = Constant(start, end, self.number(digits, start))
            elif name:
                name, bit = self.name(start, end)
                node = Name(start, end, bit, name)
            elif word == "let" and least == COMPARE:
                return self._let(start)
            elif word == "d":
                self.at = start
                return self._dice(start, 1) or self._no_sides(end)
            else:
                node = self._call(start, word)
        if plain[self.at] in "d " and not isinstance(node, Pool) and _DIE(plain, self.at):
            return self._dice(start, self.count(node)) or node
        if plain[self.at] == "d":
            self._no_sides(self.at + 1)
        return node

    def _no_sides(self, at: int) -> NoReturn:
        self.fail("A die needs its sides here, as in d6, d%, dF, d{1,1,2} or d(@size).", at)

    def _numbered(self, sides: str, at: int) -> Die:
        return numbered(self.integer(sides, at) or self.fail("A die needs at least 1 side.", at))

    def _dice(self, start: int, count: int | Node) -> Node | None:
        """Read from the d of dice whose count or sides are not plain digits."""
        found = _DIE(self.plain, self.at)
        if found is None:
            return None
        self.at = at = found.end()
        die: Die | Node
        if found[1]:
            die = NAMED_DICE.get(found[1]) or self._numbered(found[1], found.start(1))
        elif self.plain[at] == "{":
            die = self.listed_die()
        elif self.plain[at] == "(":
            inner, *others = self._members(")")
            if others:
                self.fail("List a die's faces in braces, as in d{1,1,2}.", at)
            fixed = isinstance(inner, Constant) and isinstance(inner.value, int) and inner.value
            die = numbered(fixed) if fixed else Call(at, self.at, "(", inner)
        else:
            self.at = (_ATOM(self.plain, at) or self._no_sides(at)).end()
            name, bit = self.name(at, self.at)
            die = Name(at, self.at, bit, name)
        uses = ROLLS | (count.uses if isinstance(count, Node) else 0) | (die.uses if isinstance(die, Node) else 0)
        return self.modified(DiceTerm(start, self.at, uses, count, die, NO_MODIFIERS))

    def _bracket_or_sign(self, start: int) -> Node:
        opener = self.plain[start]
        if opener in "+-":
            self.at += 1
            operand = self.expression(NEGATE)
            self.at = operand.end
            return Call(start, operand.end, "-" if opener == "-" else "(", operand)
        if opener not in "({":
            self.unexpected("a number, a die such as 2d6, or an @name")
        members = self._members(")" if opener == "(" else "}")
        if len(members) > 1:
            return self.totals(start, members)
        return self.braced(start, members[0]) if opener == "{" else Call(start, self.at, "(", members[0])

    def _members(self, closer: str) -> list[Node]:
        """Read from an opening bracket to its closer."""
        members = []
        while True:
            self.at += 1
            members.append(self.expression(COMPARE))
            if self.plain[self.at] == closer:
                self.at += 1
                return members
            if self.plain[self.at] != ",":
                self.unexpected(f"a closing {closer}")

    def _call(self, start: int, word: str) -> Node:
        if word not in _USAGE:
            spelt = self.text[start : self.at][:30]
            self.fail(f"{spelt} is not a die or a function ({', '.join(_USAGE)}). A variable is @{spelt}.", start)
        least, most, example = _USAGE[word]
        arguments = self._members(")") if self.peek() == "(" else []
        if not least <= len(arguments) <= most:
            self.fail(f"Write {word} as in {example}.", start)
        first, *others = arguments
        if word == "if":
            return If(start, self.at, first, *others)
        if word == "repeat":
            uses = first.uses | others[0].uses
            return self.modified(Totals(start, self.at, uses, [(self.count(first), others[0])], NO_MODIFIERS))
        if word == "tens":
            terms = pool_terms(first) or self.fail(f"tens takes added dice, as in {example}.", first.start)
            pool = Mixed(first.start, first.end, first.uses, terms, NO_MODIFIERS)
            return TensCall(start, self.at, pool, others[0] if others else None)
        if word in FUNCTIONS:
            return Call(start, self.at, word, first)
        operation = Operation(start, self.at, first.uses, first, [(word, other) for other in others])
        for other in others:
            operation.uses |= other.uses
        return operation

    def _let(self, start: int) -> Node:
        found = _LET(self.plain, start) or self.fail("Write let as in let @a = 1d6; @a * @a.", start)
        spelling = self.spelling(found.start(1), found.end(1))
        self.at = found.end()
        value = self.expression(COMPARE)
        if self.plain[self.at] != ";":
            self.unexpected("a ; and then the roll that uses the name")
        self.at += 1
        # No variable's name can hold a closing brace, and no two enclosing lets are equally deep.
        outer, name, bit = self.lets, f"{spelling}}}{self.depth}", ROLLS << self.depth
        self.lets = {**outer, spelling.lower(): (name, bit)}
        body = self.expression(COMPARE)
        self.lets = outer
        return Let(start, name, bit, value, body)

    def unexpected(self, wanted: str) -> NoReturn:
        if self.at >= len(self.text):
            self.fail(f"The roll ends too soon: it needs {wanted}.")
        character, before = self.plain[self.at], self.plain[self.at - 1] if self.at else ""
        hint = ""
        if character == "[":
            hint = " A label is closed with ] and holds no other bracket."
        elif character == "," and self.plain[self.at + 1].isdigit():
            hint = " Write numbers without commas, as in 1000 or 1.5."
        elif _WORD(self.plain, self.at):
            hint = " Put words in brackets, as in 2d6[fire], or after a #."
        elif before and MODIFIER(self.plain, self.at) and (before.isspace() or before == ")"):
            hint = " A modifier touches its dice, as in 4d6kh3, or braces around dice, as in {3d6+2d8}kh3."
        self.fail(f"Expected {wanted}, not {self.text[self.at]!r}.{hint}")
