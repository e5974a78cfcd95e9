"""Holds an author's code, at build time, to what it could do in a browser. It catches mistakes, not malice."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from types import FrameType
from typing import Any

from rollbook.author_faults import RULES_PACKAGE, SourceError

NO_FILES = "{} cannot work in a browser, where rules have no files. Put the data in the book's tables or in Python."
_NO_SYSTEM = "{} cannot work in a browser, where rules have no threads, network or other programs."
_FILE_EVENTS = {"open", "os.listdir", "os.scandir", "os.mkdir", "os.remove", "os.rename", "os.chdir", "sqlite3.connect"}
_SYSTEM_EVENTS = {"os.system", "os.fork", "os.exec", "os.posix_spawn", "subprocess.Popen", "ctypes.dlopen"}
_SYSTEM_EVENTS |= {"urllib.Request", "socket.getaddrinfo", "socket.connect", "socket.bind"}
_SYSTEM_EVENTS |= {"_thread.start_new_thread", "_thread.start_joinable_thread"}
_READERS_OF_CODE = ("importlib._bootstrap", "_frozen_importlib", "zipimport", "linecache")
"""Python itself reads files to import a module or to print a warning."""

# Pyodide leaves these out, or has them but cannot make them work.
_NOT_IN_BROWSERS = {"curses", "dbm", "ensurepip", "fcntl", "grp", "idlelib", "msvcrt", "multiprocessing", "nt", "pwd"}
_NOT_IN_BROWSERS |= {"pydoc_data", "readline", "resource", "socket", "subprocess", "syslog", "termios", "tkinter"}
_NOT_IN_BROWSERS |= {"turtle", "turtledemo", "venv", "winreg", "winsound"}
# The build's Python may still have these, which the browser's has dropped.
_NOT_IN_BROWSERS |= {"aifc", "asynchat", "asyncore", "audioop", "cgi", "cgitb", "chunk", "crypt", "distutils", "imghdr"}
_NOT_IN_BROWSERS |= {"imp", "lib2to3", "mailcap", "msilib", "nis", "nntplib", "ossaudiodev", "pipes", "smtpd", "sndhdr"}
_NOT_IN_BROWSERS |= {"spwd", "sunau", "telnetlib", "uu", "xdrlib"}

_refusals: ContextVar[list[SourceError] | None] = ContextVar("refusals", default=None)


def is_in_browsers(module: str) -> bool:
    top = module.partition(".")[0]
    return top == "rollbook" or (top in sys.stdlib_module_names and top not in _NOT_IN_BROWSERS)


@contextmanager
def as_in_a_browser() -> Iterator[None]:
    """Raises at the first line that reaches outside Python, even if the author's code catches the refusal."""
    _listen()
    refusals: list[SourceError] = []
    token = _refusals.set(refusals)
    try:
        yield
    finally:
        _refusals.reset(token)
        if refusals:
            raise refusals[0]


@cache
def _listen() -> None:
    """Once, since a hook cannot be removed."""
    sys.addaudithook(_audit)


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if (event not in _FILE_EVENTS and event not in _SYSTEM_EVENTS) or (refusals := _refusals.get()) is None:
        return
    if frame := _authors_frame(sys._getframe()):
        message = NO_FILES.format(f"{event}({arguments[0]!r})") if event in _FILE_EVENTS else _NO_SYSTEM.format(event)
        refusals.append(SourceError(frame.f_code.co_filename, frame.f_lineno, message))
        raise refusals[-1]


def _authors_frame(frame: FrameType | None) -> FrameType | None:
    while frame and not (module := frame.f_globals.get("__name__", "")).startswith(_READERS_OF_CODE):
        if module.startswith(RULES_PACKAGE):
            return frame
        frame = frame.f_back
    return None
