"""The puzzle and game files in a folder."""

import io
from collections.abc import Iterator
from pathlib import Path, PurePath

from solver.formats import detect, registry
from solver.formats.common.text.lines import CHUNK, Text

#: Documents and programs may quote a position without being a file of positions.
_PROSE = frozenset((".rst", ".html", ".htm", ".svg", ".dot", ".graphml", ".py"))
_NOTES = ("readme", "license", "licence")


def files_in(folder: str, pictures: bool = False) -> Iterator[str]:
    """The files with a known extension or known content, at any depth, by name.

    With `pictures` they are the pictures and PDF files, and otherwise all but those.
    Hidden files are left out. A folder that cannot be listed is given as if it were a file.
    """
    top = Path(folder)
    pending, seen = [top], set()
    while pending:
        path = pending.pop()
        try:
            if path.is_dir():
                if (real := path.resolve()) not in seen:
                    seen.add(real)
                    shown = (item for item in path.iterdir() if not item.name.startswith("."))
                    pending += sorted(shown, reverse=True)
            elif path is not top and (_is_picture if pictures else _is_wanted)(path):
                yield str(path)
        except OSError:
            if path is not top:
                yield str(path)


def holds_records(path: PurePath, data: bytes | None) -> bool:
    """Whether a file with this name and start is one to read. Without `data` the name decides."""
    suffix = path.suffix.lower()
    if suffix in _PROSE or path.stem.lower() in _NOTES:
        return False
    if (is_named := registry.is_xiangqi_extension(suffix)) or data is None:
        return is_named or (registry.format_named(suffix) is not None and not _is_picture(path))
    head = data[:CHUNK]
    if form := detect.binary_format(head):
        return not form.is_pictorial
    if detect.foreign_kind(head):
        return False
    start = Text(head, io.BytesIO(), None).start
    form = detect.text_format(start)
    if form and suffix in (".md", ".markdown"):
        # A table is a collection. Prose only quotes its positions.
        return form.name == "md" and form.codec.has_table(start.splitlines())
    return form is not None and (suffix != ".js" or form.name == "js")


def _is_picture(path: PurePath) -> bool:
    form = registry.format_named(path.suffix)
    return form is not None and form.is_pictorial


def _is_wanted(path: Path) -> bool:
    if path.exists() and not path.is_file():
        return False
    try:
        with path.open("rb") as stream:
            return holds_records(path, stream.read(CHUNK))
    except OSError:
        return path.suffix.lower() not in _PROSE  # Reading it will say what is wrong.
