"""Makes a result, and changes it as the reader asks."""

from collections.abc import Callable, Iterable

from rollbook.dice import Dice
from rollbook.errors import RollbookError
from rollbook.generators.choices import SEEDS, Choices, checksum, read_token
from rollbook.generators.filling import Filling
from rollbook.generators.model import Generator, Json
from rollbook.generators.result import Generated
from rollbook.generators.run import Run
from rollbook.tables.book import Book


def generate(
    generator: Generator, book: Book, seed: int | str | None = None, faces: Iterable[int] | None = None
) -> Generated:
    """`faces` are those of physical dice, in the order in which the block rolls them. All must be used."""
    physical = None if faces is None else Dice(faces=faces)
    result = _fill(generator, book, Choices({"": Dice(seed).face(SEEDS)}), physical=physical)
    if physical:
        physical.finish()
    return result._replace(is_replayable=physical is None)


def operations(book: Book) -> dict[str, Callable[[Json], Json]]:
    """A request holds the `generator`. All but the first roll also hold the `state` that the last answer gave."""

    def prepare(request: Json) -> Generator:
        generator = Generator.from_json(request["generator"])
        book.require(generator.tables(), depth=1)
        return generator

    def load(request: Json) -> Json:
        prepare(request)
        return {}

    def roll(request: Json) -> Json:
        """With `glance`, a map may be answered with its cells alone, and the `seed` with which to ask for the rest."""
        generator = prepare(request)
        seed = Dice(request["seed"]).face(SEEDS)
        choices, fresh = Choices({"": seed}), 0
        if request.get("state"):
            choices, _ = read_token(request["state"])
            held = _fill(generator, book, choices).held if choices.locked else frozenset()
            choices, fresh = choices.rerolled(request.get("path", ""), seed, held), seed
        if request.get("glance") and generator.has_map() and not choices.locked:
            return {
                "parts": _fill(generator, book, choices, fresh, glance=True).to_json()["parts"],
                "seed": request["seed"],
            }
        return _fill(generator, book, choices, fresh).to_json()

    def lock(request: Json) -> Json:
        choices, _ = read_token(request["state"])
        return _fill(prepare(request), book, choices._replace(locked=choices.locked ^ {request["path"]})).to_json()

    def expand(request: Json) -> Json:
        choices, _ = read_token(request["state"])
        return _fill(prepare(request), book, choices._replace(opened=choices.opened | {request["path"]})).to_json()

    def reopen(request: Json) -> Json:
        choices, check = read_token(request["state"])
        try:
            result = _fill(prepare(request), book, choices)
        except RollbookError:  # a state is only ever given for a result that could be made
            return {"changed": True}
        return result.to_json() if checksum(str(result)) == check else {"changed": True}

    return {
        "generator_load": load,
        "generate": roll,
        "generator_lock": lock,
        "generator_expand": expand,
        "generator_reopen": reopen,
    }


def _fill(
    generator: Generator,
    book: Book,
    choices: Choices,
    fresh: int = 0,
    physical: Dice | None = None,
    glance: bool = False,
) -> Generated:
    run = Run(generator, book, choices, fresh, physical, glance)
    parts = Filling(run, generator.templates[generator.id]).parts()
    if run.ran_out and fresh:
        # Which item went without depends on the order of drawing, and a link draws them in the order shown.
        return _fill(generator, book, run.choices, glance=glance)
    return Generated(generator.title, parts, run.choices.only(run.paths), frozenset(run.held))
