"""The former home of `solve`."""

from solver.search.solving import solve

__all__ = ["solve"]
