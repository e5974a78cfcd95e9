"""BX Space: a level 1 character in one tap."""

from rollbook import Dice, Tables, rule

from .sheets import Carried, Spacer

SIDEARMS = (Carried("Blaster"), Carried("Stunner"), Carried("Firearm", ammo=10, bullets=10))


@rule(title="A spacer in one tap", odds=False)
def quick_spacer(dice: Dice, tables: Tables) -> Spacer:
    [character_class] = tables.draw("Quick classes", dice.part("Class")).results
    hit_die = tables.look_up("Quick classes", character_class, "Hit die").text
    sidearm = SIDEARMS[int(dice.part("Weapons").roll(f"1d{len(SIDEARMS)}").total) - 1]
    return Spacer.from_raw({}, tables).replace(
        name=tables.draw("Spacer names", dice.part("Name")).text,
        character_class=character_class,
        most_hit_points=int(dice.part("Maximum hit points").roll(hit_die).total),
        weapons=(sidearm, Carried("Hand weapon", ammo=0)),
    )
