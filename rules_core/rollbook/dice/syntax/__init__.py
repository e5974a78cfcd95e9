"""Parses the dice notation into a tree."""
