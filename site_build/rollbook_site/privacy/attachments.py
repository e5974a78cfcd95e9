"""The pictures and downloads that only private text names."""

import posixpath
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from urllib.parse import unquote

from rollbook_site.html.parse import parse_html
from rollbook_site.markdown.paths import Paths
from rollbook_site.model.findings import Page

# A renderer would not look inside comments, so these are found in the text as typed.
_NAMED = re.compile(
    r"\[\[(?P<wiki>[^\[\]|#\\\n]++)|\]\(\s*+<?((?:[^()<>\"\n]|\([^()\n]*+\))++)"
    r"|=\s*+[\"']([^\"'<>\n]++)|(?:\]|^[\w-]++):[ \t]++[<\"']?([^<>\"'\[\n]++)|([^\s\"'<>()\[\]=]{1,200}+)",
    re.MULTILINE,
)


def named_in(private_texts: Mapping[str, str], files: Collection[str]) -> set[str]:
    """Those of the `files` that the texts name. Each text is under the path of its page."""
    paths, named = Paths(files, {}), set()
    for page, text in private_texts.items():
        for found in _NAMED.finditer(text):
            written = _path_of(found[found.lastindex or 0].strip().rstrip(".,;%"))
            if "." in written:
                named.add(paths.wikilink(written, page) if found["wiki"] else paths.link(written, page))
    return {path for path in named if path}


def unused(files: Collection[str], pages: Iterable[Page], other_texts: Iterable[str]) -> set[str]:
    """Those of the `files` that no published page shows or links to, and no style, script or setting names."""
    left = set(files)
    for page in pages:
        folder = posixpath.dirname(unquote(page.url))
        for address in map(_path_of, _addresses(page.html)):
            left.discard(posixpath.normpath(posixpath.join(folder, address)))
            if address.startswith(("/", "http")):
                left -= {path for path in left if address.endswith(f"/{path}")}
    for text in map(unquote, other_texts):
        left -= {path for path in left if re.search(rf"(?<![\w-]){re.escape(posixpath.basename(path))}", text)}
    return left


def _addresses(html: str) -> Iterator[str]:
    tree = parse_html(html)
    yield from (address for _, _, address, _ in tree.iterlinks())
    for value in tree.xpath(".//@srcset | .//@poster | .//@data-src"):
        yield from re.split(r"[\s,]+", value)


def _path_of(address: str) -> str:
    return unquote(re.split(r"[?#]", address)[0])
