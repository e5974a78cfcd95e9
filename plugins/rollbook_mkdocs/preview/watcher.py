"""Notices saves by looking at the files, which works on any disk, network share or container."""

import os
import threading
import time
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

from rollbook_site.privacy.ignore_file import IGNORE_FILE
from rollbook_site.privacy.places import is_machinery

Stamp = tuple[int, int, int]
_SHORTEST_PAUSE = 0.05
_PAUSE_PER_LOOK = 20
"""So that watching a huge folder takes a twentieth of a core."""


def stamp(path: str) -> Stamp:
    """Changes when the file does, even if it is replaced by one with an older date."""
    status = os.stat(path)  # noqa: PTH116
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


class Watcher(threading.Thread):
    """Stands in for the observer of MkDocs' server.

    That one, watchdog's, takes three times as long over each look, and gives up on a path that is missing for a moment.
    """

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.follows_links = False
        self._watches: dict[str, tuple[Any, dict[str, Stamp]]] = {}
        """For each path, its handler and how its files last looked."""
        self._stopping = threading.Event()

    def schedule(self, handler: Any, path: str, recursive: bool) -> str:
        self._watches[path] = handler, self._look(path)
        return path

    def unschedule(self, path: str) -> None:
        del self._watches[path]

    def start(self) -> None:
        """Starts it once. The preview calls this too, since MkDocs does so only if a path is watched by then."""
        if not self.is_alive():
            super().start()

    def stop(self) -> None:
        self._stopping.set()

    def run(self) -> None:
        pause = _SHORTEST_PAUSE
        while not self._stopping.wait(pause):
            start = time.thread_time()
            for path, (handler, stamps) in list(self._watches.items()):
                if (now := self._look(path)) != stamps:
                    stamps.clear()
                    stamps.update(now)
                    handler.on_any_event(SimpleNamespace(is_directory=False, src_path=path))
            pause = max(_SHORTEST_PAUSE, (time.thread_time() - start) * _PAUSE_PER_LOOK)

    def _look(self, top: str) -> dict[str, Stamp]:
        paths = [] if os.path.isdir(top) else [top]  # noqa: PTH112
        for folder, folders, names in os.walk(top, followlinks=self.follows_links):
            folders[:] = [name for name in folders if not is_machinery(name)]
            paths += [f"{folder}{os.sep}{name}" for name in names if name == IGNORE_FILE or not is_machinery(name)]
        stamps = {}
        for path in paths:
            with suppress(OSError):
                stamps[path] = stamp(path)
        return stamps
