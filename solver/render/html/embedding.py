"""Putting scripts, sentences and data inside a page, so that it needs no other file."""

import json
import re
from pathlib import Path

_IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def bundled(entry: Path) -> str:
    """The ES module `entry` after all that it imports, as one script.

    The modules then share a scope, so their top-level names must differ, and an import may not
    rename. Inside `<script type="module">` a clash is a syntax error, which no test can miss.
    """
    sources: dict[Path, str] = {}

    def add(path: Path) -> None:
        source = path.read_text(encoding="utf-8")
        for name in _IMPORT.findall(source):
            imported = (path.parent / name).resolve()
            if imported not in sources:
                add(imported)
        sources[path] = _EXPORT.sub("", _IMPORT.sub("", source))

    add(entry.resolve())
    return "\n".join(sources.values())


def data_element(name: str, data: object) -> str:
    """A `<script>` element with the id `name`, from which scripts read `data` as JSON."""
    written = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    # Without these two characters no title can end the element or open a comment.
    written = written.replace("<", "\\u003c").replace(">", "\\u003e")
    return f'<script type="application/json" id="{name}">{written}</script>'


def left_open(*gaps: str) -> dict[str, str]:
    """Arguments for `say` that keep these gaps in the sentence, for a script to fill."""
    return {gap: f"{{{gap}}}" for gap in gaps}
