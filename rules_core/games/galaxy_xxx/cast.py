"""Galaxy XXX: the supporting cast."""

from typing import Annotated, Literal, NamedTuple

from rollbook import Choices, Once, Outcome, Range, RollbookError, Sheet, rule

from .parts import counted, swapped


class CastMember(NamedTuple):
    name: str = ""
    kind: Literal["Nobody", "Ally", "Villain"] = "Villain"
    rank: Annotated[int, Range(2, 10), "Rank, unless a Nobody"] = 2
    taken: Annotated[int, Range(0), "Bangs taken"] = 0

    @property
    def left(self) -> int:
        return max((1 if self.kind == "Nobody" else self.rank) - self.taken, 0)

    def __str__(self) -> str:
        out = "out of the Scene" if self.kind == "Nobody" else "Helpless"
        return f"{self.name}: {counted(self.left, 'Bang') + ' to go' if self.left else out}"


Who = Annotated[str, Choices(lambda cast: [member.name for member in cast.members])]


class GalaxyCast(Sheet):
    """Supporting cast"""

    saved_as = "galaxy_xxx_cast.GalaxyCast"
    shared = True
    members: Annotated[tuple[CastMember, ...], "Cast"] = (CastMember("Guards", "Nobody"),)

    @property
    def standing(self) -> str:
        return "\n".join(map(str, self.members)) or "none"

    def _member(self, name: str) -> CastMember:
        found = [member for member in self.members if member.name == name]
        if len(found) != 1:
            raise RollbookError("Give each of the cast a name of their own.")
        return found[0]

    @rule(title="Deliver Bangs")
    def deliver(self, target: Who, bangs: Annotated[int, Range(1), Once] = 1) -> Outcome:
        old = self._member(target)
        new = old._replace(taken=old.taken + min(bangs, old.left))
        return Outcome(str(new), state=self.replace(members=swapped(self.members, old, new)))

    @rule(title="Promote to Ally")
    def promote(self, partner: Annotated[Who, "A hero's new partner"]) -> Outcome:
        old = self._member(partner)
        if old.kind != "Nobody":
            raise RollbookError("Only a Nobody can be promoted.")
        new = old._replace(kind="Ally", taken=0)
        return Outcome(
            f"{partner} is an Ally of Rank {new.rank}", state=self.replace(members=swapped(self.members, old, new))
        )

    @rule(title="New Scene")
    def new_scene(self) -> Outcome:
        return Outcome(
            "Everyone recovers", state=self.replace(members=[each._replace(taken=0) for each in self.members])
        )
