"""Finds the thing that an author means by a name."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rollbook.errors import RollbookError

_WORD = re.compile(r"[^\W_]+")
_WORD_OR_SIGN = re.compile(r"[^\W_]+|[+<>≤≥]|(?<!\w)-(?=\d)|(?<=\S)-(?!\w)")


def name_key(name: str) -> str:
    """Case, spacing and punctuation do not matter."""
    return "-".join(_WORD.findall(name.casefold()))


def position_of(name: str, names: Sequence[str]) -> int | None:
    """Where the name is, as written or else apart from case and punctuation. Signs count: `A-` is not `A+` or `A`."""
    if name in names:
        return names.index(name)
    key = _signed_key(name)
    return next((position for position, other in enumerate(names) if _signed_key(other) == key), None)


@lru_cache(maxsize=4096)
def _signed_key(name: str) -> str:
    return " ".join(_WORD_OR_SIGN.findall(name.casefold().replace("−", "-").replace("–", "-"))) or name


class Names:
    """Things by title. An id is `page#slug`, where the page is a path without `.md`."""

    def __init__(self, titles: Iterable[tuple[str, str]] = (), aliases: Iterable[tuple[str, str]] = ()) -> None:
        """An alias counts only where no title of that name is as near."""
        self.titles = dict(titles)
        self._aliased: dict[str, list[str]] = {}
        for identifier, alias in aliases:
            self._aliased.setdefault(name_key(alias), []).append(identifier)
        self._ids: dict[str, list[str]] = {}
        for identifier, title in self.titles.items():
            for key in {name_key(title), name_key(identifier.rpartition("#")[2])}:
                self._ids.setdefault(key, []).append(identifier)

    def find(self, name: str, page: str = "") -> str | None:
        """The nearest to `page` with this name: on that page, else in the closest folder. `loot#Gems` names a page."""
        if name in self.titles:
            return name
        place, _, title = ("", "", name) if "#" in name and name in self.titles.values() else name.rpartition("#")
        ending = "/" + place.strip().removesuffix(".md").removeprefix("./").casefold()
        ranks = {
            identifier: (_shared_steps(page, page_of(identifier)), is_title)
            for is_title, ids in enumerate((self._aliased, self._ids))
            for identifier in ids.get(name_key(title), ())
            if not place or f"/{page_of(identifier).casefold()}".endswith(ending)
        }
        best = max(ranks.values(), default=None)
        nearest = [identifier for identifier, rank in ranks.items() if rank == best]
        exact = [identifier for identifier in nearest if identifier.endswith(f"#{name_key(title)}")]
        if len(nearest) > 1 and not (len(exact) == 1 and len(set(map(page_of, nearest))) == 1):
            raise RollbookError(f"{name!r} could be {' or '.join(nearest[:3])}. Write the one that you mean.")
        return next(iter(exact or nearest), None)


def page_of(identifier: str) -> str:
    return identifier.rpartition("#")[0]


def _shared_steps(one: str, other: str) -> int:
    pairs = list(zip(one.split("/"), other.split("/"), strict=False))
    return next((step for step, (a, b) in enumerate(pairs) if a != b), len(pairs))
