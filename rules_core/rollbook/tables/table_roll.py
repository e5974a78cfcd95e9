"""One way of rolling on one table: the roll, the row that each total gives, and each row's chance."""

from fractions import Fraction
from math import floor

from rollbook.dice import adjust
from rollbook.probability import Distribution, odds
from rollbook.tables.digit_dice import modified_digits
from rollbook.tables.index import RowIndex
from rollbook.tables.model import Table
from rollbook.text.labels import translate


class TableRoll:
    def __init__(self, table: Table, index: RowIndex, modifier: int = 0, advantage: int = 0, die: str = "") -> None:
        self.table = table
        self.index = index
        self.expression = adjust(die or table.die, modifier, advantage)
        self._digits = modified_digits(die or table.die, modifier)
        # An unmodified roll beyond the rows is the table's fault, and must not be hidden.
        self._find = index.find_or_end if modifier or die or table.modifier else index.find

    def number(self, total: int | Fraction) -> int | Fraction:
        """The number that is looked up for a total of the expression."""
        return self._digits.number(floor(total)) if self._digits else total

    def row(self, total: int | Fraction) -> int | None:
        return self._find(floor(self.number(total)))

    def note(self, total: int | Fraction) -> str:
        """What a reader should know about how this total was read."""
        number = self.number(total)
        if self.row(total) is None:
            return translate("The table has no row for {total}.", total=number)
        if self.index.find(floor(number)) is None:
            return translate("{total} is off the table, so the nearest row is used.", total=number)
        if number != total:
            return translate(
                "These dice cannot show every number, so {sum} counts as {total}.", sum=total, total=number
            )
        return ""

    def distribution(self) -> Distribution:
        return odds(self.expression)

    def weights(self) -> list[int]:
        """Gives each row's weight, out of the roll's denominator."""
        weights = [0] * len(self.table.rows)
        for total, weight in self.distribution().weights.items():
            if (row := self.row(total)) is not None:
                weights[row] += weight
        return weights

    def chances(self) -> list[Fraction]:
        denominator = self.distribution().denominator
        return [Fraction(weight, denominator) for weight in self.weights()]
