"""The exception that means bad input."""

from solver.text import say


class BadValueError(ValueError):
    """A value that a program cannot use. The message is written for the user."""


def within(name: str, value: int, least: int, most: int | None = None) -> int:
    """Return `value`, or raise with the range that it should be in."""
    if most is None and value < least:
        raise BadValueError(
            say("{name} must be {least} or more, not {value}", name=name, least=least, value=value)
        )
    if most is not None and not least <= value <= most:
        raise BadValueError(
            say(
                "{name} must be {least} to {most}, not {value}",
                name=name,
                least=least,
                most=most,
                value=value,
            )
        )
    return value
