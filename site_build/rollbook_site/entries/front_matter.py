"""What a page's front matter tells readers. It is not printed, so a key counts only if it is known to be for them."""

import re
from collections.abc import Container, Mapping
from typing import Any

from rollbook_site.model.entries import Field

_GAME_KEYS = frozenset(
    {"ac", "alignment", "armor", "armor class", "armour", "attunement", "casting time", "category", "challenge"}
    | {"challenge rating", "circle", "class", "classes", "components", "concentration", "cost", "cr", "damage"}
    | {"domain", "duration", "environment", "habitat", "hd", "hit dice", "hit points", "hp", "level", "price", "range"}
    | {"rank", "rarity", "ritual", "school", "size", "slots", "speed", "terrain", "tier", "type", "weight", "xp"}
)
_PRIVATE = re.compile(
    r"secret|private|hidden|spoiler|password|note|\b(?:gm|dm|referee|keeper|warden|judge|true|real)\b"
)
_LONGEST_VALUE = 80


def is_excluded(meta: Mapping[str, Any]) -> bool:
    """Whether the page asks to be left out of search, in the words of Material or of Just the Docs."""
    search = meta.get("search")
    asks = search.get("exclude") if isinstance(search, Mapping) else search in (False, "exclude")
    return bool(asks or meta.get("search_exclude"))


def aliases_in(meta: Mapping[str, Any]) -> list[str]:
    """Hugo's aliases are old addresses, and no names."""
    return [name for key in ("aliases", "alias") for name in _texts(meta.get(key)) if not name.startswith(("/", "."))]


def fields_in(meta: Mapping[str, Any], printed_labels: Container[str]) -> list[Field]:
    """The keys that games commonly have, and those that the book prints as labels, which are given in lower case."""
    fields = []
    for key, value in meta.items():
        label = re.sub(r"[-_]", " ", str(key)).lower()
        is_for_readers = label in _GAME_KEYS or (label in printed_labels and not _PRIVATE.search(label))
        if is_for_readers and 0 < len(text := ", ".join(_texts(value))) <= _LONGEST_VALUE:
            fields.append(Field(label.upper() if len(label) == 2 else label.capitalize(), text))
    return fields


def _texts(value: object) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [text for each in values if isinstance(each, str | int | float) and (text := " ".join(str(each).split()))]
