"""Small books for tests, read with the real renderer."""

from rollbook_cli.report import as_json
from rollbook_site.link.book import link_pages
from rollbook_site.markdown import render_html
from rollbook_site.model.findings import Page
from rollbook_site.model.settings import Settings


def book(files, **settings):
    if isinstance(files, str):
        files = {"index.md": files}
    pages = [Page(path, path.replace(".md", ".html"), text, render_html(text)) for path, text in files.items()]
    return link_pages(pages, Settings.from_mapping(settings, "settings"))


def page(source, **settings):
    """The report on one page, with its problems as `kind: message`."""
    report = as_json(book(source, **settings))
    problems = [f"{problem['kind']}: {problem['message']}" for problem in report["problems"]]
    return report["pages"]["index.md"] | {"problems": problems}


def table(*rows):
    """A Markdown table from rows written as `1 | Salt`. The first is the header."""
    rule = "|".join("-" * (rows[0].count("|") + 1))
    return "\n".join(f"| {row} |" for row in (rows[0], rule, *rows[1:])) + "\n\n"


def numbered(header, count, start=1):
    results = header.count("|")
    return table(header, *(f"{n}" + f" | Thing {chr(97 + n % 26)}" * results for n in range(start, start + count)))


def brief(rows):
    return "; ".join(f"{low} {text}" if low == high else f"{low}..{high} {text}" for low, high, text in rows)
