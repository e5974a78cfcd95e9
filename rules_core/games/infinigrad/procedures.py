"""Infinigrad: prices, rooms and rest. The book's generator blocks stock suburbs, streets and buildings."""

from fractions import Fraction
from typing import Annotated, Literal

from rollbook import Dice, Outcome, Range, RollbookError, Sheet, Tables, rule

DAYS_A_STREET = Fraction(1, 4)
Lodging = Literal["Slum housing", "Run-down housing", "Inn or hotel", "High-security housing", "Opulent housing"]


class InfinigradLog(Sheet):
    """Party log"""

    saved_as = "infinigrad.InfinigradLog"
    shared = True
    streets_walked: Annotated[int, Range(0, 9999)] = 0
    tests_with_advantage: Annotated[int, Range(0, 6)] = 0

    @property
    def time_walking(self) -> str:
        """A quarter of a day for each street"""
        days, rest = divmod(self.streets_walked * DAYS_A_STREET, 1)
        amount = " ".join(str(part) for part in (days, rest) if part) or "0"
        return f"{amount} day" if 0 < days + rest <= 1 else f"{amount} days"

    @rule
    def walk_a_street(self) -> "InfinigradLog":
        return self.replace(streets_walked=self.streets_walked + 1)

    @rule
    def use_advantage(self) -> "InfinigradLog":
        if not self.tests_with_advantage:
            raise RollbookError("No advantage is left. A rest in opulent housing gives more.")
        return self.replace(tests_with_advantage=self.tests_with_advantage - 1)


@rule(title="Roll a price", odds=False)
def roll_infinigrad_price(
    dice: Dice,
    price_dice: Literal["1d10", "2d10", "3d10", "4d10", "5d10", "6d10", "5d6"] = "3d10",
    all_zeros_is_free: bool = False,
) -> Outcome:
    """Each die is one digit of the price in coins."""
    digits = "".join(str(face % 10) for face in dice.roll(price_dice).faces)
    coins = int(digits) or (0 if all_zeros_is_free else 10 ** len(digits))
    return Outcome({0: "Free", 1: "1 coin"}.get(coins, f"{coins} coins"), {"Digits": " ".join(digits)})


@rule(title="Stock a room", odds=False)
def stock_infinigrad_room(
    dice: Dice,
    tables: Tables,
    building: Annotated[int, Range(1, 48), "Building number"] = 5,
    chaotic_god: Annotated[bool, "Chaotic, if a temple"] = False,
) -> Outcome:
    """Roll its purpose, and its contents by the building's own rule."""
    kind = tables.look_up("Building types", building).text
    stocking = tables.look_up("Stocking by building", building).text
    if kind == "Temple" and chaotic_god:
        stocking = "Dangerous"
    purpose, contents = tables.draw("Room purposes", dice).text, "Nothing"
    if stocking != "None":
        hazard = tables.look_up("Stocking by building", building, "Hazard").text
        found = tables.draw(f"{stocking} rooms", dice).results
        contents = " + ".join(
            hazard if hazard != "None" and thing in ("Device", "Strangeness") else thing for thing in found
        )
    return Outcome(contents, {"Room purpose": purpose, "Building": kind, "Stocking": stocking})


def is_disturbed(dice: Dice, tables: Tables, lodging: Lodging) -> bool:
    risk = tables.look_up("Lodgings", lodging, "Risk die").text
    return risk != "None" and dice.roll(risk).total == 1


@rule(title="Rest", button="Rest", odds=False)
def rest_in_infinigrad(dice: Dice, tables: Tables, log: InfinigradLog, lodging: Lodging = "Slum housing") -> Outcome:
    """See how the night passes."""
    if is_disturbed(dice, tables, lodging):
        return Outcome("An encounter", {"At the door": " + ".join(tables.draw("Street encounters", dice).results)})
    luxury = tables.look_up("Lodgings", lodging, "Tests with advantage").text
    if luxury != "None":
        tests = int(dice.roll(luxury).total)
        return Outcome("A night of luxury", {"Tests with advantage": tests}, log.replace(tests_with_advantage=tests))
    return Outcome("A quiet night")
