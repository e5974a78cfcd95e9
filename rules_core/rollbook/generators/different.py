"""Draws without repeats, in a way that lets one item be rerolled or locked alone."""

from rollbook.generators.drawing import Key, Source, result_keys
from rollbook.generators.limits import MAX_TRIES
from rollbook.generators.run import Run
from rollbook.tables.result import Draw


def draw_different(run: Run, source: Source, paths: list[str], taken: set[Key]) -> dict[str, Draw]:
    """A draw for each path, until the results run out. They are added to `taken`.

    What is locked draws first, and what was just rerolled draws last and so gives way.
    """
    results = source.results()
    draws: dict[str, Draw] = {}
    listed = paths[: min(len(group - taken) for group in results)]
    for path in sorted(listed, key=lambda path: (path not in run.choices.locked, run.choices.seed(path) == run.fresh)):
        drawn = None if any(group <= taken for group in results) else _draw_new(run, source, path, taken)
        if drawn is None:
            run.ran_out = True
            break
        draws[path] = drawn
    return draws


def _draw_new(run: Run, source: Source, path: str, taken: set[Key]) -> Draw | None:
    """The seed that works is kept, so that the item stays as it is whatever is later drawn beside it."""
    for attempt in range(MAX_TRIES):
        seed = run.another_seed(path, attempt) if attempt else None
        drawn = source.draw(run.dice(path, seed))
        keys = result_keys(drawn)
        if taken.isdisjoint(keys) and len(set(keys)) == len(keys):
            taken.update(keys)
            if seed is not None:
                run.choices.seeds[path] = seed
            return drawn
    return None
