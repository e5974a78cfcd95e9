"""The rules core. It decides every result: at build time, on the command line and in the browser."""

from rollbook.errors import RollbookError

__all__ = ["RollbookError"]
