"""Starfaring d20: a recruit who is ready to play."""

from typing import Annotated, Literal, get_args, get_type_hints

from rollbook import Choices, Dice, Outcome, Tables, rule

from .character import Build, Starfarer

QUICK_START_POINTS = 6
QUICK_START_STATS = ("accuracy", "persona", "tech", "luck")
BUILD_GROUPS = ("genes", "past", "exercise", "health")


def _build(dice: Dice) -> Build:
    """One option from each group of Force modifiers. With an injury, the worst of them would leave no Force at all."""
    kinds = get_type_hints(Build)
    options = {group: [one for one in get_args(kinds[group]) if one != "Service injury"] for group in BUILD_GROUPS}
    return Build(**{group: dice.pick(options[group]) for group in BUILD_GROUPS})


@rule(title="Make a character")
def create_starfarer(
    dice: Dice,
    tables: Tables,
    name: str = "",
    role: Annotated[Annotated[str, Choices("Classes")] | None, "Class"] = None,
    service: Literal["mercenary", "military"] = "mercenary",
) -> Outcome:
    """Whatever you leave blank is rolled."""
    hero = Starfarer.from_raw({}, tables).replace(
        name=name.strip() or tables.draw("Crew names", dice.part("Name")).text,
        role=role or dice.part("Class").pick(tables.rows("Classes")),
        service=service,
        build=_build(dice.part("Build")),
    )
    raised = dice.part("Stats").roll(f"{QUICK_START_POINTS}d{len(QUICK_START_STATS)}").faces
    stats = {stat: getattr(hero, stat) + raised.count(face) for face, stat in enumerate(QUICK_START_STATS, 1)}
    hero = hero.replace(**stats, starting_iq=hero.rolled_iq(dice.part("Starting IQ")))
    details = {
        "Name": hero.name,
        "Class": hero.role,
        "Build": ", ".join(getattr(hero.build, group) + " genes" * (group == "genes") for group in BUILD_GROUPS),
        "Physical Force": hero.physical_force,
        "Stats": ", ".join(f"{stat.title()} {score}" for stat, score in stats.items()),
        "Starting IQ": hero.starting_iq,
    }
    return Outcome(hero.name, details, hero)
