"""Keeping the catalogues of `solver/text/locale` in step with the code."""
