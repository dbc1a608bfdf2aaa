"""One request from a page, as the function that answers it sees it."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from solver.analysis.audit.results import Entry
from solver.analysis.common.variations import MOST_VARIATIONS
from solver.formats import Record
from solver.notation import write_move
from solver.proof import ClaimCertificate
from solver.rules import InputError, Move, Position, Rules
from solver.search import Budget
from solver.text import Message
from solver.web.collection import Collection
from solver.web.inventory import Inventory
from solver.web.memory import MemoryPool
from solver.web.preferences import Preferences
from solver.web.settings import MOST_SECONDS, OFFER_BYTES, PROOF_BYTES, Settings
from solver.web.store import Store

#: One line of an answer. It holds what JSON can, and its sentences are in the page's language.
Event = dict[str, Any]
Field = TypeVar("Field")


class Offers(NamedTuple):
    """What `record` could be changed to."""

    record: Record
    changes: list[Record]


class Shared:
    """What lasts from one request to the next. `is_closing` is true once the server shuts down."""

    def __init__(self, settings: Settings, is_closing: Callable[[], bool]) -> None:
        self.settings, self.is_closing = settings, is_closing
        self.memory = MemoryPool(settings.budget.memory_mb)
        self.inventory = Inventory(settings)
        self.proofs = Store[ClaimCertificate](PROOF_BYTES)
        #: The last that were found for a record, by its collection and place.
        self.offers = Store[Offers](OFFER_BYTES)


@dataclass
class ApiRequest:
    data: bytes
    preferences: Preferences
    shared: Shared
    #: Sends the page an event at once.
    tell: Callable[[Event], None]
    has_left: bool = False
    _percent_told: int = 0

    @cached_property
    def body(self) -> dict[str, object]:
        with suppress(ValueError, RecursionError):
            if isinstance(body := json.loads(self.data), dict):
                return body
        raise malformed("JSON")

    @property
    def rules(self) -> Rules:
        """Those that results follow."""
        return self.preferences.chosen_rules or Rules.WXF

    def is_dropped(self) -> bool:
        """True once nobody waits for the answer."""
        return self.has_left or self.shared.is_closing()

    def tell_progress(self, fraction: float) -> None:
        if (percent := int(100 * fraction)) != self._percent_told:
            self._percent_told = percent
            self.tell({"progress": fraction})

    def get(self, name: str, kind: type[Field]) -> Field:
        return field_of(self.body, name, kind)

    def position(self) -> Position:
        return Position.from_fen(self.get("fen", str))

    def moves(self) -> list[Move]:
        """The moves that were played from the position, or that a search should try first."""
        moves = self.get("moves", list) if "moves" in self.body else []
        return [Move.of(str(move)) for move in moves]

    def variations(self) -> list[list[Move]]:
        """The record's other lines from the position, for a search to try too."""
        lines = self.get("variations", list) if "variations" in self.body else []
        if not all(isinstance(line, list) for line in lines):
            raise malformed("variations")
        return [[Move.of(str(move)) for move in line] for line in lines[:MOST_VARIATIONS]]

    def collection(self) -> Collection:
        return self.shared.inventory.get(self.get("collection", str))

    def entries(self, collection: Collection) -> dict[int, Entry]:
        """What the audit has found under the rules that this page has chosen."""
        return collection.entries[self.preferences.chosen_rules]

    def record(self) -> tuple[Collection, int]:
        """The collection, and the record's place in it."""
        collection, place = self.collection(), self.get("place", int)
        if not 0 <= place < len(collection):
            raise malformed("place")
        return collection, place

    def seconds(self) -> float:
        seconds = self.body.get("seconds")
        if not isinstance(seconds, int | float) or not 0 <= seconds <= MOST_SECONDS:
            raise malformed("seconds")
        return seconds

    @contextmanager
    def budget(self, seconds: float | None = None) -> Iterator[Budget]:
        """A share of the server's memory, for a search that ends when the request is dropped.

        Without `seconds` it has the server's time for one record.
        """
        with self.shared.memory.share(self.is_dropped) as megabytes:
            given = self.shared.settings.budget
            seconds, nodes = given.seconds if seconds is None else seconds, given.nodes
            if nodes and seconds and given.seconds and seconds > given.seconds:
                nodes = int(nodes * seconds / given.seconds)  # More time alone would be no use.
            yield replace(
                given, seconds=seconds, nodes=nodes, memory_mb=megabytes, stop=self.is_dropped
            )

    def written(self, position: Position, move: Move) -> str:
        return write_move(position, move, self.preferences.notation)

    def plies(self, position: Position, line: Iterable[Move]) -> list[Event]:
        """Legal moves that follow each other, as the page plays and shows them."""
        plies = []
        for move in line:
            text = self.written(position, move)
            plies.append({"move": move.iccs, "text": text, "side": position.side})
            position = position.play_unchecked(move)
        return plies


def field_of(fields: object, name: str, kind: type[Field]) -> Field:
    value = fields.get(name) if isinstance(fields, Mapping) else None
    if not isinstance(value, kind):
        raise malformed(name)
    return value


def malformed(name: str) -> InputError:
    return InputError(Message("the request lacks a proper {name}", code="bad-request", name=name))
