"""Generators compose tables, dice and one another into sentences and cards."""

from rollbook.generators.model import Generator
from rollbook.generators.play import character_of, generate, operations
from rollbook.generators.result import Generated

__all__ = ["Generated", "Generator", "character_of", "generate", "operations"]
