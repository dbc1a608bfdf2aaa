"""Pages from Jinja2 templates, which are named by their paths in the package `solver`.

All that a template prints is translated if it is a `Message`, put on one line, and escaped, unless
it is marked `safe`. A template may call `say`, where `scripts/catalogue` finds the sentence.
"""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from solver.text import current_language, localised, say
from solver.text.safe import one_line

if TYPE_CHECKING:
    from jinja2 import Environment, Template

_PACKAGE = Path(__file__).parents[2]
_IMPORT = re.compile(r'^import (?:\{[^}]*\} from )?"(\.[^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def template(name: str) -> "Template":
    return _environment().get_template(name)


def left_open(*gaps: str) -> dict[str, str]:
    """Arguments for `say` that keep these gaps in the sentence, for a script to fill."""
    return {gap: f"{{{gap}}}" for gap in gaps}


def source(name: str) -> str:
    return (_PACKAGE / name).read_text(encoding="utf-8")


def bundled(entry: str) -> str:
    """The ES module `entry` after all that it imports, as one script.

    The modules then share a scope, so their top-level names must differ, and an import may not
    rename. Inside `<script type="module">` a clash is a syntax error, which no test can miss.
    """
    sources: dict[Path, str] = {}

    def add(path: Path) -> None:
        text = path.read_text(encoding="utf-8")
        for name in _IMPORT.findall(text):
            imported = (path.parent / name).resolve()
            if imported not in sources:
                add(imported)
        sources[path] = _EXPORT.sub("", _IMPORT.sub("", text))

    add((_PACKAGE / entry).resolve())
    return "\n".join(sources.values())


@cache
def _environment() -> "Environment":
    import jinja2  # Imported late: most commands make no page.

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PACKAGE),
        autoescape=True,
        finalize=lambda value: value if hasattr(value, "__html__") else one_line(localised(value)),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.globals.update(say=say, language=current_language, source=source, bundled=bundled)
    return environment
