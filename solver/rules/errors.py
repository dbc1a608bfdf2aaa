"""The exceptions that mean bad input. Their messages are written for the user."""

from solver.text import joined


class InputError(ValueError):
    """Input that xq cannot use. It is raised with a `Message` naming the place and the cause."""


class IllegalMoveError(InputError):
    """A well-formed move that the position does not allow."""


class IllegalPositionError(InputError):
    """A board that breaks the rules. `defects` lists everything that is wrong with it."""

    def __init__(self, *defects: str) -> None:
        super().__init__(*defects)
        self.defects = defects

    def __str__(self) -> str:
        return joined(self.defects)


def quoted(text: object, width: int = 40) -> str:
    """Quote a piece of input for a message: short, and with control characters escaped."""
    shown = str(text)
    return repr(shown if len(shown) <= width else shown[:width] + "...")
