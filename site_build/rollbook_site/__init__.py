"""Turns rendered pages into a playable book. Never imports MkDocs."""
