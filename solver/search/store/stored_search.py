"""One state's dealings with the store: what it has merged from there, and what it has saved."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from solver.rules import InputError
from solver.search.meter import Meter
from solver.search.store.database import (
    MOST_PIECE_BYTES,
    BusyError,
    Database,
    Piece,
    Search,
    StoreError,
)
from solver.search.store.room import trim
from solver.search.store.state import Lender, State
from solver.tables import cache, open_tablebase
from solver.tables.folder import Folder
from solver.text import Message

_MOST_SEARCHES_MERGED = 4
_MERGED_BYTES_PER_SECOND = 50 << 20
#: A snapshot replaces the pieces once they have grown to twice the last one, and this much more.
_SLACK_BYTES = 4 << 20
#: After a failure, this process leaves the store alone for so many times as long as that took.
_REST_FACTOR = 10
_resting_until: dict[Path, float] = {}
_told: set[str] = set()


class StoredSearch:
    """No failure of the store gets out of it. Each becomes a notice, and the search goes on."""

    def __init__(self, memory_mb: int, tables: bool) -> None:
        self._folder = open_tablebase().folder
        self._database = Database(self._folder.path)
        self._memory_mb, self._reads_tables = memory_mb, tables
        #: The boards under which it is to be found, and those that the store has of them.
        self.boards: set[str] = set()
        self._stored_boards: set[str] = set()
        self.is_resumed = False
        # How many pieces of each search the state holds, and the kinds of those that are done.
        self._merged: dict[int, int] = {}
        self._finished: dict[int, str] = {}
        self._tables: set[str] = set()
        # The search that changes can be appended to, since it holds all that they rest on.
        self._own: int | None = None
        self._size = self._size_of_snapshot = 0
        self._may_load = self._may_save = True
        self._has_saved = False

    def load(self, state: State, boards: Sequence[str], meter: Meter) -> bool:
        """Merge what there is time for. False if the store did not answer."""
        if not (self._may_load and self._database.path.exists()):
            return True
        with self._trying() as limit:
            if not limit:
                return False
            try:
                self._load(state, boards, meter)
            except ValueError:
                state.clear()
                self.forget(is_false=True)
            except MemoryError:
                state.clear()
                self.forget(is_false=False)
                self._note(
                    Message("an earlier search needs more --memory to go on", code="store-memory")
                )
            return True
        return False

    def save(self, state: State) -> None:
        with self._trying() as limit:
            if limit and self._may_save:
                self._save(state, min(limit // 2, MOST_PIECE_BYTES))
                trim(self._folder, limit)

    def forget(self, *, is_false: bool) -> None:
        """Say that the state was cleared. It loads nothing more, and what was false is removed."""
        if is_false:
            self._note(
                Message(
                    "a search in the store {path} failed the check, and is done again",
                    code="store-false",
                    path=self._database.path,
                )
            )
            with suppress(StoreError):
                self._database.remove(*self._merged)
        self._merged, self._finished, self._tables = {}, {}, set()
        self._own, self.is_resumed, self._may_load = None, False, False

    def _load(self, state: State, boards: Sequence[str], meter: Meter) -> None:
        own = Lender(state.kind, state.merge)
        for search in self._database.find(own.kind, boards, _MOST_SEARCHES_MERGED):
            is_whole = search.id not in self._finished and self._merge(own, search, meter)
            if is_whole and self._merged.keys() == {search.id} and not self._has_saved:
                self._own, self._size = search.id, search.size
        # Nothing that is saved later rests on a loan, since a mate can always be found again.
        appends = self._own, self._size_of_snapshot
        for lender in state.lenders():
            for search in self._database.find(lender.kind, boards, 1):
                self._merge(lender, search, meter)
        self._own, self._size_of_snapshot = appends

    def _merge(self, lender: Lender, search: Search, meter: Meter) -> bool:
        """True if the state now holds all of the search."""
        reads_tables = self._reads_tables and lender.with_tables
        at_hand = files_in(self._folder) if reads_tables else set()
        for number in range(self._merged.get(search.id, 0), search.pieces):
            most_bytes = -1 if meter.is_late() else meter.seconds_left * _MERGED_BYTES_PER_SECOND
            piece = self._database.piece(lender.kind, search.id, number, most_bytes)
            if piece is None:
                return False
            if not piece.tables <= at_hand:
                # Its proofs could not be written out. If the table has gone, so may the search.
                if reads_tables:
                    self._finished[search.id] = lender.kind
                return False
            self._merged[search.id], self._own, self.is_resumed = number + 1, None, True
            self._tables |= piece.tables
            self._folder.note_read(piece.tables)
            if not number:
                self._size_of_snapshot = len(piece.data)
            lender.merge(piece.data)
        self._finished[search.id] = lender.kind
        return True

    def _save(self, state: State, most_bytes: int) -> None:
        # If this is cut short, the changes are lost, and the next save has to be a snapshot.
        own, self._own, self._has_saved = self._own, None, True
        database, kind, memory_mb = self._database, state.kind, self._memory_mb
        is_short = self._size < 2 * self._size_of_snapshot + _SLACK_BYTES
        if own is not None and is_short and (changes := state.changes()) is not None:
            piece = self._piece(state, changes)
            self._size += len(piece.data)
            boards = self.boards - self._stored_boards
            is_news = bool(piece.data or boards)
            if not is_news or (
                self._size <= most_bytes and database.append(kind, piece, boards, memory_mb, own)
            ):
                self._own, self._stored_boards = own, set(self.boards)
                return
        piece = self._piece(state, state.snapshot())
        if len(piece.data) > most_bytes:
            self._may_save = False
            self._note(
                Message(
                    "a search has outgrown the store, and is no longer saved: raise XQ_CACHE_MB",
                    code="store-full",
                )
            )
        elif piece.data:
            old = [search for search, its_kind in self._finished.items() if its_kind == kind]
            own = database.add(kind, piece, self.boards, memory_mb, old)
            self._own, self._merged[own] = own, 1
            self._finished[own] = kind
            self._size = self._size_of_snapshot = len(piece.data)

    def _piece(self, state: State, data: bytes) -> Piece:
        if self._reads_tables and state.may_read_tables:
            self._tables |= tables_read(self._folder)
        return Piece(data, frozenset(self._tables))

    @contextmanager
    def _trying(self) -> Iterator[int]:
        """The bytes that the store may take. 0 says to leave it alone."""
        path, limit, started = self._database.path, 0, time.monotonic()
        try:
            if started >= _resting_until.get(path, -math.inf):
                limit = cache.limit_bytes()
        except InputError as error:
            self._note(error.args[0])
        try:
            yield limit
        except StoreError as error:
            _resting_until[path] = started + _REST_FACTOR * (time.monotonic() - started)
            if not isinstance(error, BusyError):
                self._note(error.args[0])

    def _note(self, notice: Message) -> None:
        """Once in each process, or every record of a collection would have it."""
        if notice not in _told:
            _told.add(notice)
            self._folder.note(notice)


def files_in(folder: Folder) -> set[str]:
    with suppress(OSError):
        return {path.name for path in folder.path.iterdir()}
    return set()


def tables_read(folder: Folder) -> set[str]:
    """The files on which a search of this process may rest, as far as they are still there."""
    return folder.files_read.copy().keys() & files_in(folder)
