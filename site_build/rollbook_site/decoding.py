"""The text of a file, however its editor saved it."""

import chardet

# Given every code page to choose from, a detector misreads one short Western file in five.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def decoded(data: bytes) -> str:
    """Reads Unicode and Windows-1252. The text has no byte order mark, and its lines end in `\\n`."""
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    text = data.decode(encoding or "utf-8", errors="replace")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
