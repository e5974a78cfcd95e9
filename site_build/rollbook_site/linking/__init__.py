"""Reads what a result asks for: dice to roll, and other tables to draw on."""
