"""The former place of `common.text`."""

from solver.formats.common.text import CHUNK

__all__ = ["CHUNK"]
