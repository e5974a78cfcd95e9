"""Time our search beside Material's and Pagefind on one big book, and then ours at ten times the pages.

Run it as `python -m benchmarks.search [FOLDER]`. Each cold search is in a new browser context, from a local host that
compresses. The clock starts at the request for the page, and the title is entered as soon as there is a field for it.
"""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

from benchmarks.big_book import multiplied
from benchmarks.big_book_sample import write_sample
from benchmarks.search_accuracy import titles_of
from tests.support.chromium import QUIET, SHELL, find
from tests.support.server import hosting

COLD_RUNS = 7
TYPED_TITLES = 25
_DESKTOP = {"width": 1280, "height": 800}
# The same theme, with Pagefind's own interface. As it comes, that waits 300 ms for the reader to stop typing.
_PAGEFIND_HEADER = """<header class="md-header" data-md-component="header"><div id="find"></div></header>
<link rel="stylesheet" href="{{ 'pagefind/pagefind-ui.css' | url }}">
<script src="{{ 'pagefind/pagefind-ui.js' | url }}"></script>
<script>new PagefindUI({element: "#find", ...(location.search && {debounceTimeoutMs: 0})})</script>"""
_COLD = """([field, result, text]) => {
  window.timed = new Promise((resolve) => {
    let entered;
    const watch = setInterval(() => {
      const input = document.querySelector(field);
      if (input && !entered && document.readyState !== "loading") {
        entered = performance.now();
        input.focus();
        input.value = text;
        for (const type of ["input", "keyup"]) input.dispatchEvent(new Event(type, { bubbles: true }));
      }
      if (!document.querySelector(result)?.offsetHeight) return;
      clearInterval(watch);
      resolve([performance.now(), performance.now() - entered]);
    }, 4);
  });
}"""
_KEYSTROKES = """async (texts) => {
  const input = document.querySelector("rb-find input");
  const times = [];
  for (const text of texts) {
    for (let length = 1; length <= text.length; length++) {
      const found = new Promise((resolve) => addEventListener("rollbook:found", resolve, { once: true }));
      const start = performance.now();
      input.value = text.slice(0, length);
      input.dispatchEvent(new Event("input", { bubbles: true }));
      await found;
      document.querySelector(".rb-find-panel").offsetHeight;
      times.push(performance.now() - start);
      await new Promise((resolve) => setTimeout(resolve, 80));
    }
  }
  return times.slice(1);
}"""


class Engine(NamedTuple):
    name: str
    site: Path
    field: str = "rb-find input"
    result: str = "[data-entry]"
    query: str = ""


def python(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", *map(str, arguments)], check=True, capture_output=True)


def ours(name: str, book: Path, site: Path) -> Engine:
    python("rollbook_cli", "build", book, "-o", site)
    return Engine(name, site)


def peers(book: Path, scratch: Path) -> list[Engine]:
    """Their sidebars are pruned, so that the size of a page does not count against their search."""
    (scratch / "theme/partials").mkdir(parents=True)
    (scratch / "theme/partials/header.html").write_text(_PAGEFIND_HEADER)
    theme = {"name": "material", "font": False, "features": ["navigation.prune"]}
    setups = {"material": {"theme": theme}, "pagefind": {"theme": theme | {"custom_dir": "theme"}, "plugins": []}}
    for name, setup in setups.items():
        (scratch / "mkdocs.yml").write_text(json.dumps({"site_name": "Book", "docs_dir": str(book), **setup}))
        python("mkdocs", "build", "-f", scratch / "mkdocs.yml", "-d", scratch / name)
    python("pagefind", "--site", scratch / "pagefind", "--root-selector", "article")
    pagefind = Engine("Pagefind", scratch / "pagefind", ".pagefind-ui__search-input", ".pagefind-ui__result-link")
    material = Engine("Material", scratch / "material", "[name=query]", ".md-search-result__link")
    return [material, pagefind, pagefind._replace(name="Pagefind, without its wait", query="?at-once")]


def cold(browser: Browser, url: str, engine: Engine, text: str) -> list[float]:
    """The ms until the first result is laid out: from the request for the page, and from entering the text."""
    with browser.new_context(viewport=_DESKTOP, service_workers="block") as context:
        context.add_init_script(f"({_COLD})({json.dumps([engine.field, engine.result, text])})")
        (page := context.new_page()).goto(url + engine.query, wait_until="commit")
        return page.evaluate("timed")


def keystrokes(browser: Browser, url: str, texts: list[str]) -> list[float]:
    """The ms from each key to its laid-out results, but for the first, which is cold."""
    with browser.new_context(viewport=_DESKTOP, service_workers="block") as context:
        (page := context.new_page()).goto(url)
        return page.evaluate(_KEYSTROKES, texts)


def compare(engines: list[Engine], browser: Browser) -> None:
    chance = random.Random(1)
    titles = chance.sample([title for title in titles_of(engines[0].site) if title.isalpha()], COLD_RUNS)
    typed = chance.sample(titles_of(engines[0].site), TYPED_TITLES)
    with ExitStack() as stack:
        urls = {engine: stack.enter_context(hosting(engine.site, compresses=True)).url for engine in engines}
        times = defaultdict(list)
        # The first round only has the host compress its files.
        for title in [titles[0], *titles]:
            for engine, url in urls.items():
                times[engine].append(cold(browser, url, engine, title))
        print(f"{'First result, median ms':<28}{'From the request':>18}{'From typing':>14}")
        for engine, runs in times.items():
            whole, typing = map(statistics.median, zip(*runs[1:], strict=True))
            print(f"{engine.name:<28}{whole:>18.0f}{typing:>14.0f}")
        print(f"{'Each keystroke, ms':<28}{'Median':>9}{'95th':>9}{'Slowest':>9}")
        for engine in (engine for engine in engines if engine.name.startswith("Rollbook")):
            keys = sorted(keystrokes(browser, urls[engine], typed))
            print(
                f"{engine.name:<28}{statistics.median(keys):>9.1f}{keys[len(keys) * 95 // 100]:>9.1f}{keys[-1]:>9.1f}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="a folder of Markdown; by default, a generated book")
    folder = parser.parse_args().folder
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        scratch = Path(name)
        book = folder.resolve() if folder else scratch / "book"
        if folder is None:
            write_sample(book)
        engines = [ours("Rollbook", book, scratch / "ours"), *peers(book, scratch)]
        engines.append(ours("Rollbook, 10x the pages", bigger := multiplied(book, 10, scratch), scratch / "ten"))
        shutil.rmtree(bigger)
        # The shell, since the whole browser spends a new context's first second on its own window.
        compare(engines, playwright.chromium.launch(executable_path=find(playwright, SHELL), args=QUIET))


if __name__ == "__main__":
    main()
