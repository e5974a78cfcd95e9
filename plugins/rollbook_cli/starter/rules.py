"""The rules of Night Ferry that a table or a formula cannot hold."""

from typing import Annotated, Literal

from rollbook import Dice, Outcome, Range, Tables, rule


@rule
def cross_the_river(
    dice: Dice,
    tables: Tables,
    nerve: Annotated[int, Range(0, 3)] = 1,
    water: Literal["still", "choppy", "in flood"] = "still",
    lantern_lit: bool = True,
) -> Outcome:
    """Roll 2d6 and add your Nerve against the water's danger. In the dark, roll three dice and keep the worst two."""
    danger = tables.look_up("Danger", water).number
    total = dice.roll("2d6" if lantern_lit else "3d6kl2").total + nerve
    if total >= danger:
        return Outcome("across", {"Total": total, "Danger": danger})
    return Outcome("adrift", {"Total": total, "Danger": danger, "Lost overboard": tables.draw("Luggage", dice)})
