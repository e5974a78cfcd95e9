"""What MkDocs has to say, as the command shows it."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from click import ClickException

from rollbook import RollbookError

privacy_log = logging.getLogger("mkdocs.plugins.rollbook.privacy")
code_log = logging.getLogger("mkdocs.plugins.rollbook.code")

# These name a temporary folder, or are untrue of a preview that works out for itself what is stale.
_UNSAID = ("Cleaning site directory", "Building documentation to", "A 'dirty' build")


class Log(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.errors: list[str] = []
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage().removeprefix("rollbook: ").replace("Documentation built in", "Built in")
        if record.levelno >= logging.ERROR:
            self.errors.append(message)
        # A browser asks for many files that a broken build lacks, which would scroll its cause away.
        is_noise = bool(self.errors) and record.funcName == "log_request"
        if not (is_noise or message.startswith(_UNSAID) or message in self._said):
            level = f"{record.levelname.capitalize()}: " if record.levelno > logging.INFO else ""
            print(level + message, file=sys.stderr)
        if record.name in (privacy_log.name, code_log.name) and record.levelno == logging.INFO:
            self._said.add(message)  # once is enough, however often the book is built


@contextmanager
def running_mkdocs(level: int) -> Iterator[Log]:
    """Show MkDocs' log, and turn its failures into ours."""
    logger = logging.getLogger("mkdocs")
    log, earlier_level = Log(), logger.level
    logger.addHandler(log)
    logger.setLevel(level)
    code_log.setLevel(logging.INFO)  # however quiet the command is
    try:
        yield log
    except Exception as error:
        if log.errors:
            raise SystemExit(1) from error  # the cause is on screen, and "Aborted" adds nothing
        if isinstance(error, ClickException):  # as all of MkDocs' own are
            raise RollbookError(error.message) from error
        raise
    finally:
        logger.removeHandler(log)
        logger.setLevel(earlier_level)
        code_log.setLevel(logging.NOTSET)
