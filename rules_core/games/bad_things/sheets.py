"""Bad Things Happen In Space: a fugitive, the four steps that make one, and what the table shares."""

from collections.abc import Iterator
from enum import Enum
from typing import Annotated, NamedTuple

from rollbook import Once, Outcome, Range, RollbookError, Sheet, Track, rule

BASE_STAT, MAJOR_BOOST, MINOR_BOOST = 30, 20, 10
NEW_SKILL, BEST_SKILL = 15, 100
MOST_STARTING_SKILLS = 3
PRISONER_HOOK = "Escaped Prisoner of the Peace Force"
BOOSTS_DIFFER = "Put the two boosts on different stats."
EDIT_OR_START = "Edit the sheet, or for another fugitive tap ⋯ on it and then New."


class Stat(Enum):
    BRAWN = "Brawn"
    INTELLECT = "Intellect"
    SPIRITUALISM = "Spiritualism"


class Skill(NamedTuple):
    name: Annotated[str, "Skill"] = ""
    rating: Annotated[int, Range(1, BEST_SKILL)] = NEW_SKILL


class Hook(NamedTuple):
    trouble: Annotated[str, "Hook"] = ""
    character: Annotated[str, "Hook character"] = ""
    skill: Annotated[str, "Tied to skill"] = ""
    resolved: bool = False


Major = Annotated[Stat, f"+{MAJOR_BOOST} to"]
Minor = Annotated[Stat, f"+{MINOR_BOOST} to"]
Stacking = Annotated[bool, "Allow stacking"]
Nature = Annotated[str, "What makes you alien"]
Gift = Annotated[str, "You can, and humans cannot"]
Lack = Annotated[str, "Humans can, and you cannot"]


class Fugitive(Sheet):
    """Fugitive"""

    saved_as = "bad_things_sheets.Fugitive"
    name: str = ""
    major: Major = Stat.BRAWN
    minor: Minor = Stat.INTELLECT
    may_stack: Stacking = False
    health: Annotated[int, Track("most_health")]
    clarity: Annotated[int, Track("most_clarity")]
    sanity: Annotated[int, Track("most_sanity")]
    skills: tuple[Skill, ...] = ()
    hooks: tuple[Hook, ...] = ()
    alien: Nature = ""
    gift: Gift = ""
    lack: Lack = ""
    notes: Annotated[str, "Belongings and notes"] = ""

    hidden = ("most_health", "most_clarity", "most_sanity")
    sections = {  # noqa: RUF012
        "Stats": ("major", "minor", "brawn", "intellect", "spiritualism", "may_stack"),
        "Pools": ("health", "clarity", "sanity"),
        "What you know": ("skills",),
        "What follows you": ("hooks",),
        "Who you are": ("alien", "gift", "lack", "notes"),
    }

    def stat(self, stat: Stat) -> int:
        return BASE_STAT + MAJOR_BOOST * (stat is self.major) + MINOR_BOOST * (stat is self.minor)

    def skill(self, name: str) -> Skill | None:
        return next((skill for skill in self.skills if skill.name.strip().lower() == name.strip().lower()), None)

    def has_begun(self) -> bool:
        pools = self.health, self.clarity, self.sanity
        return bool(self.skills or self.hooks) or pools != (self.most_health, self.most_clarity, self.most_sanity)

    @property
    def brawn(self) -> int:
        """Fight, flee, endure"""
        return self.stat(Stat.BRAWN)

    @property
    def intellect(self) -> int:
        """Deduce, repair"""
        return self.stat(Stat.INTELLECT)

    @property
    def spiritualism(self) -> int:
        """Meditate, pray"""
        return self.stat(Stat.SPIRITUALISM)

    @property
    def most_health(self) -> int:
        return self.brawn // 10

    @property
    def most_clarity(self) -> int:
        return self.intellect // 10

    @property
    def most_sanity(self) -> int:
        return self.spiritualism // 10

    def problems(self) -> Iterator[str]:
        if self.major is self.minor and not self.may_stack:
            yield BOOSTS_DIFFER
        if not self.skills:
            yield "A fugitive starts with at least one skill."
        if not self.hooks:
            yield f"A fugitive starts with the hook {PRISONER_HOOK}."
        for skill in self.skills:
            if self.skill(skill.name) is not skill:
                yield f"Two skills are called {skill.name}. Rename one."
        for hook in self.hooks:
            if not (hook.trouble.strip() and hook.character.strip()):
                yield f"Describe the hook for {hook.skill or 'your skill'}, and name its character."
        if len({bool(text.strip()) for text in (self.alien, self.gift, self.lack)}) > 1:
            yield "An alien needs all three: a nature, a gift and a lack."


