"""Build one big book with Rollbook and with stock MkDocs and Material, and compare time, memory and size.

Run it as `python -m benchmarks.big_book [FOLDER]`. It needs a system with `wait4`, such as Linux or macOS.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks.big_book_sample import write_sample

_PAGES = "*.md"
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    memory_mb: float
    size_mb: float

    def row(self, name: str) -> str:
        return f"{name:<28}{self.seconds:>9.1f}{self.cpu_seconds:>9.1f}{self.memory_mb:>11.1f}{self.size_mb:>9.1f}"

    def over(self, other: "Cost") -> "Cost":
        return Cost(*(ours / theirs for ours, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))


def measure(arguments: list[str], output: Path) -> Cost:
    """Runs Python in a new process, so that start-up and imports count."""
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments], stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            sys.exit(f"{' '.join(arguments)} failed:\n{log.read().decode(errors='replace')[-2000:]}")
    size = sum(path.stat().st_size for path in output.rglob("*") if path.is_file())
    shutil.rmtree(output)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * _RSS_UNIT / 1e6, size / 1e6)


def rollbook(book: Path, scratch: Path) -> Cost:
    return measure(["-m", "rollbook_cli", "build", str(book), "-o", str(scratch / "site")], scratch / "site")


def stock(book: Path, scratch: Path) -> Cost:
    config = scratch / "mkdocs.yml"
    config.write_text(json.dumps({"site_name": "Book", "docs_dir": str(book), "theme": "material"}))
    return measure(["-m", "mkdocs", "build", "-f", str(config)], scratch / "site")


def multiplied(book: Path, times: int, scratch: Path) -> Path:
    """Copies sit beside their originals, so that each section grows: the hard case for navigation."""
    bigger = shutil.copytree(book, scratch / "bigger", copy_function=shutil.copyfile)
    for folder in [bigger, *filter(Path.is_dir, bigger.rglob("*"))]:
        folder.chmod(0o755)
    for page in list(bigger.rglob("*.md")):
        for copy in range(2, times + 1):
            shutil.copyfile(page, page.with_stem(f"{page.stem} {copy}"))
    return bigger


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="a folder of Markdown; by default, a generated book")
    parser.add_argument("--times", type=int, metavar="N", help="also build N times the pages, with Rollbook only")
    parser.add_argument("--no-stock", action="store_true", help="skip stock MkDocs, which is slow")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        book = options.folder.resolve() if options.folder else scratch / "book"
        if options.folder is None:
            write_sample(book)
        (scratch / "one.md").write_text("Roll 1d6.\n")
        rollbook(scratch / "one.md", scratch)  # downloads and caches the runtime, which happens once
        print(f"{f'{len(list(book.rglob(_PAGES)))} pages':<28}{'Wall s':>9}{'CPU s':>9}{'Memory MB':>11}{'Size MB':>9}")
        ours = rollbook(book, scratch)
        print(ours.row("Rollbook"), flush=True)
        if not options.no_stock:
            theirs = stock(book, scratch)
            print(theirs.row("MkDocs with Material"), theirs.over(ours).row("  as a multiple of Rollbook"), sep="\n")
        if options.times:
            big = rollbook(multiplied(book, options.times, scratch), scratch)
            print(big.row(f"Rollbook, {options.times}x the pages"), big.over(ours).row("  growth"), sep="\n")


if __name__ == "__main__":
    main()
