"""All that decides a result: its seeds, and what the reader has locked, opened and typed.

Every part has a path, such as `.2.0.1`, and rolls dice seeded from that path and the nearest seed at or above it. So
one part can be rolled again without touching another, and a few seeds stand for a result of any size. No seed stands
for physical dice, so a part that was rolled with them has their faces.

Choices outlast the parts that they concern, so a list that shrinks and grows again is as it was. Only a reroll around
them clears them. A map's cell that was moved has its place among the seeds, at `.m3` for the item `.3`.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

from rollbook.errors import RollbookError
from rollbook.generators.limits import MAX_DEPTH, MAX_LINK, MAX_TYPED

SEEDS = 1 << 48
_VERSION = 1
PRIME = 4_294_967_291
# A generator adds three steps to a path: a line, a piece of it, and an item of that.
_PATH = rf"(?:\.[a-z]?[0-9]{{1,4}}){{0,{3 * MAX_DEPTH + 1}}}"
_SEED, _WORDS = "[0-9a-f]{1,13}", "(?:[0-9a-f]{2})+"
_THROWN = "(?:x[0-9]{1,300}x[0-9]{1,300})+"
_TOKEN = re.compile(
    rf"{_VERSION}~(_-{_SEED}(?:_{_PATH}-(?:{_SEED}|{_THROWN}))*)"
    rf"~((?:_{_PATH}(?:-{_WORDS})?)*)~((?:_{_PATH})*)~([0-9a-f]+)"
)


class State(NamedTuple):
    seeds: dict[str, int]
    locked: dict[str, str]
    """For each locked path, the words that the reader has typed there, if any."""
    opened: frozenset[str] = frozenset()
    thrown: Mapping[str, list[int]] = MappingProxyType({})
    """For each part that had physical dice, every die's number of sides and then the side that came up."""

    def seed(self, path: str) -> int:
        while path not in self.seeds:
            path = path.rpartition(".")[0]
        return self.seeds[path]

    def rerolled(self, target: str, seed: int, held: Collection[str]) -> "State":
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
        thrown = {path: dice for path, dice in self.thrown.items() if path != target and stays(path)}
        return State(seeds | {target: seed}, self.locked, opened, thrown)

    def with_seed(self, path: str, seed: int) -> "State":
        return self._replace(seeds=self.seeds | {path: seed})

    def place(self, item: str) -> int:
        """Where an item comes in its list."""
        around, _, number = item.rpartition(".")
        return self.seeds.get(f"{around}.m{number}", int(number))

    def swapped(self, one: str, other: str) -> "State":
        (around, _, first), (other_around, _, second) = one.rpartition("."), other.rpartition(".")
        if around != other_around or not (re.fullmatch(_PATH, one) and first.isdecimal() and second.isdecimal()):
            raise RollbookError("Only cells of one map can change places.")
        places = {f"{around}.m{first}": self.place(other), f"{around}.m{second}": self.place(one)}
        return self._replace(seeds=self.seeds | places)

    def with_lock(self, path: str, words: str = "") -> "State":
        return self._replace(locked=self.locked | {path: words})

    def unlocked(self, target: str) -> "State":
        return self._replace(locked={path: words for path, words in self.locked.items() if path != target})

    def by_part(self) -> dict[str, dict[str, object]]:
        """For each path, all that is chosen at or under it."""
        found: dict[str, dict[str, object]] = {}
        for path in {*self.seeds, *self.locked, *self.opened, *self.thrown}:
            chosen = self.seeds.get(path), self.locked.get(path), path in self.opened, self.thrown.get(path)
            for outer in outwards(path):
                found.setdefault(outer, {})[path] = chosen
        return found

    def token(self, text: str) -> str:
        """Writes the state as text for a link. One checksum tells a changed result, and one a damaged token."""
        seeds = [f"{path}-{seed:x}" for path, seed in self.seeds.items()]
        seeds += [f"{path}-x{'x'.join(map(str, dice))}" for path, dice in self.thrown.items() if dice]
        locks = [path + (words and f"-{words.encode().hex()}") for path, words in self.locked.items()]
        lists = ("".join(f"_{item}" for item in sorted(items)) for items in (seeds, locks, self.opened))
        body = "~".join([str(_VERSION), *lists, checksum(text)])
        if len(token := f"{body}~{checksum(body)}") > MAX_LINK:
            raise RollbookError("This result has too many locks, rerolls, opened parts and typed words to take more.")
        return token


def read_token(token: str) -> tuple[State, str]:
    """The choices, and the checksum of the text that they gave."""
    body, _, check = token.rpartition("~")
    if len(token) <= MAX_LINK and check == checksum(body):
        if match := _TOKEN.fullmatch(body):
            seeds, locks, opened = ([item.partition("-") for item in match[n].split("_")[1:]] for n in (1, 2, 3))
            numbers = {path: int(seed, 16) for path, _, seed in seeds if seed[0] != "x"}
            thrown = {path: [*map(int, dice.split("x")[1:])] for path, _, dice in seeds if dice[0] == "x"}
            locked = {path: tidied(bytes.fromhex(words).decode(errors="replace")) for path, _, words in locks}
            return State(numbers, locked, frozenset(path for path, _, _ in opened), thrown), match[4]
        if not body.startswith(f"{_VERSION}~"):
            raise RollbookError("This link was made by a newer version of the book. Reload the page.")
    raise RollbookError("This link is damaged or cut short. Ask for it again.")


def tidied(typed: str) -> str:
    """Puts typed words on one line, with no half of a character, and checks their length."""
    words = " ".join(typed.encode(errors="replace").decode().split())
    if len(words) > MAX_TYPED:
        raise RollbookError(f"Type at most {MAX_TYPED:,} characters. This has {len(words):,}.")
    return words


def checksum(text: str) -> str:
    return f"{int.from_bytes(text.encode(errors='replace')) % PRIME:x}"


def outwards(path: str) -> Iterator[str]:
    """The path, and then those of the parts around it."""
    while path:
        yield path
        path = path.rpartition(".")[0]


def is_within(path: str, others: Collection[str]) -> bool:
    return bool(others) and any(outer in others for outer in outwards(path))
