"""The findings of an audit in words. An entry is the JSON object of one record."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from solver.formats import Notation, write_line, write_move
from solver.rules import Colour, Move, Position
from solver.rules.lines import position_after
from solver.text.phrasing import listed, numbered_turns
from solver.text.safe import one_line

Entry: TypeAlias = Mapping[str, Any]

#: The verdicts in the order of reports, each with its colour on a terminal and its meaning.
VERDICTS = {
    "sound": (32, "the length is right, and there is one key"),
    "cooked": (35, "more than one key"),
    "bad-line": (31, "the printed solution has an illegal move, or misses the mate"),
    "shorter": (31, "there is a shorter mate than claimed"),
    "refuted": (31, "there is no mate within the claimed length"),
    "invalid": (31, "the record cannot be read, or its position is illegal"),
    "undecided": (33, "nothing is proved either way"),
    "skipped": (2, "not a puzzle"),
}
_DUALS_SHOWN = 4


def is_flawed(entry: Entry) -> bool:
    """Whether something is proved wrong with the record, whatever its verdict."""
    clean = entry["verdict"] in ("sound", "undecided", "skipped")
    return not clean or bool(entry["faults"]) or is_false_draw(entry)


def is_false_draw(entry: Entry) -> bool:
    return bool(entry["claims_draw"] and entry["mate"])


def has_remarks(entry: Entry) -> bool:
    remarks = entry["duals"] or entry["duplicate_of"] or entry["warnings"]
    return bool(remarks) or entry["verdict"] == "undecided"


def place_of(entry: Entry) -> str:
    return f"{one_line(entry['source'])} #{entry['record']}"


def painted(verdict: str, text: str, colour: bool) -> str:
    return f"\x1b[1;{VERDICTS[verdict][0]}m{text}\x1b[0m" if colour else text


def entry_text(entry: Entry, notation: Notation, colour: bool) -> str:
    """A heading, and under it the finding and its evidence."""
    verdict = painted(entry["verdict"], entry["verdict"].ljust(9), colour)
    lines = [f"{verdict}  {place_of(entry)}  {one_line(entry['title'])}".rstrip()]
    lines += [" " * 11 + line for line in evidence(entry, notation)]
    return "\n".join(lines) + "\n"


def evidence(entry: Entry, notation: Notation) -> list[str]:
    """The finding first, then what backs it, and last the remarks that leave the verdict alone."""
    if entry["verdict"] == "invalid":
        return [one_line(entry["error"])]
    if entry["verdict"] == "skipped":
        return [f"Not a puzzle: {entry['reason']}."]
    telling = _Telling(entry, notation)
    return [one_line(line) for line in (*telling.findings(), *telling.lines(), *telling.remarks())]


def numbered(position: Position, moves: Sequence[str], notation: Notation) -> str:
    """A line in ICCS, written out with a number before each of the first side's moves."""
    return "  ".join(numbered_turns(write_line(position, map(Move.of, moves), notation)))


def keys_of(entry: Entry, notation: Notation) -> list[str]:
    position = Position.from_fen(entry["fen"])
    return [write_move(position, Move.of(key), notation) for key in entry["keys"]]


