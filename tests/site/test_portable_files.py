import json
import logging

from rollbook_site.publish.offline.portable import trim_portable_copy
from tests.support.books import contents, write_book

LUNR = "assets/javascripts/lunr/min"


def test_only_the_books_search_language_is_kept(tmp_path):
    kept = {f"{LUNR}/lunr.de.min.js": "", f"{LUNR}/lunr.stemmer.support.min.js": "", "world.map": ""}
    kept["search/search_index.json"] = json.dumps({"config": {"lang": ["de"]}})
    write_book(tmp_path, kept | {f"{LUNR}/lunr.fr.min.js": "", "assets/stylesheets/main.css.map": ""})
    trim_portable_copy(tmp_path)
    assert contents(tmp_path).keys() == kept.keys()


def test_the_build_says_when_a_copy_has_too_many_files_for_itch(tmp_path, caplog):
    caplog.set_level(logging.INFO, "rollbook_site")
    trim_portable_copy(write_book(tmp_path, {f"{number}.html": "" for number in range(999)}))
    assert caplog.text == ""
    trim_portable_copy(write_book(tmp_path, {"index.html": ""}))
    assert "1,001 files, and itch.io takes at most 1,000" in caplog.text
