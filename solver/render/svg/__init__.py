"""Boards and move trees as SVG."""
