"""How much a generator may make. docs/guide/generators.md states these limits."""

MAX_LINES = 200
MAX_TIMES = 100
MAX_DEPTH = 12
MAX_PARTS = 10_000
# In the units of rollbook.limits. It allows about 20,000 rolls, or 200,000 dice.
MAX_WORK = 2_600_000
MAX_CHARACTERS = 1_000_000
MAX_LINK = 500_000
MAX_TYPED = 20_000
# How often a repeat is rolled again before the rows that are left count as out of reach.
MAX_TRIES = 2000
# How often a part is rolled again before it counts as unable to leave the locked ones alone.
MAX_TRIES_AROUND_LOCKS = 100
