"""Bad Things Happen In Space: a whole fugitive in one tap."""

from itertools import permutations
from typing import Annotated

from rollbook import Dice, Range, Tables, rule

from .moves import one_of
from .sheets import MOST_STARTING_SKILLS, PRISONER_HOOK, Fugitive, Hook, Skill, Stat


@rule(title="A fugitive in one tap", odds=False)
def quick_fugitive(
    dice: Dice,
    tables: Tables,
    commander: Annotated[str, "The crew's pursuer, if named"] = "",
    skills: Annotated[int, Range(1, MOST_STARTING_SKILLS), "How many skills"] = 2,
) -> Fugitive:
    major, minor = one_of(dice.part("Stats"), list(permutations(Stat, 2)))
    first, *extras = tables.draw("Pasts", dice.part("Skills"), count=skills, repeats=False).results
    pursuer = commander.strip() or f"Commander {tables.draw('Commanders', dice.part('Hooks')).text}"
    hooks = [Hook(PRISONER_HOOK, pursuer, first)]
    for skill in extras:
        trouble, character = (tables.look_up("Pasts", skill, column).text for column in ("Hook", "Hook character"))
        hooks.append(Hook(trouble, character, skill))
    return Fugitive.from_raw({}, tables).replace(
        name=tables.draw("Fugitive names", dice.part("Name")).text,
        major=major,
        minor=minor,
        skills=tuple(Skill(hook.skill) for hook in hooks),
        hooks=tuple(hooks),
    )
