"""The dice notation: text is parsed to a tree, and the tree is rolled or read out in words."""

from rollbook.dice.adjustment import adjust
from rollbook.dice.grouping import Tens, tens
from rollbook.dice.result import Roll
from rollbook.dice.source import Dice, roll
from rollbook.dice.syntax.parser import parse
from rollbook.dice.tree import Expression
from rollbook.errors import NotationError

__all__ = ["Dice", "Expression", "NotationError", "Roll", "Tens", "adjust", "parse", "roll", "tens"]
