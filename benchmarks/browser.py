"""Times Python's start, taps and odds in Chromium: `python -m benchmarks.browser [--runs N]`."""

import argparse
import tempfile
import threading
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from benchmarks.browser_book import BOOK
from benchmarks.odds_workloads import FURTHER
from rollbook_site.author_code.load import RulesFiles
from rollbook_site.publish.runtime.wheel import source_wheel
from tests.support import chromium
from tests.support.books import build, write_book
from tests.support.reader import Reader
from tests.support.server import hosting

TAPS = 40
NOTE_STATES = """
window.reached = {};
new MutationObserver(() => { reached[document.documentElement.dataset.rollbook] ??= performance.now(); })
  .observe(document, { attributeFilter: ["data-rollbook"], subtree: true });
"""


def timing(event, find, act):
    """A script that times `act` on the `control` that `find` gives, up to `event` and the layout after it."""
    return f"""async (args) => {{
      const [selector, times] = [args[0], []];
      while (times.length < args.at(-1)) {{
        await new Promise((resolve) => setTimeout(resolve, 120));
        const control = document.querySelector({find});
        const shown = new Promise((resolve) => addEventListener({event}, resolve, {{ once: true }}));
        const start = performance.now();
        {act};
        await shown;
        document.body.getBoundingClientRect();
        times.push(performance.now() - start);
      }}
      return times;
    }}"""


TIME_TAPS = timing('"rollbook:result"', "`${selector} [data-roll], button:is(${selector})`", "control.click()")
TIME_EDITS = timing(
    "args[1]",
    "`${selector} input[type=number]`",
    'control.value = times.length + 1; control.dispatchEvent(new Event("input"))',
)
FILL_LOG = """async () => {
  for (let count = 0; count < 200; count++) {
    document.querySelector("[data-roll]").click();
    await new Promise((resolve) => addEventListener("rollbook:result", resolve, { once: true }));
  }
}"""
TIME_TRAY = """() => {
  const start = performance.now();
  document.querySelector(".rb-tray-button").click();
  document.body.getBoundingClientRect();
  return performance.now() - start;
}"""
WIDGETS = [
    ("dice in prose", "", "rb-roll"),
    ("table with dice and a link", "", "rb-table"),
    ("page of 2,000 rolls", "many/", "rb-roll"),
    ("table of 10,000 rows", "long/", "rb-table"),
    ("generator of 12 tables", "hoard/", "rb-generator"),
    ("Python rule", "rule/", "rb-rule"),
]
EDITS = [
    ("edit a 200-field sheet", "sheet/", "rb-sheet", "rollbook:sheet"),
    ("odds of an opposed d20 rule", "rule/", "rb-rule", "rollbook:odds"),
]


def cold_start(playwright, host):
    """In a new browser, so that nothing is cached or compiled."""
    host.sent.clear()
    with chromium.launch(playwright) as browser:
        reader = Reader(browser, host)
        reader.page.add_init_script(NOTE_STATES)
        reached = reader.open().page.evaluate("reached")
        sent = sum(size for path, size in host.sent if "/assets/rollbook/" in path)
        return reached["ready"] - reached["loading"], reached["ready"], sent / 1e6


def report_starts(playwright, snapshot, stock, runs):
    core = source_wheel(RulesFiles())
    with hosting(stock, compresses=True) as from_source, hosting(snapshot, compresses=True) as restored:
        from_source.alter = lambda path, body: core if path.endswith(".whl") else body
        hosts = {"stock, from source": from_source, "snapshot": restored}
        rounds = [{name: cold_start(playwright, host) for name, host in hosts.items()} for _ in range(runs + 1)][1:]
    medians = {name: [median(column) for column in zip(*(run[name] for run in rounds), strict=True)] for name in hosts}
    stock_boot, stock_page, _ = medians["stock, from source"]
    print(f"Cold start, median of {runs}   Python ms  ratio   with page ms  ratio   MB sent")
    for name, (boot, page, sent) in medians.items():
        print(f"{name:<26}{boot:>9.0f}{boot / stock_boot:>7.2f}{page:>15.0f}{page / stock_page:>7.2f}{sent:>10.2f}")


def report_taps(browser, host):
    print(f"\nTap to laid-out result, ms    first  median  95th of {TAPS}")
    for name, path, *target in WIDGETS + EDITS:
        page = Reader(browser, host).open(path).page
        page.wait_for_timeout(1000)
        report_times(name, page, TIME_EDITS if len(target) > 1 else TIME_TAPS, target)


def report_full_log(browser, host):
    page = Reader(browser, host).open("hoard/").page
    page.evaluate(FILL_LOG)
    page.wait_for_timeout(1000)
    print(f"{'open a full log':<28}{page.evaluate(TIME_TRAY):>7.1f}")
    report_times("dice beside a full log", page, TIME_TAPS, [".rb-quick"])


def report_times(name, page, script, target):
    times = page.evaluate(script, [*target, TAPS])
    print(f"{name:<28}{times[0]:>7.1f}{median(times):>8.1f}{quantiles(times, n=20)[-1]:>7.1f}")
    page.close()


def report_early_taps(browser, host):
    """With the runtime's download held back."""
    released = threading.Event()
    host.alter = lambda path, body: (released.wait(120), body)[1] if "snapshot" in path else body
    for name, path, selector in (("dice, before Python", "", "rb-roll"), ("table, before Python", "gems/", "rb-table")):
        report_times(name, Reader(browser, host).open(path, "loading").page, TIME_TAPS, [selector])
    released.set()


def report_odds(browser, host):
    print("\nOdds and their chart, first call in the worker, ms")
    reader = Reader(browser, host).open()
    for expression in ["tens(8d10+12d6)", "1000d6", *FURTHER]:
        (timed,) = reader.ask_python([{"op": "odds", "expression": expression}])
        note = " (simulated)" if "simulated" in timed["answer"]["series"][0]["summary"] else ""
        print(f"{timed['ms']:>8.1f}  {expression}{note}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        book = write_book(Path(scratch, "book"), BOOK)
        plain = write_book(Path(scratch, "plain"), {name: BOOK[name] for name in ("index.md", "gems.md")})
        snapshot, stock = (build(plain, Path(scratch, name), "--runtime", name) for name in ("snapshot", "stock"))
        if runs:
            report_starts(playwright, snapshot, stock, runs)
        whole = build(book, Path(scratch, "whole"), "--rules", book / "rules.py")
        with chromium.launch(playwright) as browser, hosting(whole) as host:
            report_taps(browser, host)
            report_full_log(browser, host)
            report_early_taps(browser, host)
            report_odds(browser, host)


if __name__ == "__main__":
    main()
