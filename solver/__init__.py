"""xq: a xiangqi puzzle solver and position analyser that proves its answers."""

__version__ = "0.2.0"
