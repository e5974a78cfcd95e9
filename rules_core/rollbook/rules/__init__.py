"""Python rules: one typed function gives a form, a roll, a replay and exact odds."""
