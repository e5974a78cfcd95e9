"""Finds dice in text, as books print them."""
