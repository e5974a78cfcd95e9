"""Draws a link as a QR code. Few readers want one, so the page fetches the encoder's source only then and sends it."""

import __future__  # noqa: F401 (the encoder imports it, and a snapshot cannot import anything late)

from functools import lru_cache
from itertools import groupby
from typing import Any

from rollbook.errors import RollbookError
from rollbook.messages import QrCodeJson, QrCodeRequest
from rollbook.text.labels import translate

_MARGIN = 4
# Trying all eight masks would take several times as long, and compressed data has no patterns to break up.
_MASK = 2


def qr_code(request: QrCodeRequest) -> QrCodeJson:
    qrcodegen = _loaded(request["encoder"])
    kind, segments = qrcodegen["QrCode"], qrcodegen["QrSegment"].make_segments(request["text"])
    try:
        code = kind.encode_segments(segments, kind.Ecc.LOW, mask=_MASK)
    except qrcodegen["DataTooLongError"]:
        raise RollbookError(translate("This character is too long for a QR code. Send the link instead.")) from None
    places = range(code.get_size())
    strokes = []
    for y in places:
        for is_dark, run in groupby(places, lambda x: code.get_module(x, y)):  # noqa: B023
            columns = list(run)
            strokes += [f"M{columns[0] + _MARGIN} {y + _MARGIN}.5h{len(columns)}"] * is_dark
    return {"size": len(places) + 2 * _MARGIN, "path": "".join(strokes)}


@lru_cache(maxsize=1)
def _loaded(source: str) -> dict[str, Any]:
    names: dict[str, Any] = {"__name__": "qrcodegen"}
    exec(compile(source, "qrcodegen.py", "exec"), names)
    return names
