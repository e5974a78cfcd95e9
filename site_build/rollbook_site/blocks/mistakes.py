"""Words a mistake in a block for its author."""

from rollbook.author_faults import SourceError
from rollbook.blocks.formulas import UnknownNameError
from rollbook.errors import RollbookError
from rollbook_site.blocks.find import Block
from rollbook_site.model.findings import Problem
from rollbook_site.model.suggestions import did_you_mean


def problem_in(block: Block, error: RollbookError, line: int = 1) -> Problem:
    """Places an error in its file. `line` is the block's line at fault, if the error does not say."""
    if not isinstance(error, SourceError):
        return block.problem(block.line + line, str(error))
    cause = error.__cause__
    hint = did_you_mean(cause.name, cause.known) if isinstance(cause, UnknownNameError) else ""
    return block.problem(block.line + error.line, error.message + hint)
