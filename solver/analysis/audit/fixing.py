"""A record with what its audit proved put into it."""

from solver.analysis.audit.puzzle import ends_in_mate
from solver.formats import MoveNode, Record
from solver.proof import Mode
from solver.reports.entries import Entry, Verdict
from solver.rules import Colour, Move
from solver.rules.lines import positions_along


def correct(record: Record, entry: Entry) -> bool:
    """Give `record` its proved length, mode and solution. False if the shortest is not known.

    A printed solution that is right stays. Any other becomes a variation, with its comments.
    """
    if not entry["shortest"] or not entry["line"]:
        return False
    printed = record.main_line()
    record.mate, record.mode, record.bad_move = entry["mate"], Mode(entry["mode"]), None
    stands = entry["verdict"] in (Verdict.SOUND, Verdict.COOKED)
    if not (stands and ends_in_mate(list(positions_along(record.position, printed)))):
        _make_main_line(record.root, entry["line"], entry["printed"])
    if entry["claims_draw"]:
        tag = next((name for name in record.tags if name.lower() == "result"), "Result")
        record.tags[tag] = "1-0" if record.position.side is Colour.RED else "0-1"
    return True


def add_note(node: MoveNode, note: str) -> None:
    if note not in node.comment:
        node.comment = f"{node.comment}\n{note}".lstrip("\n")


def _make_main_line(node: MoveNode, line: list[str], printed: list[str]) -> None:
    fork = next((at for at, move in enumerate(printed[: len(line)]) if move != line[at]), None)
    for at, move in enumerate(map(Move.of, line)):
        if at == fork:
            add_note(node.children[0], "As printed.")
        child = next((child for child in node.children if child.move == move), MoveNode(move))
        node.children = [child, *(other for other in node.children if other is not child)]
        node = child
