"""The text of a file, however its editor saved it."""

from json import detect_encoding

from bs4.dammit import UnicodeDammit


def decoded(data: bytes) -> str:
    """Reads Unicode, or else Windows-1252. The text has no byte order mark, and its lines end in `\\n`.

    The encodings are tried in order, since detectors that go by letter counts misread short files.
    """
    text = UnicodeDammit(data, user_encodings=[detect_encoding(data), "cp1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")
