"""Writes a made-up book shaped like a big reference: a few long chapters, and hundreds of short entries."""

import random
from pathlib import Path

PAGES = 935
_SYLLABLES = ("ka", "ru", "mel", "tho", "vin", "sa", "dor", "ith", "bra", "ne", "lo", "gur", "fe", "wy", "pa", "ost")
_SHELVES = {"Creatures": 0.35, "Spells": 0.35, "Relics": 0.25, "Rules": 0.05}


def write_sample(folder: Path, pages: int = PAGES, seed: int = 1) -> None:
    writer = _Writer(random.Random(seed))
    for shelf, share in _SHELVES.items():
        (folder / shelf).mkdir(parents=True)
        for number in range(round(pages * share)):
            title = f"{writer.words(2).title()} {number}"
            sections = 24 if shelf == "Rules" else 1
            body = "\n\n".join(writer.section() for _ in range(sections))
            (folder / shelf / f"{title}.md").write_text(f"# {title}\n\n{body}\n", encoding="utf-8")
    (folder / "README.md").write_text(f"# A big book\n\n{writer.paragraph()}\n", encoding="utf-8")


class _Writer:
    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        self._words = ["".join(chance.choices(_SYLLABLES, k=chance.randint(1, 3))) for _ in range(3000)]

    def words(self, count: int) -> str:
        return " ".join(self._chance.choices(self._words, k=count))

    def paragraph(self) -> str:
        dice = f"{self._chance.randint(1, 8)}d{self._chance.choice((4, 6, 8, 10))} + {self._chance.randint(1, 5)}"
        middle = dice if self._chance.random() < 0.4 else f"*{self.words(2)}*"
        return f"**{self.words(2).capitalize()}.** {self.words(15)} {middle} {self.words(10)}."

    def section(self) -> str:
        blocks = [f"## {self.words(2).capitalize()}", *(self.paragraph() for _ in range(5))]
        if self._chance.random() < 0.25:
            rows = "".join(f"\n| {face} | {self.words(6)} |" for face in range(1, 9))
            blocks.append(f"| d8 | Result |\n|---|---|{rows}")
        if self._chance.random() < 0.25:
            blocks.append("\n".join(f"- {self.words(8)}" for _ in range(4)))
        return "\n\n".join(blocks)
