"""The errors that Rollbook raises on purpose."""

_CONTEXT = 40


class RollbookError(Exception):
    """A mistake that the user can fix. The message names the place and the cause."""


class NotationError(RollbookError):
    """A mistake at one character of a dice expression. `position` counts from 0."""

    def __init__(self, message: str, text: str, position: int) -> None:
        super().__init__(message, text, position)
        self.message = message
        self.text = text
        self.position = position

    def __str__(self) -> str:
        start, end = max(0, self.position - _CONTEXT), self.position + _CONTEXT
        before = ("…" if start else "") + self.text[start : self.position]
        after = self.text[self.position : end] + ("…" if end < len(self.text) else "")
        line = "".join(character if character.isprintable() else " " for character in before + after)
        return f"{self.message}\n  {line}\n  {' ' * len(before)}^"


class FacesError(RollbookError):
    """The faces of physical dice do not fit the roll. The notation is not at fault."""


class FacesWantedError(FacesError):
    """The faces so far are good, and the message asks for the next."""


class TooMuchWorkError(RollbookError):
    """A computation has passed its budget."""
