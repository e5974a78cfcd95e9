"""BX Space: attacks, damage, blasts and stunners."""

from typing import Annotated, Literal

from rollbook import Choices, Dice, Once, Outcome, Range, RollbookError, Tables, rule

from .checks import Check, Modifier, roll_save, roll_test
from .sheets import BOWS, GUNS, Carried, Class, Level, RocketShip, SpaceOptions, Spacer, TableNumber, WeaponName

PLAIN_DAMAGE = "1d6"
PARALYSIS_TURNS = "2d4"
ARROWS = ("One arrow", "Two arrows", "Three arrows")

Fire = Annotated[str, Choices("Rate of fire"), Once]
OwnWeapon = Annotated[str, Choices(Spacer.armoury)]
TargetArmour = Annotated[TableNumber, "Target's AC"]


def roll_damage(dice: Dice, tables: Tables, options: SpaceOptions, weapon: str) -> int:
    expression = tables.look_up("Weapons", weapon, "Damage").text if options.variable_damage else PLAIN_DAMAGE
    return int(dice.roll(expression).total)


def range_band(tables: Tables, form: str, feet: int) -> str:
    for band in ("Short", "Medium", "Long"):
        nearest, farthest = map(int, tables.look_up("Ranges", form, band).text.split("–"))
        if feet < nearest:
            raise RollbookError(f"Too close: a shot needs a range of at least {nearest} feet.")
        if feet <= farthest:
            return band
    raise RollbookError(f"Out of range: the {form} form reaches {farthest} feet.")


def fire_mode(weapon: str, fire: Fire, options: SpaceOptions) -> str:
    if weapon in GUNS:
        if fire in ARROWS:
            raise RollbookError(f"A {weapon} fires a single shot, a burst or a spray.")
        return fire
    if fire in ("Single", ARROWS[0]):
        return ARROWS[0]
    if weapon == "Crossbow":
        raise RollbookError("A crossbow shoots one bolt at a time.")
    if fire not in ARROWS:
        raise RollbookError("A bow shoots arrows, not a burst or a spray.")
    if not options.rapid_bows:
        raise RollbookError("A bow shoots one arrow, unless the Space Master's options allow more.")
    return fire


def aim(
    tables: Tables, options: SpaceOptions, carried: Carried, feet: int, fire: Fire
) -> tuple[int, int, dict[str, str]]:
    """The shot's modifier, the ammunition that it leaves, and both in words."""
    band, mode = range_band(tables, carried.form, feet), fire_mode(carried.weapon, fire, options)
    cost = int(tables.look_up("Rate of fire", mode, "Uses").number)
    if cost > carried.ammo:
        raise RollbookError(f"Not enough ammunition: that uses {cost}, and the {carried.weapon} has {carried.ammo}.")
    for_range = int(tables.look_up("Range modifiers", band, "d100").number)
    for_fire = int(tables.look_up("Rate of fire", mode, "d100").number)
    left = carried.ammo - cost
    words = {"Shot": f"{band} range {for_range:+}%, {mode} {for_fire:+}%", "Ammunition": f"{carried.ammo} → {left}"}
    return for_range + for_fire, left, words


@rule(title="Attack", button="Attack")
def attack(
    dice: Dice,
    tables: Tables,
    hero: Spacer,
    options: SpaceOptions,
    weapon: OwnWeapon = "",
    fire: Fire = "Single",
    feet: Annotated[int, Range(0, step=5), "Range in feet"] = 20,
    target: TargetArmour = 7,
    modifier: Modifier = 0,
) -> Outcome:
    """Hand and robot weapons ignore fire and range."""
    if hero.paralysis or not hero.hit_points:
        raise RollbookError("You are paralysed." if hero.paralysis else "You have no hit points left.")
    place = hero.armoury()[weapon]
    carried, shot = hero.weapons[place], dict[str, str]()
    if carried.weapon in (*GUNS, *BOWS):
        bonus, left, shot = aim(tables, options, carried, feet, fire)
        hero, modifier = hero.with_ammo(place, left), modifier + bonus
    hit, how = roll_test(dice, tables, options, hero.level, target, modifier)
    if not hit:
        return Outcome("Miss", {"Total": how, **shot}, hero)
    if carried.weapon == "Stunner":
        return Outcome("Hit", {"Next": "Roll the target's save under Stunners", "Total": how, **shot}, hero)
    return Outcome("Hit", {"Damage": roll_damage(dice, tables, options, carried.weapon), "Total": how, **shot}, hero)


