"""Makes a result, and changes it as the reader asks."""

from collections.abc import Callable, Iterable, Iterator

from rollbook.dice import Dice
from rollbook.errors import RollbookError
from rollbook.generators.evaluate import Card, Evaluation
from rollbook.generators.limits import MAX_TRIES_AROUND_LOCKS
from rollbook.generators.locks import held_by_locks, keeps_locks
from rollbook.generators.model import Generator, Json
from rollbook.generators.result import Generated
from rollbook.generators.run import Run
from rollbook.generators.same_result import is_same_result
from rollbook.generators.scope import Scope
from rollbook.generators.state import SEEDS, State, is_within, read_token, tidied
from rollbook.tables.store import TableStore

_HELD = "A locked part holds this, or depends on it. Unlock that first."


def generate(
    generator: Generator, book: TableStore, seed: int | str | None = None, faces: Iterable[int] | None = None
) -> Generated:
    """`faces` are those of physical dice, in the order in which the block rolls them. All must be used."""
    physical = None if faces is None else Dice(faces=faces)
    result = _Player(generator, book).fill(State({"": Dice(seed).face(SEEDS)}, {}), physical=physical)
    if physical:
        physical.finish()
    return result._replace(is_replayable=physical is None)


def operations(book: TableStore) -> dict[str, Callable[[Json], Json]]:
    """A request holds the `generator`. All but the first roll also hold the `state` that the last answer gave.

    An answer follows from its request alone. The last generator's cards are remembered only to save making them again.
    """
    last: tuple[object, _Player] | None = None

    def player(request: Json) -> _Player:
        nonlocal last
        key = request["generator"], book.edition
        if last is None or last[0] != key:
            generator = Generator.from_json(request["generator"])
            book.require(generator.tables(), depth=1)
            last = key, _Player(generator, book)
        return last[1]

    def load(request: Json) -> Json:
        player(request)
        return {}

    return {
        "generator_load": load,
        "generate": lambda request: player(request).roll(request),
        "generator_lock": lambda request: player(request).lock(request),
        "generator_edit": lambda request: player(request).edit(request),
        "generator_expand": lambda request: player(request).expand(request),
        "generator_reopen": lambda request: player(request).reopen(request),
    }


class _Player:
    def __init__(self, generator: Generator, book: TableStore) -> None:
        self._generator, self._book = generator, book
        self._cards: dict[str, Card] = {}

    def fill(self, choices: State, fresh: int = 0, physical: Dice | None = None, glance: bool = False) -> Generated:
        generator = self._generator
        run = Run(generator, self._book, choices, fresh, physical, glance)
        filling = Evaluation(
            run, generator.templates[generator.id], "", set(), Scope(run), {} if glance else self._cards
        )
        parts = filling.parts()
        if not glance:
            self._cards = filling.cards
        if run.ran_out and fresh:
            # Which item went without depends on the order of drawing, and a link draws them in the order shown.
            return self.fill(run.choices, glance=glance)
        locks = dict(run.locks)
        # A tap that waited its turn may have locked a part that has gone.
        locked = {path: words for path, words in choices.locked.items() if path in locks}
        return Generated(generator.title, parts, run.choices._replace(locked=locked), locks)

    def roll(self, request: Json) -> Json:
        """With `glance`, a map may be answered with its cells alone, and the `seed` with which to ask for the rest."""
        dice, path = Dice(request["seed"]), request.get("path", "")
        choices = read_token(request["state"])[0] if request.get("state") else None
        before = choices and self._with_locks(choices)
        held = held_by_locks(before)

        def attempt(glance: bool = False) -> Generated:
            seed = dice.face(SEEDS)
            if not choices:
                return self.fill(State({"": seed}, {}), glance=glance)
            return self.fill(choices.rerolled(path, seed, held), seed, glance=glance)

        if request.get("glance") and self._generator.has_map():
            return {"parts": attempt(glance=True).parts_json(), "seed": request["seed"]}
        return _first_to_keep_locks(before, (attempt() for _ in range(MAX_TRIES_AROUND_LOCKS)))

    def lock(self, request: Json) -> Json:
        """Locks or unlocks. Typed words go with their lock."""
        (choices, _), path = read_token(request["state"]), request["path"]
        if path not in choices.locked:
            return self.fill(choices.with_lock(path)).to_json()
        before = self._with_locks(choices, but=path)
        if choices.locked[path] and is_within(path, held_by_locks(before)):
            raise RollbookError(_HELD)
        return _first_to_keep_locks(before, [self.fill(choices.unlocked(path))])

    def edit(self, request: Json) -> Json:
        """Puts `words` in place of a line and locks it. With none, the line is as it was rolled."""
        (choices, _), path, words = read_token(request["state"]), request["path"], tidied(request["words"])
        before = self._with_locks(choices, but=path)
        after = self.fill(choices.with_lock(path, words) if words else choices.unlocked(path))
        if words and path not in after.locks:
            raise RollbookError("The result no longer has this line.")
        return _first_to_keep_locks(before, [after])

    def expand(self, request: Json) -> Json:
        """What is opened gives way to a locked draw that must differ from it."""
        (choices, _), path = read_token(request["state"]), request["path"]
        opened = choices._replace(opened=choices.opened | {path})

        def attempts() -> Iterator[Generated]:
            yield self.fill(opened)
            dice = Dice(f"{choices.seed(path)}{path} opened")
            for _ in range(MAX_TRIES_AROUND_LOCKS):
                yield self.fill(opened.with_seed(path, dice.face(SEEDS)))

        return _first_to_keep_locks(self._with_locks(choices), attempts(), opened=path)

    def reopen(self, request: Json) -> Json:
        """A kept result also gives its `text`, and a link the `name` of its generator."""
        choices, check = read_token(request["state"])
        try:
            result = self.fill(choices)
        except RollbookError:  # a state is only ever given for a result that could be made
            return {"changed": True}
        is_same = is_same_result(result, check, request.get("text", ""), request.get("name", ""))
        return result.to_json() if is_same else {"changed": True}

    def _with_locks(self, choices: State, but: str | None = None) -> Generated | None:
        """The result as it stands, if it has any locks to keep."""
        if not choices.locked.keys() - {but}:
            return None
        result = self.fill(choices)
        return result._replace(locks={path: held for path, held in result.locks.items() if path != but})


def _first_to_keep_locks(before: Generated | None, attempts: Iterable[Generated], opened: str = "") -> Json:
    for after in attempts:
        if not before or keeps_locks(before, after, opened):
            return after.to_json()
    raise RollbookError(_HELD)
