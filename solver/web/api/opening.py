"""Opening what is pasted, dropped, kept or named on the command line."""

import base64
from pathlib import PurePosixPath

from solver.formats import BadRecord, Record
from solver.formats.folders import holds_records
from solver.rules import InputError
from solver.text import Message, say
from solver.text.safe import one_line
from solver.web.api.collections import record_event
from solver.web.collection import Collection
from solver.web.request import ApiRequest, Event, field_of, malformed
from solver.web.settings import LONGEST_TITLE, UPLOAD_BYTES, too_large
from solver.web.sources import Sources

_NO_RECORDS = Message("the folder holds no puzzle or game files", code="empty-folder")


def open_upload(request: ApiRequest) -> Event:
    """The names are only for messages. Neither they nor the contents are ever taken for paths."""
    inventory = request.shared.inventory
    collection = inventory.read_upload(_uploaded(request.get("files", list)))
    only = collection.originals[0] if len(collection) == 1 else None
    if isinstance(only, BadRecord) and not only.stored:
        raise InputError(only.error)
    if not (only and _is_bare(only)):
        inventory.keep(collection)
    return _opened(request, collection)


def open_sources(request: ApiRequest) -> Event:
    given = request.shared.inventory.given
    if given is None:
        raise malformed("SRC")
    return _opened(request, request.shared.inventory.get(given.key))


def open_kept(request: ApiRequest) -> Event:
    return _opened(request, request.collection())


def _uploaded(uploads: list[object]) -> Sources:
    """A folder gives the files that it would on the command line, in the same order."""
    files: dict[str, bytes] = {}
    dropped = set()
    for name, data, is_in_folder in sorted(map(_file, uploads), key=lambda f: f[0].split("/")):
        dropped.add(name.partition("/")[0] if is_in_folder else name)
        if not is_in_folder or holds_records(PurePosixPath(name), data):
            files[_unused(name or say("Pasted text"), files)] = data
    if sum(map(len, files.values())) > UPLOAD_BYTES:
        raise InputError(too_large())
    if not files:
        raise InputError(_NO_RECORDS)
    origin = "\n".join(sorted(dropped))
    name = origin or say("Pasted text") if len(dropped) == 1 else say("Your records")
    return Sources(name=name, origin=origin, files=list(files.items()))


def _file(upload: object) -> tuple[str, bytes, bool]:
    name = one_line(field_of(upload, "name", str))[:LONGEST_TITLE]
    try:
        data = base64.b64decode(field_of(upload, "content", str), validate=True)
    except ValueError:
        raise malformed("content") from None
    return name, data, field_of(upload, "isInFolder", bool)


def _unused(name: str, files: dict[str, bytes]) -> str:
    """Mends find their file by its name."""
    path, number = PurePosixPath(name), 1
    while name in files:
        number += 1
        name = f"{path.parent / path.stem} ({number}){path.suffix}"
    return name


def _opened(request: ApiRequest, collection: Collection) -> Event:
    records = collection.originals
    first = next((at for at, each in enumerate(records) if isinstance(each, Record)), 0)
    return {
        "collection": collection.key,
        "count": len(records),
        "first": record_event(request, collection, first) | {"isBare": _is_bare(records[first])},
    }


def _is_bare(record: Record | BadRecord) -> bool:
    """Whether it is only a position, with no title, claim or moves that an audit could judge."""
    if isinstance(record, BadRecord):
        return record.stored is not None and _is_bare(record.stored)
    has_moves = record.root.children or record.bad_move
    return not (record.title or record.tags or record.mate or has_moves)
