"""Turns the fenced blocks that authors write into widgets."""
