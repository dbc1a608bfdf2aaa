"""Repetition under the Chinese national rules. Boards are bare, as in `movegen`."""
