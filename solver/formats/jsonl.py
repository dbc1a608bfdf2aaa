"""The former place of `codecs.jsonl`."""

from solver.formats.codecs.jsonl import json_line, record_from_json, record_to_json

__all__ = ["json_line", "record_from_json", "record_to_json"]