class Threat(NamedTuple):
    who: Annotated[str, "Threat"] = ""
    grudge: Annotated[str, "Unfinished business"] = ""


class StolenShip(Sheet):
    """The stolen ship"""

    saved_as = "bad_things_sheets.StolenShip"
    shared = True
    ship_name: str = ""
    trade: Annotated[int, Range(0)] = 0
    cargo: Annotated[str, "Cargo and damage"] = ""
    threats: tuple[Threat, ...] = ()


class MoveRulings(Sheet):
    """House rules for moves"""

    saved_as = "bad_things_sheets.MoveRulings"
    shared = True
    ties_count: Annotated[bool, "A tie counts as under"] = False
    only_chosen_failures: Annotated[bool, "Only a chosen failure raises a skill"] = False
    learn_at_once: Annotated[bool, "Learning a skill is a full success"] = False


def required(text: str, what: str) -> str:
    if not text.strip():
        raise RollbookError(f"Write down {what} first.")
    return text.strip()


@rule(title="Step 1: name and stats", button="Write on my sheet", odds=False)
def choose_stats(
    hero: Fugitive,
    name: str = "",
    major: Major = Stat.BRAWN,
    minor: Minor = Stat.INTELLECT,
    may_stack: Stacking = False,
) -> Outcome:
    if hero.name.strip() and hero.has_begun():
        raise RollbookError(f"{hero.name.strip()} has taken step 1. {EDIT_OR_START}")
    if major is minor and not may_stack:
        raise RollbookError(BOOSTS_DIFFER)
    made = hero.replace(name=required(name, "a name"), major=major, minor=minor, may_stack=may_stack)
    made = made.replace(health=made.most_health, clarity=made.most_clarity, sanity=made.most_sanity)
    stats = ", ".join(f"{stat.value} {made.stat(stat)}" for stat in Stat)
    return Outcome(stats, {"Health": made.health, "Clarity": made.clarity, "Sanity": made.sanity}, made)


def with_starting_skill(hero: Fugitive, hook: Hook) -> Outcome:
    if hero.skill(hook.skill):
        raise RollbookError(f"You have {hook.skill} already.")
    made = hero.replace(skills=(*hero.skills, Skill(hook.skill)), hooks=(*hero.hooks, hook))
    return Outcome(f"{hook.skill} {NEW_SKILL}", {"Hook": hook.trouble, "Hook character": hook.character}, made)


@rule(title="Step 2: a skill and a pursuer", button="Write on my sheet")
def first_skill(
    hero: Fugitive, skill: Annotated[str, "First skill"] = "", commander: Annotated[str, "Commander's name"] = ""
) -> Outcome:
    if any(hook.trouble == PRISONER_HOOK for hook in hero.hooks):
        raise RollbookError(f"This fugitive has taken step 2. {EDIT_OR_START}")
    skill = required(skill, "a skill")
    return with_starting_skill(hero, Hook(PRISONER_HOOK, required(commander, "the commander's name"), skill))


@rule(title="Step 3: more skills, more trouble", button="Add to my sheet")
def extra_skill(
    hero: Fugitive,
    skill: Annotated[str, Once, "Extra skill"] = "",
    trouble: Annotated[str, Once, "Its hook"] = "",
    character: Annotated[str, Once, "Who comes with it"] = "",
) -> Outcome:
    if not hero.skills:
        raise RollbookError("Take your first skill in step 2.")
    if len(hero.skills) >= MOST_STARTING_SKILLS:
        raise RollbookError(f"You start with at most {MOST_STARTING_SKILLS} skills. The rest come through play.")
    skill = required(skill, "a skill")
    return with_starting_skill(hero, Hook(required(trouble, "its hook"), required(character, "its character"), skill))


@rule(title="Step 4: aliens only", button="Write on my sheet")
def be_alien(hero: Fugitive, alien: Nature = "", gift: Gift = "", lack: Lack = "") -> Fugitive:
    if hero.alien.strip() and hero.gift.strip() and hero.lack.strip():
        raise RollbookError(f"This fugitive has taken step 4. {EDIT_OR_START}")
    return hero.replace(
        alien=required(alien, "what makes you alien"),
        gift=required(gift, "what you can do"),
        lack=required(lack, "what you cannot do"),
    )
