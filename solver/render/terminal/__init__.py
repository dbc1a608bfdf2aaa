"""Boards, solutions and explanations as text for a terminal."""
