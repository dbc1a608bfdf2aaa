"""The exception that means bad input."""


class BadValueError(ValueError):
    """A value that a program cannot use. The message is written for the user."""


def within(name: str, value: int, least: int, most: int | None = None) -> int:
    """Return `value`, or raise with the range that it should be in."""
    if value < least or (most is not None and value > most):
        wanted = f"{least} or more" if most is None else f"{least} to {most}"
        raise BadValueError(f"{name} must be {wanted}, not {value}")
    return value
