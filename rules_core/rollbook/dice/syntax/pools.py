"""Parses what modifiers act on: dice and groups."""

import re

from rollbook.dice.arithmetic import dice_count
from rollbook.dice.die import Die
from rollbook.dice.modifiers import HIGHEST, LOWEST, NO_MODIFIERS, Explode, Keep, Modifiers, Reroll
from rollbook.dice.syntax.conflicts import check_bare_test, check_explosion
from rollbook.dice.syntax.scanner import Scanner
from rollbook.dice.syntax.suffixes import MODIFIER_STARTS, Suffixes
from rollbook.dice.tree import Call, Constant, DiceTerm, Mixed, Node, Operation, Pool, Totals
from rollbook.errors import NotationError, RollbookError
from rollbook.limits import MAX_LISTED_FACES, MAX_MODIFIERS

_FACES = re.compile(r"\s*([-+]?[0-9]+)\s*(?:\.\.\s*([-+]?[0-9]+)\s*)?([,}])").match
_FACE_NAMES = frozenset((LOWEST, HIGHEST))


class PoolParser(Scanner):
    """Parses dice and groups. `bare_test` is the place of the last count that was written without cs."""

    __slots__ = ("bare_test", "listed_faces")
    bare_test: int
    listed_faces: int

    def modified(self, pool: Pool) -> Pool:
        """Read the modifiers that touch a pool which has just been read."""
        if self.plain[self.at] not in MODIFIER_STARTS:
            return pool
        start, suffixes = self.at, Suffixes(self)
        pool.modifiers = suffixes.read()
        pool.end = self.at
        pool.uses |= suffixes.uses
        if isinstance(pool, DiceTerm):
            self._settle(pool, start)
            if "!" in self.plain:
                check_explosion(self, pool, start)
        else:
            self._hand_down(pool, start)
        if suffixes.bare_test:
            self.bare_test = suffixes.bare_test
            check_bare_test(self, pool, suffixes.bare_test)
        return pool

    def _settle(self, term: DiceTerm, at: int) -> None:
        """Where the text says all, settle the modifiers once, and find an endless roll before it is made."""
        if len(term.modifiers.steps) > MAX_MODIFIERS:
            self.fail(f"Dice take at most {MAX_MODIFIERS} modifiers.", at)
        if isinstance(term.die, Die) and _FACE_NAMES.issuperset(term.modifiers.names):
            try:
                term.modifiers = term.modifiers.settled(term.die, {})
            except RollbookError as error:
                raise NotationError(str(error), self.text, at) from None

    def _hand_down(self, group: Pool, at: int) -> None:
        """Only a die can be rolled again, so a group's rerolls and explosions become those of its dice."""
        own = group.modifiers
        rolling = [index for index, step in enumerate(own.steps) if isinstance(step, Reroll | Explode)]
        if not rolling:
            return
        handed, left = own.steps[: rolling[-1] + 1], own.steps[rolling[-1] + 1 :]
        if not isinstance(group, Mixed) or (len(group.terms) > 1 and any(isinstance(step, Keep) for step in handed)):
            self.fail("Only dice reroll or explode. Put that modifier on the dice, as in {1d8!, 1d6!}kh1.", at)
        for term in group.terms:
            inner = term.modifiers
            term.modifiers = Modifiers(inner.steps + handed, None, inner.sort, inner.names + own.names)
            term.uses |= group.uses
            if isinstance(term, DiceTerm):
                self._settle(term, at)
            else:
                self._hand_down(term, at)
        group.modifiers = Modifiers(left, own.count, own.sort, tuple(n for n in own.names if n not in _FACE_NAMES))

    def count(self, node: Node) -> int | Node:
        """A number of dice or repeats, checked now if it is written out."""
        inner = node.argument if isinstance(node, Call) and node.function == "(" else node
        if not isinstance(inner, Constant):
            return node
        try:
            return dice_count(inner.value)
        except RollbookError as error:
            raise NotationError(str(error), self.text, node.start) from None

    def listed_die(self) -> Die:
        """Read {1,1,2} or {0..9}."""
        start = self.at
        self.at += 1
        runs: list[range] = []
        while self.plain[self.at - 1] != "}":
            found = _FACES(self.plain, self.at) or self.fail("List whole numbers, as in d{1,1,2} or d{0..9}.")
            low, high = self.integer(found[1], self.at), self.integer(found[2] or found[1], self.at)
            if high < low:
                self.fail(f"Put the lower face first: {high}..{low}.")
            runs.append(range(low, high + 1))
            self.at = found.end()
        name, size = self.plain[start : self.at], sum(run.stop - run.start for run in runs)
        self.listed_faces += size if len(runs) > 1 else 0
        if self.listed_faces > MAX_LISTED_FACES:
            self.fail(f"The dice of one roll can list at most {MAX_LISTED_FACES:,} faces.", start)
        return Die(name, runs[0] if len(runs) == 1 else sorted(face for run in runs for face in run), size)

    def totals(self, start: int, members: list[Node]) -> Pool:
        items: list[tuple[int | Node, Node]] = []
        uses = 0
        for member in members:
            uses |= member.uses
            if isinstance(member, Totals) and member.modifiers is NO_MODIFIERS and self.plain[member.start] == "r":
                items += member.items  # repeat(n, a) stands for n members
            else:
                items.append((1, member))
        return self.modified(Totals(start, self.at, uses, items, NO_MODIFIERS))

    def braced(self, start: int, inner: Node) -> Node:
        """Braces around one expression."""
        terms = pool_terms(inner)
        if terms:
            return self.modified(Mixed(start, self.at, inner.uses, terms, NO_MODIFIERS))
        end = self.at
        if Suffixes(self).read() is not NO_MODIFIERS:
            group, modifier = self.text[start:end], self.text[end : self.at]
            self.fail(
                f"This could act on each die or on the total. For the total, write {group} > 4 with spaces or list "
                f"totals with commas. For each die, put only added dice in the braces, as in {{3d6+2d8}}{modifier}.",
                end,
            )
        return Call(start, end, "(", inner)


def pool_terms(node: Node) -> list[Pool]:
    """The pools that a sum is made of, or none if it holds anything else."""
    if isinstance(node, Call) and node.function == "(":
        return pool_terms(node.argument)
    if isinstance(node, Operation) and all(symbol == "+" for symbol, _ in node.rest):
        parts = [pool_terms(node.first), *(pool_terms(operand) for _, operand in node.rest)]
        return [term for part in parts for term in part] if all(parts) else []
    return [node] if isinstance(node, Pool) and node.modifiers.count is None else []
