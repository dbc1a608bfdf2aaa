"""The puzzle and game files in a folder."""

from collections.abc import Iterator
from pathlib import Path

from solver.formats import detect, registry
from solver.formats.common.text import CHUNK, Text

#: Documents and programs may quote a position without being a file of positions.
_PROSE = frozenset((".md", ".rst", ".html", ".htm", ".svg", ".dot", ".graphml", ".py", ".js"))
_NOTES = ("readme", "license", "licence")


def files_in(folder: str) -> Iterator[str]:
    """The files with a known extension or known content, at any depth, by name.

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
            elif path is not top and _holds_records(path):
                yield str(path)
        except OSError:
            if path is not top:
                yield str(path)


def _holds_records(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix in _PROSE or path.stem.lower() in _NOTES or (path.exists() and not path.is_file()):
        return False
    if registry.is_xiangqi_extension(suffix):
        return True
    with path.open("rb") as stream:
        head = stream.read(CHUNK)
        if detect.binary_format(head):
            return True
        if detect.foreign_kind(head):
            return False
        return detect.text_format(Text(head, stream, None).start) is not None
