"""Decides whether proposed rows are rolled on, with what die, and under what title."""
