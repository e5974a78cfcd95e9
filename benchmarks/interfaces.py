"""Time what an author waits for: each command from its start, and a save until the browser can have the page.

Run it as `python -m benchmarks.interfaces [FOLDER]`. The folder is copied, and is never written to.
"""

import argparse
import os
import re
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.big_book_sample import write_sample
from rollbook_site.publish.runtime.pyodide import pyodide_files

_REPOSITORY = Path(__file__).parent.parent
_COMMAND = (sys.executable, "-m", "rollbook_cli")
_EDITED = "edited"
_TABLE = "# Edited\n\n## Benchmark loot\n\n| d4 | Benchmark loot |\n|---|---|\n| 1-3 | Rope |\n| 4 | Tar |\n"
_SAVES = 3


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def command(*arguments: object, runs: int = 1) -> float:
    """The median, each time in a new process."""

    def run() -> None:
        done = subprocess.run([*_COMMAND, *map(str, arguments)], capture_output=True, text=True, check=False)
        if done.returncode:
            sys.exit(f"rollbook {arguments[0]} failed:\n{done.stderr[-2000:]}")

    return statistics.median(timed(run) for _ in range(runs))


def fetch(url: str) -> str:
    with urllib.request.urlopen(url, timeout=120) as response:
        return response.read().decode()


@contextmanager
def serving(book: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([*_COMMAND, "serve", str(book), "--port", str(port)], stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def reload(site: str, page: Path, text: str, expected: str) -> float:
    """As a browser does it: wait to be told of a new build, and then ask for the page."""
    url = f"{site}/{_EDITED}/"
    (epoch,) = re.findall(r"livereload\((\d+),", fetch(url))

    def save_and_wait() -> None:
        page.write_text(text, encoding="utf-8")
        fetch(f"{site}/livereload/{epoch}/0")
        if expected not in fetch(url):
            sys.exit("The reloaded page does not show the edit.")

    time.sleep(0.2)
    return timed(save_and_wait)


def measure(book: Path, scratch: Path) -> list[float]:
    page = (book / "docs" if (book / "mkdocs.yml").is_file() else book) / f"{_EDITED}.md"
    page.write_text(_TABLE, encoding="utf-8")
    times = [command("check", book), command("play", book, "Benchmark loot")]
    times += [command("build", book, "-o", scratch / f"{book.name}-site") for _ in ("first", "second")]
    with serving(book) as site:
        edits = (f"Edit number {number}." for number in range(_SAVES))
        times.append(statistics.median(reload(site, page, f"{_TABLE}\n{edit}\n", edit) for edit in edits))
        times.append(reload(site, page, _TABLE.replace("Edited", "Renamed"), "Renamed"))
    return times


def copy(source: Path, to: Path) -> Path:
    shutil.copytree(source, to, copy_function=shutil.copyfile)
    for folder in [to, *filter(Path.is_dir, to.rglob("*"))]:
        folder.chmod(0o755)
    return to


def books(big: Path | None, scratch: Path) -> dict[str, Path]:
    command("new", scratch / "starter")
    for part in ("docs", "rules_core/games"):
        copy(_REPOSITORY / part, scratch / "ours" / part)
    shutil.copyfile(_REPOSITORY / "mkdocs.yml", scratch / "ours/mkdocs.yml")
    if big:
        copy(big, scratch / "big")
    else:
        write_sample(scratch / "big")
    return {"The starter": scratch / "starter", "Our site": scratch / "ours", "A big book": scratch / "big"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="a big folder of Markdown; by default, a generated book")
    options = parser.parse_args()
    for arguments in (("roll", "4d6kh3"), ("odds", "4d6kh3"), ("odds", "100d100")):
        print(f"{'rollbook ' + ' '.join(arguments):<28}{command(*arguments, runs=3):>9.2f} s")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        # A first build has to make its snapshot, but does not download Pyodide.
        (scratch / "pyodide").mkdir()
        for file, data in pyodide_files().items():
            (scratch / "pyodide" / file).write_bytes(data)
        os.environ.update(ROLLBOOK_PYODIDE=str(scratch / "pyodide"), ROLLBOOK_CACHE=str(scratch / "cache"))
        pyodide_files()
        columns = ("check", "play", "1st build", "2nd build", "Reload", "New title")
        print(f"\n{'Seconds':<28}" + "".join(f"{column:>11}" for column in columns))
        for title, book in books(options.folder, scratch).items():
            label = f"{title}, {len(list(book.rglob('*.md')))} pages"
            print(f"{label:<28}" + "".join(f"{seconds:>11.2f}" for seconds in measure(book, scratch)), flush=True)


if __name__ == "__main__":
    main()
