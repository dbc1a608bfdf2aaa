"""Sizes, counts and durations, rounded for people."""

from solver.text.message import Message


def size_text(size: int) -> str:
    """`12 MB`. The units are the same in every language."""
    amount = size / 1024
    for unit in ("KB", "MB", "GB"):
        if amount < 1000:
            return f"{_rounded(amount)} {unit}"
        amount /= 1024
    return f"{_rounded(amount)} TB"


def duration_text(seconds: float) -> Message:
    if seconds < 100:
        return Message("{amount} s", amount=_rounded(max(seconds, 0.1)))
    if seconds < 100 * 60:
        return Message("{amount} min", amount=_rounded(seconds / 60))
    return Message("{amount} h", amount=_rounded(seconds / 3600))


def _rounded(amount: float) -> str:
    return f"{amount:.1f}" if amount < 9.95 else f"{amount:,.0f}"
