"""What drawings share."""

from unicodedata import east_asian_width

SANS = "'Noto Sans CJK SC','PingFang SC','Microsoft YaHei',Helvetica,Arial,sans-serif"


def text_width(text: str, size: float) -> float:
    """About how wide `text` is in type of `size`. SVG cannot fit a box to its text."""
    return size * sum(1 if east_asian_width(letter) in "WFA" else 0.62 for letter in text)
