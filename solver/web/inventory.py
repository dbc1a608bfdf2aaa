"""All the collections of a user: each is kept on disk, and the latest are in memory too."""

import re
import threading
from contextlib import suppress
from functools import partial

from solver.formats import BadRecord, Record
from solver.rules import InputError
from solver.text import Message
from solver.web import settings
from solver.web.collection import Collection
from solver.web.keeping import KEY, WorkFolder, folders_in
from solver.web.settings import MB, Settings
from solver.web.sources import Sources, work_path
from solver.web.store import Store, size_of

#: What a short record's audit takes, which an upload must leave room for.
_ENTRY_BYTES = 3_000
_FORGOTTEN = Message(
    "xq no longer has that file. Open it again to see its records.", code="forgotten"
)


class Inventory:
    """A collection is known by the digest of its sources, so the same file finds the same work."""

    def __init__(self, given: Settings) -> None:
        self._path, self._settings = work_path(), given
        self._open: Store[Collection] = Store(settings.OPEN_BYTES)
        # One collection is read at a time, or several could pass the limit together.
        self._reading = threading.RLock()
        #: That of the command line. It has no limit, and stays in memory.
        self.given: Collection | None = None
        if given.sources:
            self.given = self._read(given.sources, is_limited=False)
            self.keep(self.given)

    def read_upload(self, sources: Sources) -> Collection:
        """Nothing is written until `keep`. Raises `InputError` if it is too large."""
        with self._reading:
            return self._open.get(sources.digest()) or self._read(sources, is_limited=True)

    def keep(self, collection: Collection) -> None:
        """Put it on disk, with the work on its last version if it is new."""
        with self._reading:
            earlier = None if collection.folder.is_written() else self._last_version(collection)
            collection.keep()
            if earlier:
                collection.keep(partial(collection.take_over, earlier))
            self._use(collection)

    def get(self, key: str) -> Collection:
        """Raises `InputError` if there is no such collection, or it cannot be read."""
        if self.given and key == self.given.key:
            return self._use(self.given)
        if collection := self._open.get(key):
            return self._use(collection)
        with self._reading:
            return self._use(self._open.get(key) or self._load(self.folder(key)))

    def folders(self) -> list[WorkFolder]:
        return folders_in(self._path)

    def discard(self, key: str) -> None:
        self.folder(key).discard()
        self._open.forget(key)
        if self.given and key == self.given.key:
            for entries in self.given.entries.values():
                entries.clear()
            self.given.notices.clear()

    def folder(self, key: str) -> WorkFolder:
        if not re.fullmatch(KEY, key):
            raise InputError(_FORGOTTEN)
        return WorkFolder(self._path / key)

    def _use(self, collection: Collection) -> Collection:
        collection.refresh()
        if collection is not self.given:
            self._open.add(collection, collection.size, collection.key)
        return collection

    def _load(self, folder: WorkFolder) -> Collection:
        if not folder.is_written():
            raise InputError(_FORGOTTEN)
        # No limit: what was once let in may have mends, and must open again.
        return self._read(folder.sources(), is_limited=False)

    def _read(self, sources: Sources, *, is_limited: bool) -> Collection:
        records: list[Record | BadRecord] = []
        size = sources.size()
        for record in sources.records():
            records.append(record)
            size += size_of(record)
            if is_limited and size + len(records) * _ENTRY_BYTES > settings.OPEN_BYTES:
                raise InputError(
                    Message(
                        "{name} would take more than the {most} MB of memory that the page has "
                        "for open files. Run: xq serve FILE",
                        code="too-large",
                        name=sources.name,
                        most=settings.OPEN_BYTES // MB,
                    )
                )
            self._open.make_room(size if is_limited else 0)
        if not records:
            raise InputError(
                Message(
                    "{name}: there is no record {number}",
                    code="no-such-record",
                    name=sources.name,
                    number=sources.number,
                )
            )
        return Collection(sources, records, size, self.folder(sources.digest()), self._settings)

    def _last_version(self, collection: Collection) -> Collection | None:
        origin = collection.sources.origin
        for folder in self.folders() if origin else ():
            with suppress(InputError):
                if (
                    folder.path.name != collection.key
                    and folder.has_work()
                    and folder.about()["origin"] == origin
                ):
                    earlier = self._load(folder)
                    earlier.refresh()
                    return earlier
        return None
