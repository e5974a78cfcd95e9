"""Turns our errors into MkDocs', since it shows any other with a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager

from mkdocs.exceptions import PluginError

from rollbook import RollbookError


@contextmanager
def stopping_the_build() -> Iterator[None]:
    try:
        yield
    except RollbookError as error:
        raise PluginError(str(error)) from error
