"""Galaxy XXX: the Henta duel, for two players who pass one phone."""

from typing import Annotated, Literal, NamedTuple

from rollbook import Dice, Outcome, Range, RollbookError, Sheet, Tables, rule

from .dice import BOOST_DICE, OtherDice, Pool
from .parts import TOP_RANK
from .voyeur import Voyeur

Tactic = Literal["Attack", "Feint", "Protect", "Counterattack"]
Standing = Annotated[int, Range(1, TOP_RANK)]


class Duellist(NamedTuple):
    name: str
    sex: int
    energy: int
    heat_dice: int = 0
    other_dice: int = 0
    won_last: bool = False
    must_protect: bool = False
    previous: Tactic | None = None
    tactic: Tactic | None = None
    hero: Voyeur | None = None

    def as_on_sheet(self) -> "Duellist":
        hero = self.hero
        return self._replace(name=str(hero), sex=hero.trait("Sex"), energy=hero.energy) if hero else self

    def with_energy(self, energy: int) -> "Duellist":
        return self._replace(energy=energy, hero=self.hero and self.hero.replace(energy=energy))

    def __str__(self) -> str:
        notes = ["won the last phase"] * self.won_last + ["must Protect"] * self.must_protect
        return ", ".join([f"{self.name}, with {self.energy} of {self.sex} Energy left", *notes])


class HentaDuel(Sheet):
    """The duel"""

    saved_as = "galaxy_xxx_duel.HentaDuel"
    shared = True
    sides: tuple[Duellist, ...] = ()
    phase: int = 1
    first_boosts: Annotated[bool, "First duellist"] = False
    second_boosts: Annotated[bool, "Second duellist"] = False
    hidden = ("sides", "phase")
    sections = {  # noqa: RUF012
        "Choose in secret": ("attack", "feint", "protect", "counterattack"),
        f"Spend 1 Energy for +{BOOST_DICE}d6": ("first_boosts", "second_boosts"),
    }

    @property
    def first_duellist(self) -> str | None:
        return str(self.duellists()[0]) if self.has_begun() else None

    @property
    def second_duellist(self) -> str | None:
        return str(self.duellists()[1]) if self.has_begun() else None

    @property
    def now(self) -> str:
        if not self.has_begun():
            return "Start a duel with the form above"
        if ending := self.ending():
            return ending
        waiting = self.waiting()
        return f"Phase {self.phase}: " + (
            f"{waiting[0].name} chooses a Tactic" if waiting else "both have chosen, so reveal"
        )

    def has_begun(self) -> bool:
        return len(self.sides) == 2

    def duellists(self) -> list[Duellist]:
        """A saved Voyeur is read from their sheet until the duel ends, so recovering does not start it again."""
        is_over = not all(side.energy for side in self.sides)
        return [side if is_over else side.as_on_sheet() for side in self.sides]

    def waiting(self) -> list[Duellist]:
        return [side for side in self.duellists() if not side.tactic]

    def ending(self) -> str:
        standing = [side.name for side in self.duellists() if side.energy]
        if len(standing) == len(self.sides):
            return ""
        return f"{standing[0]} wins the duel" if standing else "Both are out: the duel is a draw"

    def check_running(self) -> None:
        if not self.has_begun() or self.ending():
            raise RollbookError(f"{self.now}.")

    def choose(self, tactic: Tactic) -> Outcome:
        self.check_running()
        if not self.waiting():
            raise RollbookError("Both have chosen. Reveal and roll.")
        chooser = self.waiting()[0]
        if chooser.must_protect and tactic != "Protect":
            raise RollbookError(f"{chooser.name} lost to a Counterattack, and must Protect.")
        if tactic == "Counterattack" and chooser.previous != "Protect":
            raise RollbookError("You can Counterattack only in the phase after you Protect.")
        first, second = self.duellists()
        chosen = chooser._replace(tactic=tactic)
        sides = (first, chosen) if first.tactic else (chosen, second)
        return Outcome(f"{chooser.name} chose for phase {self.phase}", state=self.replace(sides=sides))

    @rule
    def attack(self) -> Outcome:
        return self.choose("Attack")

    @rule
    def feint(self) -> Outcome:
        return self.choose("Feint")

    @rule
    def protect(self) -> Outcome:
        return self.choose("Protect")

    @rule
    def counterattack(self) -> Outcome:
        return self.choose("Counterattack")


