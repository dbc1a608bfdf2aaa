"""Results as JSON, where the keys are the names of their fields."""

from enum import StrEnum
from typing import Any

from solver.rules import Move, Piece, Square


def plain(value: object) -> Any:
    """A move or a square becomes ICCS, a piece its kind, and a named tuple an object."""
    if isinstance(value, Move | Square):
        return value.iccs
    if isinstance(value, Piece):
        return str(value.kind)
    if isinstance(value, StrEnum):
        return str(value)
    if hasattr(value, "to_json"):
        return value.to_json()
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, list | tuple) else value
