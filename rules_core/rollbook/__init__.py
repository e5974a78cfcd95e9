"""The rules core. It decides every result: at build time, on the command line and in the browser."""

from rollbook.dice import Dice, Roll, roll, tens
from rollbook.errors import RollbookError
from rollbook.probability import Distribution, odds

__all__ = ["Dice", "Distribution", "Roll", "RollbookError", "odds", "roll", "tens"]
