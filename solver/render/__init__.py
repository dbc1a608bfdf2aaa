"""Boards, trees and pages as text, SVG and HTML. Never starts a search."""
