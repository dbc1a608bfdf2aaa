"""Endgame drills: positions that a student is to win or to hold, with all values from tables."""
