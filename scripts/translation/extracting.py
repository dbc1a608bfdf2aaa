"""Finding every sentence in the source."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
_SPEAKERS = ("say", "Message")


class Sentence(NamedTuple):
    context: str
    template: str
    plural: str
    path: str


def sentences() -> Iterator[Sentence]:
    """Raises `ValueError` at a sentence that is computed, since it could not be translated."""
    for file in sorted((ROOT / "solver").rglob("*.py")):
        path = file.relative_to(ROOT).as_posix()
        source = file.read_text(encoding="utf-8")
        if "from solver.text import" not in source and not path.startswith("solver/text/"):
            continue
        tree = ast.parse(source)
        calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: call.lineno):
            if isinstance(call.func, ast.Name) and call.func.id in _SPEAKERS:
                yield _sentence(call, path)


def _sentence(call: ast.Call, path: str) -> Sentence:
    def literal(node: ast.expr | None) -> str:
        if node is None:
            return ""
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            return node.value
        raise ValueError(f"{path}:{call.lineno}: a sentence must be a literal string")

    named = {keyword.arg: keyword.value for keyword in call.keywords}
    context, plural = literal(named.get("context")), literal(named.get("plural"))
    return Sentence(context, literal(call.args[0]), plural, path)
