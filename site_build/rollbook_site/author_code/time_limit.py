"""Stops an author's code that never ends."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from rollbook import RollbookError
from rollbook.author_faults import SourceError, authors_line

SECONDS = 10


class _OutOfTime(BaseException):
    """Not an Exception, so that it passes through the author's handlers."""


@contextmanager
def time_limit(seconds: float = SECONDS) -> Iterator[None]:
    # Unlike a signal, this reaches any thread on any system.
    target = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(_OutOfTime)
    timer = threading.Timer(seconds, ctypes.pythonapi.PyThreadState_SetAsyncExc, target)
    try:
        try:
            timer.start()
            yield
        finally:
            timer.cancel()
    except _OutOfTime as error:
        message = f"This was stopped after {seconds:g} seconds. Look for a loop that never ends."
        place = authors_line(error)
        raise (SourceError(*place, message) if place else RollbookError(message)) from None
