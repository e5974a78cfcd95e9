"""How one page is read: its notation and the book's cue words."""

import re
from dataclasses import dataclass

from rollbook_site.detect.notation import Mention, Notation, notation_for
from rollbook_site.detect.text import narrow
from rollbook_site.detect.words import DIE, QUANTITY, roll_words
from rollbook_site.settings import Settings

_LONGEST_LABEL = 60
# Over a column of keys, "W6" and "2D" are dice whatever the rest of the page says.
_ANY_DIE = Notation("dwktкд", 6, "dDWK")
_SPACED_COUNT = re.compile(r"\A(\d) (?=[^\W\d]\d+\Z)")
_ONLY_DIE = re.compile(r"\d?[^\W\d](?:\d{0,3}|%)(?: ?[-+].*)?")


@dataclass(frozen=True)
class Reading:
    notation: Notation
    cue: re.Pattern[str]
    """Matches a word that tells the reader to roll."""
    labels: Notation | None

    @staticmethod
    def of(source: str, settings: Settings) -> "Reading":
        is_open = settings.die_letters is None and settings.default_sides is None
        return Reading(notation_for(source, settings), roll_words(settings.cue_words), _ANY_DIE if is_open else None)

    def label_dice(self, label: str) -> list[Mention]:
        """The dice that a header cell names."""
        if not label or len(label) > _LONGEST_LABEL:
            return []
        label = _SPACED_COUNT.sub(r" \1", label)
        found = list(self.notation.find(label))
        if not found and self.labels and _ONLY_DIE.fullmatch(narrow(label).strip()):
            return list(self.labels.find(label))
        return found

    def label_die(self, label: str) -> Mention | None:
        return next(iter(self.label_dice(label)), None)

    def is_roll_label(self, label: str) -> bool:
        """Whether a header says that the numbers under it are rolled."""
        if len(label) < 2 or len(label) > _LONGEST_LABEL:
            return False
        if self.label_die(label):
            return True
        return bool(self.cue.search(label) or DIE.fullmatch(label)) and not QUANTITY.search(label)
