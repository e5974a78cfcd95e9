"""Reads the names and numbers that people write, and words what they are shown."""
