"""The Hyperspace Sea: player characters, from creation to advancement."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple, get_args

from rollbook import Choices, Dice, Once, Outcome, Range, RollbookError, Sheet, Tables, Track, rule

Attribute = Literal["Strength", "Dexterity", "Willpower"]
Pool = Literal["Health", "Reputation", "Finances"]
Skill = Annotated[str, Choices("skills#Skill list")]
Background = Annotated[str, Choices("characters#Backgrounds")]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
STARTING_SCORES = (3, 2, 1)
POOL_BASE = 10
HIGHEST_SCORE = 8
LEVELS_PER_SKILL = 3
NOTHING = "None"
ANY = "Any"
OWN_BACKGROUND = "Your own"

Score = Annotated[int, Range(0, HIGHEST_SCORE)]


class Training(NamedTuple):
    skill: Skill = "Survival"
    bonus: Score = 1
    advantage: Annotated[bool, "Better of two d20s"] = False


class Possession(NamedTuple):
    item: str = ""
    bonus: int = 1


class Proficiency(NamedTuple):
    total: int
    working: str
    advantage: bool


class Voyager(Sheet):
    """Voyager"""

    saved_as = "hyperspace_sea.Voyager"
    name: str = ""
    background: str = ""
    civilisation: str = ""
    level: Annotated[int, Range(1)] = 1
    strength: Score = 3
    dexterity: Score = 2
    willpower: Score = 1
    health: Annotated[int, Track("max_health")]
    reputation: Annotated[int, Track("max_reputation")]
    finances: int = 11
    skills: tuple[Training, ...] = ()
    possessions: tuple[Possession, ...] = ()
    max_health: Annotated[int, Range(1), "Max Health"] = 13
    max_reputation: Annotated[int, Range(1), "Max Reputation"] = 12
    max_finances: Annotated[int, Range(1), "Max Finances"] = 11
    notes: str = ""

    sections = {  # noqa: RUF012
        "Level and attributes": ("level", "strength", "dexterity", "willpower"),
        "Pools": ("health", "sleep", "reputation", "finances", "spend_chits"),
        "Skills and possessions": ("skills", "possessions"),
        "Maximums and notes": ("max_health", "max_reputation", "max_finances", "notes"),
    }

    def troubles(self) -> Iterator[str]:
        if not self.health:
            yield "Dead"
        if not self.reputation:
            yield "Barred or exiled"
        if self.finances < 0:
            yield "Hounded by debt collectors"

    def problems(self) -> Iterator[str]:
        yield from self.troubles()
        if self.level == 1 and sorted(map(self.score, ATTRIBUTES)) != sorted(STARTING_SCORES):
            yield "At level 1 your attributes are 3, 2 and 1, in any order."
        if self.finances > self.max_finances:
            yield "Finances cannot be above their maximum."

    def score(self, name: str) -> int:
        """An attribute or a pool, by its name in the book."""
        return int(getattr(self, name.lower()))

    def attribute_choices(self) -> list[tuple[str, str]]:
        return [(name, f"{name} {self.score(name):+}") for name in ATTRIBUTES]

    def skill_choices(self) -> list[tuple[str, str]]:
        return [(known.skill, f"{known.skill} {known.bonus:+}") for known in self.skills]

    def possession_choices(self) -> list[tuple[str, str]]:
        return [(owned.item, f"{owned.item} {owned.bonus:+}") for owned in self.possessions]

    def require_alive(self) -> None:
        if not self.health:
            raise RollbookError(f"{self.name or 'This character'} is dead. Make another, or correct Health.")

    def proficiency(self, attribute: str, skill: str, possession: str, modifier: int) -> Proficiency:
        """One attribute, one skill and one possession at most, and whatever the referee adds."""
        trained = [known for known in self.skills if known.skill == skill][:1]
        parts = [(attribute, self.score(attribute))] if attribute != NOTHING else []
        parts += [(known.skill, known.bonus) for known in trained]
        parts += [(owned.item, owned.bonus) for owned in self.possessions if owned.item == possession][:1]
        parts += [("situation", modifier)] if modifier else []
        total = sum(bonus for _, bonus in parts)
        working = ", ".join(f"{name} {bonus:+}" for name, bonus in parts) or "nothing applies"
        return Proficiency(total, f"{total:+} ({working})", any(known.advantage for known in trained))

    def changed(self, pool: Pool, amount: int) -> "Voyager":
        """No pool passes its maximum. Health and Reputation are tracks, so only Finances go below 0."""
        return self.replace(**{pool.lower(): min(self.score(pool) + amount, self.score(f"max_{pool}"))})

    @rule(title="Sleep in safety")
    def sleep(self) -> Outcome:
        """Once a day, regain all Health."""
        self.require_alive()
        return Outcome("Rested", state=self.changed("Health", self.max_health))

    @rule(title="Cash in chits")
    def spend_chits(self, chits: Annotated[int, Range(1), Once, "Value of credit chits"] = 1) -> Outcome:
        """Restore Finances, up to their maximum."""
        return Outcome("Chits cashed", state=self.changed("Finances", chits))


UsedAttribute = Annotated[Literal[Attribute, "None"], Choices(lambda hero: [*hero.attribute_choices(), NOTHING])]
UsedSkill = Annotated[str, Choices(lambda hero: [NOTHING, *hero.skill_choices()])]
UsedPossession = Annotated[str, Choices(lambda hero: [NOTHING, *hero.possession_choices()])]
Modifier = Annotated[int, "Situation (+/−)"]
Improvement = Annotated[str, Choices(lambda hero: [*hero.attribute_choices(), *hero.skill_choices()])]


def skill_step(tables: Tables, skill: str) -> int:
    """What a skill starts at, and what each level adds to it."""
    return int(tables.look_up("skills#Skill list", skill, "Bonus").number)


def skills_taught(tables: Tables, background: Background) -> Sequence[Skill]:
    taught = tables.look_up("characters#Backgrounds", background, "Skill").text
    return tables.rows("skills#Skill list") if taught == ANY else taught.split(" or ")


def _rolled_background(dice: Dice, tables: Tables, skill: Skill | None) -> Background:
    """One that teaches the skill, if that is chosen already."""
    printed = [name for name in tables.rows("characters#Backgrounds") if name != OWN_BACKGROUND]
    fitting = [name for name in printed if skill is None or skill in skills_taught(tables, name)]
    return dice.pick(fitting or [OWN_BACKGROUND])


def _ranked(dice: Dice, *chosen: Attribute | None) -> list[Attribute]:
    """The attributes from best to worst. Each place that is not chosen is rolled."""
    left = [attribute for attribute in ATTRIBUTES if attribute not in chosen]
    return [attribute or left.pop(dice.pick(range(len(left)))) for attribute in (*chosen, None)]


@rule(title="Make a character")
def create_voyager(
    dice: Dice,
    tables: Tables,
    name: str = "",
    background: Background | None = None,
    skill: Skill | None = None,
    best: Annotated[Attribute | None, "Attribute at 3"] = None,
    second: Annotated[Attribute | None, "Attribute at 2"] = None,
    advantage: Annotated[bool, "Variant: two d20s"] = False,
) -> Outcome:
    """Whatever you leave blank is rolled."""
    if best and best == second:
        raise RollbookError("Give the 3 and the 2 to different attributes.")
    name = name.strip() or tables.draw("characters#Names", dice.part("Name")).text
    background = background or _rolled_background(dice.part("Background"), tables, skill)
    taught = skills_taught(tables, background)
    if skill and skill not in taught:
        raise RollbookError(f"That background teaches {' or '.join(taught)}. Change it, or leave Skill blank.")
    skill = skill or (dice.part("Skill") if taught[1:] else dice).pick(taught)
    ranked = _ranked(dice if best and second else dice.part("Attributes"), best, second)
    scores = dict(zip(ranked, STARTING_SCORES, strict=True))
    values = {attribute.lower(): score for attribute, score in scores.items()}
    for pool, attribute in zip(get_args(Pool), ATTRIBUTES, strict=True):
        values[pool.lower()] = values[f"max_{pool.lower()}"] = POOL_BASE + scores[attribute]
    training = Training(skill, 0 if advantage else skill_step(tables, skill), advantage)
    home = tables.look_up("characters#Backgrounds", background, "Civilisation").text
    kit = Possession(tables.look_up("skills#Skill list", skill, "Starting possession").text)
    made = Voyager.from_raw(values, tables).replace(name=name, background=background, skills=(training,))
    details = {
        "Name": name,
        "Background": background,
        "Skill": f"{skill}, better of two d20s" if advantage else f"{skill}, {training.bonus:+}",
        "Possession": kit.item,
        "Attributes": ", ".join(f"{attribute} {score}" for attribute, score in scores.items()),
    }
    return Outcome(name, details, made.replace(civilisation="" if home == ANY else home, possessions=(kit,)))


@rule(title="Gain a level", button="Advance")
def advance_voyager(
    tables: Tables,
    hero: Voyager,
    improve: Annotated[Improvement, "Score to raise"],
    pool: Annotated[Pool, "Pool to raise"] = "Health",
    new_skill: Annotated[Skill | None, Once, "Or a new skill"] = None,
) -> Outcome:
    """At every third level, a new skill can take the place of both increases."""
    hero.require_alive()
    hero = hero.replace(level=hero.level + 1)
    reached = f"Level {hero.level}"
    if new_skill:
        if hero.level % LEVELS_PER_SKILL:
            raise RollbookError(f"Level {hero.level} brings no new skill. Only every third level does.")
        if any(known.skill == new_skill for known in hero.skills):
            raise RollbookError(f"You know {new_skill} already.")
        learnt = Training(new_skill, skill_step(tables, new_skill))
        return Outcome(
            reached, {"Learnt": f"{new_skill} {learnt.bonus:+}"}, hero.replace(skills=(*hero.skills, learnt))
        )
    hero = hero.replace(**{f"max_{pool.lower()}": hero.score(f"max_{pool}") + 1}).changed(pool, 1)
    if improve in ATTRIBUTES:
        return Outcome(reached, state=hero.replace(**{improve.lower(): _raised(improve, hero.score(improve), 1)}))
    old = next(known for known in hero.skills if known.skill == improve)
    new = old._replace(bonus=_raised(improve, old.bonus, skill_step(tables, improve)))
    skills = tuple(new if known is old else known for known in hero.skills)
    return Outcome(reached, {improve: f"{old.bonus:+} → {new.bonus:+}"}, hero.replace(skills=skills))


def _raised(name: str, score: int, step: int) -> int:
    if score >= HIGHEST_SCORE:
        raise RollbookError(f"{name} is at the limit of {HIGHEST_SCORE}. Raise something else.")
    return min(score + step, HIGHEST_SCORE)
