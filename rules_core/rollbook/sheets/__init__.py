"""Calculators and character sheets, from a block of formulas or from a Python class."""
