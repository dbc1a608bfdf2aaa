"""Probing the bitbases of one folder."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from solver.rules import Colour
from solver.rules.goals import Goal, Question
from solver.rules.material import Material
from solver.tables.bitbases.files import BitbaseFile
from solver.tables.bitbases.index import KEYS_PER_BLOCK, Place, keys_of, words_in
from solver.tables.bitbases.scope import Scope, for_claimant, men_on, mirror_offset
from solver.tables.folder import SUFFIX
from solver.tables.parts import Bitbase, stored_under
from solver.tables.tablebase import Tablebase

_BLOCKS_KEPT = 1024
_FILES_KEPT = 1024


class Bitbases:
    """Reads only the blocks that it is asked about, and keeps the latest."""

    def __init__(self, tablebase: Tablebase) -> None:
        self._tablebase = tablebase
        self._names: frozenset[str] | None = None
        self._all: list[Bitbase] = []
        self._opened = lru_cache(_FILES_KEPT)(self._latest)
        # Builds change the folder often, and most files stay as they were.
        self._by_stamp = lru_cache(_FILES_KEPT)(lambda bitbase, _: self.open(bitbase))
        self._holding = lru_cache(_FILES_KEPT)(self._with_room_for)
        self._kept_block = lru_cache(_BLOCKS_KEPT)(self._block_in)
        self._kept_keys = lru_cache(_BLOCKS_KEPT)(self._keys)

    def proves(self, question: Question) -> bool:
        """A side that wins holds too, and what `WINS` proves stands under both sets of rules."""
        goal = question.goal
        goals = dict.fromkeys((goal, Goal.of(goal.rules, to_win=True), Goal.WINS))
        return any(bit for each in goals for _, bit in self.bits(question._replace(goal=each)))

    def refutes(self, question: Question) -> bool:
        """Whether no bitbase could prove it."""
        position, side, goal = question
        contrary = Goal.of(goal.rules, to_win=not goal.to_win)
        return self.proves(Question(position, side.opponent, contrary)) or any(
            file.layout.unrestricted and not bit for file, bit in self.bits(question)
        )

    def bits(self, question: Question) -> Iterator[tuple[BitbaseFile, bool]]:
        """The position's bit in each bitbase of this goal that has it, or its mirror image."""
        self.refresh()
        position = for_claimant(question.position, question.side)
        candidates = self._holding(Material.of(position), question.goal)
        keys = keys_of(position.points) if candidates else None
        if keys is None:
            return
        men = men_on(position.points)
        images = men, [(letter, mirror_offset(at)) for letter, at in men]
        for file in filter(None, map(self.file, candidates)):
            zones = _zones_of(file.scope)
            for mirror in (False,) if file.layout.folded else (False, True):
                if all(zones[letter] >> at & 1 for letter, at in images[mirror]):
                    bit = self.bit(file, keys, position.side, mirror)
                    if bit is not None:
                        yield file, bit

    def open(self, bitbase: Bitbase) -> BitbaseFile:
        folder = self._tablebase.folder
        folder.note_read([bitbase.name + SUFFIX])
        return BitbaseFile(folder.path_of(bitbase), bitbase)

    def file(self, bitbase: Bitbase) -> BitbaseFile | None:
        """None, with a notice, for a bad file."""
        return self._tablebase.unless_bad(
            bitbase, lambda: self._opened(bitbase), self._forget_files
        )

    def block(self, bitbase: Bitbase, number: int) -> bytes | None:
        """None if it is not built; and, with a notice, for a bad file."""
        return self._tablebase.unless_bad(
            bitbase, lambda: self._opened(bitbase).block(number), self._forget_files
        )

    def refresh(self) -> None:
        """Take note of what has changed in the folder."""
        names = self._tablebase.names()
        if names is not self._names:
            stored = map(stored_under, sorted(names))
            self._all = [each for each in stored if isinstance(each, Bitbase)]
            self._opened.cache_clear()
            if names != self._names:
                self._holding.cache_clear()
            self._names = names

    def _latest(self, bitbase: Bitbase) -> BitbaseFile:
        return self._by_stamp(bitbase, self._tablebase.folder.stamp_of(bitbase))

    def _forget_files(self) -> None:
        self._opened.cache_clear()
        self._by_stamp.cache_clear()

    def _block_in(self, file: BitbaseFile, number: int) -> bytes | None:
        """What is kept is kept by the file, so that a new one of the same name is read anew."""
        return self.block(file.bitbase, number)

    def _with_room_for(self, material: Material, goal: Goal) -> list[Bitbase]:
        return [
            bitbase
            for bitbase in self._all
            if bitbase.goal is goal and bitbase.has_room_for(material)
        ]

    def bit(
        self, file: BitbaseFile, keys: list[tuple[int, int]], to_move: Colour, mirror: bool = False
    ) -> bool | None:
        """Of the position with these keys, or of its mirror image. Red is the claimant."""
        if (address := self.address(file, keys, to_move, mirror)) is None:
            return None
        block, bit = self._kept_block(file, address[0]), address[1]
        return bool(block[bit // 8] >> bit % 8 & 1) if block and bit // 8 < len(block) else None

    def address(
        self, file: BitbaseFile, keys: list[tuple[int, int]], to_move: Colour, mirror: bool = False
    ) -> tuple[int, int] | None:
        """The block that has that bit, and its place there."""
        places, mover = [], int(to_move is Colour.BLACK)
        for side, both in enumerate(keys):
            is_image = file.layout.folded and both[1] < both[0]
            number = self._number(file, side, both[mirror or is_image])
            if number is None:
                return None
            places.append(Place(number, is_image))
        return file.layout.bit(mover, places[mover], places[1 - mover])

    def _number(self, file: BitbaseFile, side: int, key: int) -> int | None:
        block = bisect_left(file.layout.last_keys[side], key)
        if block == len(file.layout.last_keys[side]):
            return None
        keys = self._kept_keys(file, file.layout.key_block(side) + block)
        at = bisect_left(keys, key)
        return block * KEYS_PER_BLOCK + at if keys[at : at + 1] == (key,) else None

    def _keys(self, file: BitbaseFile, number: int) -> tuple[int, ...]:
        return words_in(self._block_in(file, number) or b"")


@lru_cache(maxsize=_FILES_KEPT)
def _zones_of(scope: Scope) -> dict[str, int]:
    zones: dict[str, int] = {}
    for man in scope.men:
        zones[man.letter] = zones.get(man.letter, 0) | man.zone
    return zones


@lru_cache(maxsize=8)
def bitbases_of(tablebase: Tablebase) -> Bitbases:
    return Bitbases(tablebase)
