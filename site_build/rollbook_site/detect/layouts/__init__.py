"""Proposes keyed rows from the ways that books lay out tables and lists."""
