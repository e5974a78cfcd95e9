"""Each file's text is decoded once, however many plugins ask for it."""

from weakref import WeakKeyDictionary

from mkdocs.structure.files import File

from rollbook_site.model.decoding import decoded

_texts: WeakKeyDictionary[File, str] = WeakKeyDictionary()


def text_of(file: File) -> str:
    if file not in _texts:
        _texts[file] = decoded(file.content_bytes)
    return _texts[file]
