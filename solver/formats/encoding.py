"""The former place of `common.encoding`."""

from solver.formats.common.encoding import from_start

__all__ = ["from_start"]
