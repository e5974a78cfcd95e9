"""Reads a rendered page as a reader sees it."""
