import zipfile

import pytest

from tests.plugins.commands import build
from tests.support.books import write_book

BOOK = {
    "mkdocs.yml": "site_name: X\nplugins: [rollbook/commonmark, rollbook, rollbook/offline: {offer_zip: true}]",
    "docs/index.md": "# Quay\n\n> [!secret]\n> The mayor is two boys.\n",
}


@pytest.mark.parametrize("options", [[], ["--referee"]])
def test_the_zip_is_for_the_same_readers_as_its_site(tmp_path, options):
    site = build(write_book(tmp_path / "book", BOOK), tmp_path / "site", *options)
    with zipfile.ZipFile(site / "portable.zip") as copy:
        assert (b"two boys" in copy.read("book/index.html")) == bool(options)