class _Telling:
    def __init__(self, entry: Entry, notation: Notation) -> None:
        self._entry, self._notation = entry, notation
        self._position = Position.from_fen(entry["fen"])
        side: Colour = self._position.side
        self._attacker, self._defender = side.title(), side.opponent.title()
        self._how = " by checks" if entry["mode"] == "checks" else ""

    def findings(self) -> Iterator[str]:
        entry, verdict = self._entry, self._entry["verdict"]
        claim, keys = entry["claim"], keys_of(entry, self._notation)
        faults = [self._fault(fault) for fault in entry["faults"]]
        if is_false_draw(entry):
            yield f"Given as a draw, but it is a forced mate: {self._known()}."
        if verdict == "shorter":
            yield f"Claimed as mate in {claim}, but {self._known()}."
        elif verdict == "refuted" and entry["mate"]:
            yield f"There is no mate{self._how} within the {claim} claimed: {self._known()}."
        elif verdict == "refuted":
            yield f"Claimed as mate in {claim}, but {self._known()}."
        elif verdict == "bad-line":
            yield faults.pop(0)
        elif verdict == "cooked":
            least = "" if entry["all_keys"] else "at least "
            yield f"{self._known()} with {least}{len(keys)} keys: {listed(keys)}."
        elif verdict == "sound":
            yield f"{self._known()}, and {keys[0]} is the only key."
        else:
            yield self._undecided()
        yield from faults
        if verdict == "bad-line" and not is_false_draw(entry):
            yield f"From the diagram, {self._known()}."
        if verdict != "cooked" and len(keys) > 1 and entry["shortest"]:
            yield f"The mate in {entry['mate']} has more than one key: {listed(keys)}."

    def lines(self) -> Iterator[str]:
        entry = self._entry
        printed, proved = entry["printed"], entry["line"]
        if proved:
            label = "Solution:" if printed == proved else "Proved:  "
            yield f"{label} {numbered(self._position, proved, self._notation)}"
        if printed and printed != proved and (proved or is_flawed(entry)):
            yield f"Printed:  {numbered(self._position, printed, self._notation)}"
        if is_flawed(entry):
            yield f"Position: {entry['fen']}"

    def remarks(self) -> Iterator[str]:
        entry = self._entry
        for dual in entry["duals"][:_DUALS_SHOWN]:
            line, ply = entry[entry["duals_in"]], dual["ply"]
            others = listed([self._move(line, ply, move) for move in dual["others"]], " or ")
            which = "printed" if entry["duals_in"] == "printed" else "proved"
            where = "" if entry["printed"] in ([], entry["line"]) else f" of the {which} line"
            played = self._move(line, ply, dual["move"])
            yield f"Dual at move {(ply + 1) // 2}{where}: {others} as well as {played}."
        if later := [str((dual["ply"] + 1) // 2) for dual in entry["duals"][_DUALS_SHOWN:]]:
            yield f"More duals at move{'s' * (len(later) > 1)} {listed(later)}."
        if first := entry["duplicate_of"]:
            changes = ", mirrored" * first["mirrored"]
            changes += ", with the colours swapped" * first["colour_swapped"]
            yield f"Duplicate of {place_of(first)}{changes}."
        if entry["patterns"]:
            yield f"Patterns: {', '.join(entry['patterns'])}"
        told = tuple(fault["reason"] for fault in entry["faults"] if fault["kind"] == "illegal")
        yield from (f"Warning: {text}" for text in entry["warnings"] if not text.endswith(told))

    def _known(self) -> str:
        """The proved bounds, as a clause."""
        entry, who, how = self._entry, self._attacker, self._how
        mate, none_within = entry["mate"], entry["no_mate_within"]
        if mate and entry["shortest"]:
            return f"{who} mates{how} in {mate}"
        if mate:
            fewest = f", and in no fewer than {none_within + 1}" if none_within else ""
            return f"{who} mates{how} in at most {mate}{fewest}"
        if not self._position.has_legal_move():
            return f"{who} is to move and has already lost"
        if entry["no_mate_at_all"]:
            return f"{who} has no mate{how} of any length"
        if none_within:
            return f"{who} has no mate{how} within {none_within}"
        return "no length is found or ruled out"

    def _undecided(self) -> str:
        entry = self._entry
        if "error" in entry:
            return f"Not checked: {entry['error']}. Run the command again to retry it."
        claim = f"Claimed as mate in {entry['claim']}" if entry["claim"] else "No length is claimed"
        if entry["claims_draw"]:
            claim = "Given as a draw" + ", which a mate search cannot prove" * (not entry["mate"])
        if entry["finished"]:
            return f"{claim}, and {self._known()}."
        if entry["shortest"]:
            rest = "the printed line is" if entry["all_keys"] else "other keys are"
            return f"{claim}. {self._known()}; the budget ran out before {rest} looked into."
        return f"{claim}. When the budget ran out: {self._known()}."

    def _fault(self, fault: Mapping[str, Any]) -> str:
        printed, ply = self._entry["printed"], fault["ply"]
        where = f"move {(ply + 1) // 2} (ply {ply})"
        if fault["kind"] == "illegal":
            who = self._attacker if ply % 2 else self._defender
            named = "" if fault["move"] in fault["reason"] else f", {fault['move']},"
            return f"{who}'s {where}{named} cannot be played: {fault['reason']}."
        move = self._move(printed, ply, fault["move"])
        if fault["kind"] == "quiet":
            return f"The printed {where}, {move}, is no check, and every move has to be."
        refuted = self._entry["verdict"] == "refuted"
        length = self._entry["claim" if refuted else "mate"]
        if fault["defence"] is None:
            return f"The printed {where}, {move}, misses the mate in {length}."
        defence = self._move(printed, ply + 1, fault["defence"])
        if fault["kind"] == "weak-defence":
            weak = self._move(printed, ply + 1, printed[ply])
            return (
                f"After {where}, {move}, {self._defender} need not play the printed {weak}: "
                f"{defence} holds out past move {length}."
            )
        return (
            f"The printed {where}, {move}, misses the mate in {length}: "
            f"{self._defender} answers {defence}."
        )

    def _move(self, line: Sequence[str], ply: int, move: str) -> str:
        """`move`, as played at `ply` in place of the move of `line`."""
        position = position_after(self._position, line[: ply - 1])
        return write_move(position, Move.of(move), self._notation)
