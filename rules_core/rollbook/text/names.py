"""Reads names, and finds the thing that an author means by one.

Case, spacing and punctuation do not matter in a name, but signs do: `A-` is not `A+`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rollbook.errors import RollbookError
from rollbook.text.numbers import with_plain_minus

PART_ENDING = ".part"
"""Ends the name of a page that is a part of a long file, as in `loot/gems.part`."""
_WORD = re.compile(r"[^\W_]+")
_WORD_OR_SIGN = re.compile(r"[^\W_]+|[+<>≤≥]|(?<![\w-])-(?=\d)|(?<=[^\s-])-(?![\w-])")


def name_words(name: str) -> list[str]:
    """Splits a name into its words and signs, in lower case."""
    return _WORD_OR_SIGN.findall(with_plain_minus(name.casefold()))


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Gives the same text for every spelling of one name."""
    return " ".join(name_words(name)) or name


def name_slug(name: str) -> str:
    """Makes a name's part of an id. It has no signs, so two names may share one."""
    return "-".join(_WORD.findall(name.casefold()))


@lru_cache(maxsize=1024)
def variable_name(label: str) -> str:
    """Gives what follows the `@` that refers to a label."""
    return name_slug(label).replace("-", "_")


def position_of(name: str, names: Sequence[str], may_omit_signs: bool = False) -> int | None:
    """Finds a name in a list, as it is written or else in another spelling.

    With `may_omit_signs`, `Level 5` finds `Level 5+`, if it could mean no other.
    """
    if name in names:
        return names.index(name)
    keys = list(map(name_key, names))
    if name_key(name) in keys:
        return keys.index(name_key(name))
    unsigned = [
        position for position, other in enumerate(names) if may_omit_signs and name_key(name) == _unsigned(other)
    ]
    return unsigned[0] if len(unsigned) == 1 else None


def _unsigned(name: str) -> str:
    return name_slug(name).replace("-", " ")


class Names:
    """Things by title. An id is `page#slug`."""

    def __init__(self, titles: Iterable[tuple[str, str]] = (), aliases: Iterable[tuple[str, str]] = ()) -> None:
        """An alias counts only where no title of that name is as near."""
        self.titles = dict(titles)
        self._by_slug: dict[str, list[tuple[str, str, bool]]] = {}
        # Things of one title are numbered down their file, and answer to that too.
        numbered = [(identifier, old.rpartition("#")[2]) for identifier, old in ids_in_files(self.titles).items()]
        numbered = [pair for pair in numbered if name_slug(pair[1]) != name_slug(self.titles[pair[0]])]
        for is_title, named in ((False, aliases), (True, [*self.titles.items(), *numbered])):
            for identifier, name in named:
                self._by_slug.setdefault(name_slug(name), []).append((identifier, name_key(name), is_title))

    def find(self, name: str, page: str = "") -> str | None:
        """Finds the nearest to `page` with this name: on that page, else in the closest folder.

        `loot#Gems` names a page or a file. A name with no signs may also mean a title that has them, as in `Level 5+`.
        """
        if name in self.titles:
            return name
        place, _, title = ("", "", name) if "#" in name and name in self.titles.values() else name.rpartition("#")
        ending = "/" + place.strip().removesuffix(".md").removeprefix("./").casefold()
        slug, key = name_slug(title), name_key(title)
        ranks = [
            ((other == key, _shared_steps(page, page_of(identifier)), is_title), identifier, other)
            for identifier, other, is_title in self._by_slug.get(slug, ())
            if key in (other, _unsigned(title)) and (not place or _is_at(identifier, ending))
        ]
        best = max((rank for rank, _, _ in ranks), default=None)
        nearest = {identifier: other for rank, identifier, other in ranks if rank == best}
        if len(nearest) < 2:
            return next(iter(nearest), None)
        # Of twins in one file, the first has the plain slug.
        are_twins = len(set(map(file_of, nearest))) == 1 and (title == slug or len(set(nearest.values())) == 1)
        if are_twins and (first := [identifier for identifier in nearest if identifier.endswith(f"#{slug}")]):
            return first[0]
        raise RollbookError(f"{name!r} could be {' or '.join(list(nearest)[:3])}. Write the one that you mean.")


def page_of(identifier: str) -> str:
    return identifier.rpartition("#")[0]


def file_of(identifier: str) -> str:
    """Gives a thing's page or, if that is a part of a long file, the file's first page."""
    page = page_of(identifier)
    return page.rpartition("/")[0] if page.endswith(PART_ENDING) else page


def ids_in_files(identifiers: Iterable[str]) -> dict[str, str]:
    """Gives each id as it would be if no file were split, with things of one name numbered down their file."""
    whole: dict[str, str] = {}
    on_page: Counter[str] = Counter()
    in_file: Counter[str] = Counter()
    for identifier in identifiers:
        plain, _, number = identifier.rpartition("-")
        if not (on_page[plain] and number == str(on_page[plain] + 1)):
            plain = identifier
        name = f"{file_of(identifier)}#{plain.rpartition('#')[2]}"
        on_page[plain] += 1
        in_file[name] += 1
        is_moved = file_of(identifier) != page_of(identifier)
        whole[identifier] = identifier if not is_moved else name if in_file[name] == 1 else f"{name}-{in_file[name]}"
    return whole


def _is_at(identifier: str, ending: str) -> bool:
    return any(f"/{place.casefold()}".endswith(ending) for place in (page_of(identifier), file_of(identifier)))


def _shared_steps(one: str, other: str) -> int:
    pairs = list(zip(one.split("/"), other.split("/"), strict=False))
    return next((step for step, (a, b) in enumerate(pairs) if a != b), len(pairs))
