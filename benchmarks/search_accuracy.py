"""Type a sample of each book's titles into its search, as printed and with one slip, and count those that come first.

Run it as `python -m benchmarks.search_accuracy [BOOK]...`; the default is this site. Each title is in the draw once,
however many entries have it, and any of those counts as found. A slip that spells another title counts as a miss.
"""

import argparse
import json
import random
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from rollbook_site.publish.join_scripts import data_in_script
from tests.support.books import build
from tests.support.chromium import launch_light
from tests.support.server import hosting

SAMPLE = 300
_SHORTEST_WITH_SLIP = 4
_FIRST_RESULTS = """async (queries) => {
  const input = document.querySelector("rb-find input");
  const firsts = [];
  for (input.value of queries) {
    const found = new Promise((resolve) => addEventListener("rollbook:found", resolve, { once: true }));
    input.dispatchEvent(new Event("input", { bubbles: true }));
    await found;
    firsts.push(document.querySelector("[data-entry]")?.dataset.entry ?? "");
  }
  return firsts;
}"""


def titles_of(site: Path) -> list[str]:
    index = json.loads(data_in_script((site / "assets/rollbook/find.js").read_bytes()) or "")
    return sorted({index["strings"][title] for title in index["titles"]})


def with_slip(title: str, chance: random.Random) -> str:
    """A letter dropped, added, replaced or swapped with the next."""
    at = chance.choice([at for at, letter in enumerate(title) if letter.isalpha()])
    letter = chance.choice("abcdefghijklmnopqrstuvwxyz")
    before, here, after = title[:at], title[at], title[at + 1 :]
    slips = [
        before + after,
        before + letter + here + after,
        before + letter + after,
        before + after[:1] + here + after[1:],
    ]
    return chance.choice([slip for slip in slips if slip != title])


def misses(page: Page, titles: list[str], queries: list[str]) -> list[tuple[str, str, str]]:
    firsts = page.evaluate(_FIRST_RESULTS, [query.lower() for query in queries])
    return [each for each in zip(titles, queries, firsts, strict=True) if each[0].lower() != each[2].lower()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", nargs="*", type=Path, default=[Path(__file__).parent.parent], help="or built sites")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true", help="list them")
    options = parser.parse_args()
    print(f"{'Book':<20}{'Titles':>8}{'Exact':>8}{'A slip':>8}")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        page = launch_light(playwright).new_page(service_workers="block")
        for book in options.books:
            site = book if (book / "assets/rollbook").is_dir() else build(book.resolve(), Path(scratch, "site"))
            titles, chance = titles_of(site), random.Random(options.seed)
            long = [title for title in titles if sum(map(str.isalpha, title)) >= _SHORTEST_WITH_SLIP]
            exact, slipped = (chance.sample(pool, min(SAMPLE, len(pool))) for pool in (titles, long))
            with hosting(site) as host:
                page.goto(host.url)
                wrong = misses(page, exact, exact)
                lost = misses(page, slipped, [with_slip(title, chance) for title in slipped])
            shares = f"{1 - len(wrong) / len(exact):>8.1%}{1 - len(lost) / len(slipped):>8.1%}"
            print(f"{book.resolve().name:<20}{len(titles):>8}{shares}", flush=True)
            for title, query, first in wrong + lost if options.misses else ():
                print(f"  {query!r} gave {first!r}, not {title!r}")


if __name__ == "__main__":
    main()
