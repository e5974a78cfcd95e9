"""Tens: the most separate groups of dice that each total 10 or more.

Every greedy method is wrong on some roll, so this searches. Each 10, and each pair that makes exactly 10, is in some
best grouping, so those are set aside first. A larger first target is a number of pips that the groups must leave over.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rollbook.dice.arithmetic import Number, whole
from rollbook.errors import RollbookError
from rollbook.limits import MAX_TENS_DICE, ROLL_WORK, Budget

TEN = 10

# A hand is one int. Its fields, from the lowest, hold its number of dice, then how many show each face from 1 to 9,
# then its pips. Hands add and subtract as ints do, and a field's top bit shows whether a subtraction borrowed.
_FIELD = 9
_DICE = (1 << _FIELD) - 1
PIPS = _FIELD * TEN
_RESERVE = PIPS + 12
HAND_OF = [1 + (1 << _FIELD * face) + (face << PIPS) for face in range(TEN)]
_GUARDS = sum(1 << _FIELD * field + _FIELD - 1 for field in range(TEN))
_PRESENT = sum(1 << _FIELD * field for field in range(TEN))


class Tens(NamedTuple):
    """With a larger first target, its group comes first. If that cannot be reached, there are no groups."""

    groups: tuple[tuple[int, ...], ...]
    spare: tuple[int, ...]


def tens(faces: Iterable[Number], target: Number = TEN) -> Tens:
    """The best way to group these faces into tens. One group must reach `target`."""
    return best_tens(faces, target, Budget(ROLL_WORK))


def first_target(target: Number) -> int:
    return whole(target, "The first target of tens", TEN)


def check_size(dice: int) -> None:
    if dice > MAX_TENS_DICE:
        raise RollbookError(f"tens takes at most {MAX_TENS_DICE} dice, not {dice}.")


def best_tens(faces: Iterable[Number], target: Number, budget: Budget) -> Tens:
    rest = sorted([whole(face, "A face in tens") for face in faces], reverse=True)
    check_size(len(rest))
    reserve = first_target(target) if target != TEN else 0
    pips = sum(face for face in rest if face > 0)
    if pips < reserve:
        return Tens((), tuple(rest))
    groups = _sure_groups(rest, reserve)[: (pips - reserve) // TEN]
    _take(rest, groups)
    searched = _searched_groups(rest, reserve, Search(budget))
    _take(rest, searched)
    groups = sorted(groups + searched, reverse=True)
    if reserve:
        first = next(tuple(rest[:size]) for size in range(len(rest) + 1) if sum(rest[:size]) >= reserve)
        groups.insert(0, first)
        _take(rest, [first])
    return Tens(tuple(groups), tuple(rest))


def _sure_groups(faces: list[int], reserve: int) -> list[tuple[int, ...]]:
    groups: list[tuple[int, ...]] = [(face,) for face in faces if face == TEN or (face > TEN and not reserve)]
    for low in range(1, 5):
        groups += [(TEN - low, low)] * min(faces.count(low), faces.count(TEN - low))
    return groups + [(5, 5)] * (faces.count(5) // 2)


def _searched_groups(faces: list[int], reserve: int, search: "Search") -> list[tuple[int, ...]]:
    """Faces over 10 are here only when there is a reserve. The largest go to it, and the rest stand alone."""
    large = [face for face in faces if face >= TEN]
    hand = sum(HAND_OF[face] for face in faces if 0 < face < TEN)
    needs = {given: max(0, reserve - sum(large[:given])) for given in range(len(large) + 1)}
    given = max(
        (given for given, need in needs.items() if need <= hand >> PIPS),
        key=lambda given: search.most(hand, needs[given]) - given,
    )
    return [(face,) for face in large[given:]] + list(search.groups(hand, needs[given]))


def _take(faces: list[int], groups: list[tuple[int, ...]]) -> None:
    for group in groups:
        for face in group:
            faces.remove(face)


class Search:
    """Tries the groups of the largest die, least waste first, and stops as soon as a bound is met."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._known: dict[int, int] = {}

    def most(self, hand: int, reserve: int) -> int:
        """The most groups that leave `reserve` pips over. The hand must have that many."""
        known, key = self._known, hand + (reserve << _RESERVE)
        if key in known:
            return known[key]
        spare, best = (hand >> PIPS) - reserve, 0
        bound = (hand & _DICE) >> 1
        if spare < bound * TEN:
            bound = spare // TEN
        if bound:
            guarded, work = hand | _GUARDS, 10
            largest, groups = groups_within(guarded - _PRESENT & _GUARDS)
            for group, pips in groups:
                work += 2
                if spare - pips < best * TEN:
                    break
                if guarded - group & _GUARDS == _GUARDS:
                    work += 2
                    others = known.get(key - group)
                    if others is None:
                        others = self.most(hand - group, reserve)
                    if others >= best:
                        best = others + 1
                        if best == bound:
                            break
            if reserve and best < bound:
                work += 10
                best = max(best, self.most(hand - HAND_OF[largest], max(0, reserve - largest)))
            self._budget.spend(work)
        known[key] = best
        return best

    def groups(self, hand: int, reserve: int) -> Iterator[tuple[int, ...]]:
        while wanted := self.most(hand, reserve):
            guarded = hand | _GUARDS
            largest, groups = groups_within(guarded - _PRESENT & _GUARDS)
            for group, pips in groups:
                fits = guarded - group & _GUARDS == _GUARDS and (hand >> PIPS) - pips >= reserve
                if fits and self.most(hand - group, reserve) == wanted - 1:
                    yield _faces(group)
                    hand -= group
                    break
            else:
                hand, reserve = hand - HAND_OF[largest], max(0, reserve - largest)


def _faces(hand: int) -> tuple[int, ...]:
    return tuple([face for face in range(9, 0, -1) for _ in range(hand >> _FIELD * face & _DICE)])


@lru_cache(maxsize=512)
def groups_within(present: int) -> tuple[int, list[tuple[int, int]]]:
    """The largest face present, and each group that has it and no die to spare, with its pips. Least waste first."""
    faces = _faces(present >> _FIELD - 1)
    growing, groups = [(HAND_OF[faces[0]], faces[0])], []
    for hand, last in growing:
        if hand >> PIPS >= TEN:
            groups.append((hand, hand >> PIPS))
        else:
            growing += [(hand + HAND_OF[face], face) for face in faces if face <= last]
    return faces[0], sorted(groups, key=lambda group: group[1])
