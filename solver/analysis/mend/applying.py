"""A record with a mend applied, and with all else that it had."""

import copy

from solver.analysis.audit.claiming import OWN_COMMENT
from solver.analysis.audit.puzzle import Puzzle
from solver.analysis.mend.results import Mend
from solver.formats import MoveNode, Record
from solver.formats.common.draft import Stored
from solver.formats.common.replay import as_text
from solver.formats.record import MovesRole
from solver.notation import Notation, write_move
from solver.rules import Position
from solver.text import Language, Message, localised, say

#: How xq's own comments begin where they hold or mark the author's moves.
_ON_THE_AUTHORS_MOVES = (
    Message("As printed."),
    Message("The main line before the mend."),
    Message("Printed, but not playable: {moves}", moves=""),
    Message("Playable only before the mend: {moves}", moves=""),
)


def mended_record(record: Record, mend: Mend, notation: Notation = Notation.ICCS) -> Record:
    """A copy with the mend's diagram, and its solution as the main line.

    The author's lines stay as far as they are legal, and the rest of them as text in a comment. A
    length is stated only if the record stated one.
    """
    mended = copy.deepcopy(record)
    mended.position, mended.warnings = mend.position, mend.position.warnings()
    mended.bad_move, mended.bad_variations, mended.role = None, [], MovesRole.LINE
    drop_findings(mended.root)
    printed = record.main_line()
    if unplayed := record.unplayed():
        end = mended.root
        for _ in printed:
            end = end.children[0]
        _note(end, say("Printed, but not playable: {moves}", moves=" ".join(unplayed)))
    _cut_illegal_lines(mended.root, record.position, mend.position, notation)

    node = mended.root
    for ply, move in enumerate(mend.line):
        leaves_here = list(mend.line[:ply]) == printed[:ply] and printed[ply : ply + 1] != [move]
        for other in node.children:
            if leaves_here and [other.move] == printed[ply : ply + 1]:
                _note(other, say("The main line before the mend."))
        child = next((each for each in node.children if each.move == move), MoveNode(move))
        node.children = [child, *(each for each in node.children if each is not child)]
        node = child

    mended.mate = record.mate and mend.mate
    if Puzzle.of(mended).mode is not mend.mode:
        mended.mode = mend.mode  # Or it would be read as another puzzle than the one proved sound.
    return mended


def drop_findings(root: MoveNode) -> None:
    """What `xq check --fix` has written about the old diagram is not true of the new one."""
    own = f"{OWN_COMMENT}: "
    kept = tuple(
        own + localised(start, each) for start in _ON_THE_AUTHORS_MOVES for each in Language
    )
    for node in root.walk():
        lines = node.comment.split("\n")
        node.comment = "\n".join(
            line for line in lines if line.startswith(kept) or not line.startswith(own)
        )


def _cut_illegal_lines(root: MoveNode, old: Position, new: Position, notation: Notation) -> None:
    pending = [(root, old, new)]
    while pending:
        node, old, new = pending.pop()
        children, node.children = node.children, []
        for child in children:
            assert child.move is not None
            # The same two points with another piece on them are not the author's move.
            origin = child.move.origin.offset
            if new.is_legal(child.move) and new.points[origin] == old.points[origin]:
                node.children.append(child)
                after = old.play_unchecked(child.move), new.play_unchecked(child.move)
                pending.append((child, *after))
            else:
                moves = as_text(_spelt(child, old, notation))
                _note(node, say("Playable only before the mend: {moves}", moves=moves))


def _spelt(first: MoveNode, position: Position, notation: Notation) -> Stored:
    """The tree from `first` on, with its moves written out."""
    top = Stored("", 0)
    pending = [(first, position, top)]
    while pending:
        node, before, spelt = pending.pop()
        assert node.move is not None
        spelt.move = write_move(before, node.move, notation)
        spelt.comment, spelt.marks = node.comment, node.marks
        spelt.children = [Stored("", 0) for _ in node.children]
        after = before.play_unchecked(node.move)
        pending += [(a, after, b) for a, b in zip(node.children, spelt.children, strict=True)]
    return top


def _note(node: MoveNode, text: str) -> None:
    """An audit reads no claim, and no mark of a mistake, in a line that begins so."""
    node.comment = "\n".join(filter(None, [node.comment, f"{OWN_COMMENT}: {text}"]))