class Stranger(NamedTuple):
    name: str = ""
    sex: Standing = 3
    energy: Standing = 3


HeatDice = Annotated[int | None, Range(0, 12)]


@rule(title="Start a duel", button="Start", fill=False)
def start_henta_duel(
    duel: HentaDuel,
    hero: Voyeur,
    rival: Annotated[Voyeur | None, "Saved opponent"] = None,
    stranger: Annotated[Stranger, "Or anyone else"] = Stranger(),  # noqa: B008
    your_heat: Annotated[HeatDice, "Your Heat for them"] = None,
    their_heat: Annotated[HeatDice, "Their Heat for you"] = None,
    other: Annotated[OtherDice, "Your other bonus dice"] = 0,
    their_other: Annotated[OtherDice, "Their other bonus dice"] = 0,
) -> Outcome:
    """Your Voyeur is the first duellist. Heat that you leave blank comes from the sheets."""
    first = Duellist("", 0, 0, other_dice=other, hero=hero).as_on_sheet()
    name = stranger.name.strip() or "The stranger"
    second = Duellist(name, stranger.sex, stranger.energy, other_dice=their_other, hero=rival).as_on_sheet()
    for side in (first, second):
        if not 0 < side.energy <= side.sex:
            raise RollbookError(f"{side.name} needs at least 1 Energy, and no more than their Sex.")
    if your_heat is None:
        your_heat = hero.heat_for(rival.name if rival else name)
    if their_heat is None:
        their_heat = rival.heat_for(hero.name) if rival else 0
    sides = [first._replace(heat_dice=their_heat), second._replace(heat_dice=your_heat)]
    begun = duel.replace(sides=sides, phase=1, first_boosts=False, second_boosts=False)
    return Outcome(f"{sides[0].name} faces {sides[1].name}", state=begun)


def _pool(tables: Tables, side: Duellist, rival: Duellist, boost: bool) -> Pool:
    bonuses = {
        "Heat": side.heat_dice,
        "Tactic": int(tables.look_up("Tactics", str(side.tactic), "Edge over").text == rival.tactic),
        "Last phase": int(side.won_last),
        "Other": side.other_dice,
        "Boost": BOOST_DICE * boost,
    }
    return Pool({"Energy": side.energy}, bonuses)


def _after_phase(side: Duellist, rival: Duellist, margin: int) -> Duellist:
    energy = side.energy
    if margin > 0 and side.tactic == "Attack":
        energy = min(energy + 1, side.sex)
    if margin < 0 and rival.tactic in ("Attack", "Feint"):
        energy -= 2 if (rival.tactic, side.tactic) == ("Feint", "Protect") else 1
    return side.with_energy(max(energy - (side.tactic == "Counterattack"), 0))._replace(
        won_last=margin > 0,
        must_protect=margin < 0 and rival.tactic == "Counterattack",
        previous=side.tactic,
        tactic=None,
    )


# Odds would give away the Tactics.
@rule(title="The phase", button="Reveal and roll", odds=False)
def reveal_tactics(dice: Dice, tables: Tables, duel: HentaDuel) -> Outcome:
    duel.check_running()
    if duel.waiting():
        raise RollbookError(f"{duel.waiting()[0].name} has not chosen a Tactic yet.")
    boosts = (duel.first_boosts, duel.second_boosts)
    a, b = (side._replace(energy=side.energy - boost) for side, boost in zip(duel.duellists(), boosts, strict=True))
    if not (a.energy and b.energy):
        raise RollbookError("Nobody can spend their last Energy on a boost.")
    pools = (_pool(tables, a, b, boosts[0]), _pool(tables, b, a, boosts[1]))
    totals = [int(dice.roll(pool.notation).total) for pool in pools]
    margin = totals[0] - totals[1]
    sides = (_after_phase(a, b, margin), _after_phase(b, a, -margin))
    played = duel.replace(sides=sides, phase=duel.phase + 1, first_boosts=False, second_boosts=False)
    details = {
        f"{number}. {old.name}": f"{old.tactic}, total {total} ({pool}). Energy {old.energy} → {new.energy}"
        + ". Must Protect next" * new.must_protect
        for number, old, new, total, pool in zip((1, 2), duel.duellists(), sides, totals, pools, strict=True)
    }
    result = f"{(a if margin > 0 else b).name} wins the phase" if margin else "A tied phase"
    return Outcome(played.ending() or result, details, played)