@rule(title="Reload", button="Reload")
def reload_weapon(tables: Tables, hero: Spacer, weapon: OwnWeapon = "") -> Outcome:
    place = hero.armoury()[weapon]
    carried = hero.weapons[place]
    if not (load := carried.load(tables)):
        raise RollbookError(f"The {carried.weapon} has no set load. Change its load or ammunition on your sheet.")
    return Outcome("Reloaded", {"Ammunition": f"{carried.ammo} → {load}"}, hero.with_ammo(place, load))


@rule(title="Damage alone", odds=False)
def weapon_damage(dice: Dice, tables: Tables, options: SpaceOptions, weapon: WeaponName = "Blaster") -> Outcome:
    if weapon == "Stunner":
        raise RollbookError("A stunner deals no damage. Roll the target's save under Stunners.")
    return Outcome(f"{roll_damage(dice, tables, options, weapon)} damage")


@rule(title="Caught in a blast", odds=False)
def blast(
    dice: Dice,
    tables: Tables,
    options: SpaceOptions,
    source: Literal["Grenade", "Bomb", "Mine", "Cannon at creatures"] = "Grenade",
    saves_as: Annotated[Class, "Victim saves as"] = "Fighter",
) -> Outcome:
    full = roll_damage(dice, tables, options, source)
    saved, how = roll_save(dice, tables, options, saves_as, "Blast")
    return Outcome(
        f"{max(full // 2, 1) if saved else full} damage", {"Saved for half" if saved else "Save failed": how}
    )


@rule(title="Hit by a stunner")
def stun(
    dice: Dice,
    tables: Tables,
    options: SpaceOptions,
    saves_as: Annotated[Class, "Target saves as"] = "Normal Man",
    paralysis_save: Annotated[int | None, Range(1, 20), "Or its own d20 save"] = None,
    large: Annotated[bool, "Larger than a human"] = False,
) -> Outcome:
    if large or saves_as in ("Elf", "Robot"):
        return Outcome("Immune")
    if paralysis_save is None:
        saved, how = roll_save(dice, tables, options, saves_as, "Paralysis")
    else:
        saved, how = Check("d20", paralysis_save, 0).roll(dice)
    if saved:
        return Outcome("Saved", {"Save": how})
    return Outcome("Paralysed", {"Turns": dice.roll(PARALYSIS_TURNS).total, "Save": how})


@rule(title="Fire our cannon at a ship", button="Fire")
def fire_cannon(
    dice: Dice,
    tables: Tables,
    ship: RocketShip,
    options: SpaceOptions,
    level: Annotated[Level, "Gunner's level"] = 1,
    target: TargetArmour = 7,
    modifier: Modifier = 0,
    reload_first: Annotated[bool, Once] = False,
) -> Outcome:
    if not (ship.cannon_loaded or reload_first):
        raise RollbookError("The cannon is empty. Tick Reload first for another shot.")
    hit, how = roll_test(dice, tables, options, level, target, modifier)
    cannon = "Cannon at creatures" if options.cannon_blasts_ships else "Cannon at a ship"
    damage = {"Damage": roll_damage(dice, tables, options, cannon)} if hit else {}
    return Outcome("Hit" if hit else "Miss", {**damage, "Total": how}, ship.replace(cannon_loaded=False))
