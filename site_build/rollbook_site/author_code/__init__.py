"""Finds, checks and runs an author's Python rules."""
