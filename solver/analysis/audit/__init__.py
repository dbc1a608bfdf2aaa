"""Checking whole collections of puzzles: what `xq check` runs."""
