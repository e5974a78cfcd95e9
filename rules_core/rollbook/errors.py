"""The one error that Rollbook raises on purpose."""


class RollbookError(Exception):
    """A mistake that the user can fix. The message names the place and the cause."""
