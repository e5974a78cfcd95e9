"""Reads the fenced blocks that authors write, and compiles sheets and calculators from them."""
