"""Finds the things in a book that a reader may look up."""
