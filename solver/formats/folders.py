"""The puzzle and game files in a folder."""

from collections.abc import Collection, Iterator
from pathlib import Path

from solver.formats import detect
from solver.formats.text import CHUNK, Text

#: Documents and programs may quote a position without being a file of positions.
_PROSE = frozenset((".md", ".rst", ".html", ".htm", ".svg", ".dot", ".graphml", ".py", ".js"))
_NOTES = ("readme", "license", "licence")


def files_in(folder: str, extensions: Collection[str]) -> Iterator[str]:
    """The files with one of `extensions` or with known content, at any depth, by name.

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
            elif path is not top and _holds_records(path, extensions):
                yield str(path)
        except OSError:
            if path is not top:
                yield str(path)


def _holds_records(path: Path, extensions: Collection[str]) -> bool:
    suffix = path.suffix.lower()
    if suffix in _PROSE or path.stem.lower() in _NOTES or (path.exists() and not path.is_file()):
        return False
    if suffix[1:] in extensions:
        return True
    with path.open("rb") as stream:
        head = stream.read(CHUNK)
        if detect.foreign_kind(head):
            return False
        return bool(
            detect.binary_format(head) or detect.text_format(Text(head, stream, None).start)
        )
