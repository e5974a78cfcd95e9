"""Random tables: their rows, their faults, and draws from them."""
