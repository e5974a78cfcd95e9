"""Data that a page carries for its script."""

import json


def attribute_json(value: object) -> str:
    """For an element's `data-` attribute, which the page's script parses."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
