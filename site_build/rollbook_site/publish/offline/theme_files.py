"""Which of Material's files a built site uses."""

import json
from pathlib import Path

SEARCH_INDEX = "search/search_index.json"


def search_language_files(site: Path) -> list[Path]:
    """Those that the search worker imports for the book's languages."""
    index = site / SEARCH_INDEX
    languages = json.loads(index.read_bytes()).get("config", {}).get("lang", []) if index.is_file() else []
    names = {f"lunr.{language}.min.js" for language in languages if language != "en"}
    names |= {"lunr.multi.min.js", "lunr.stemmer.support.min.js"} if names else set()
    names |= {"tinyseg.js"} if "ja" in languages else set()
    names |= {"wordcut.js"} if {"hi", "th"} & set(languages) else set()
    return [path for path in _language_files(site) if path.name in names]


def unused_theme_files(site: Path) -> list[Path]:
    """Source maps, and search in other languages."""
    maps = [*site.glob("assets/javascripts/**/*.js.map"), *site.glob("assets/stylesheets/*.css.map")]
    return [*maps, *set(_language_files(site)).difference(search_language_files(site))]


def _language_files(site: Path) -> list[Path]:
    return sorted(site.glob("assets/javascripts/lunr/**/*.js"))
