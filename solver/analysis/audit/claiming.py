"""Reading what a record claims, as a person would: from its result, title, tags and comment."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from solver.analysis.audit.phrases import Phrase, ending_in, phrases_in, plain, result_without_side
from solver.analysis.audit.results import Place, Statement, Stipulation
from solver.formats import Record
from solver.proof import Mode, Value
from solver.rules import Colour, InputError, Position
from solver.rules.errors import quoted
from solver.text import Message

#: How each comment begins that `--fix` writes. Those are xq's words, and not the book's.
OWN_COMMENT = "xq check"

_RESULT_TAGS = {
    **dict.fromkeys(("1-0", "1:0", "先胜"), Value.WIN),
    **dict.fromkeys(("0-1", "0:1", "先负"), Value.LOSS),
    **dict.fromkeys(
        ("1/2-1/2", "½-½", "1/2", "0.5-0.5", "draw", "和", "和棋", "和局", "先和", "hoa"),
        Value.DRAW,
    ),
}
#: Tags on people, dates and the collection. A library called 连将杀 claims nothing of a record.
_NOT_ABOUT_THE_PUZZLE = (
    *("red", "black", "redteam", "blackteam", "annotator", "author", "date"),
    *("category", "class", "eventtype", "owner", "script", "refer", "url"),
)
_CLAUSE_END = re.compile(r"[,.;!。\n]")
_BEFORE_A_STIPULATION = re.compile(r"(?:如图|本局|结果|结论|着法|result|ket qua)?[\s:(\[【]*")
_OPENING_CLAUSES = 4
#: Result words that only count as the whole of a comment's first line.
_SHORT_COMMENT = 6


def claim_option(text: str) -> list[Phrase]:
    """What `--claim` says: `win`, `draw`, `loss`, or words as in a title. Raises `InputError`."""
    if (word := text.strip().lower()) in tuple(Value):
        return [Phrase(word, Value(word))]
    phrases = list(phrases_in(_composed(text)))
    if not any(phrase.result for phrase in phrases):
        phrases += filter(None, [result_without_side(_composed(text))])
    if not any(phrase.result or phrase.length or phrase.by_checks for phrase in phrases):
        raise InputError(
            Message(
                "--claim {text} states no result: use win, draw or loss for the side to move, "
                "or words such as 红先胜 or 三步杀",
                code="unknown-claim",
                text=quoted(text),
            )
        )
    return phrases


def read_claim(
    record: Record, option: Sequence[Phrase], mode: Mode | None, line_shows: Value | None
) -> tuple[Position, Stipulation]:
    """The diagram and the claim. `line_shows` is the result of the printed line, if it has one.

    The side to move changes only where the file gives none, and the words do.
    """
    said = list(_phrases(record))
    if option:
        said = [(Place.OPTION, phrase) for phrase in option] + _left_by(option, said)
    position = _with_stated_side(record, said)
    has_moves = bool(record.root.children)
    statements = [
        statement
        for place, phrase in said
        for statement in _statements(place, phrase, position.side, has_moves)
    ]
    if mode is Mode.ANY or (mode is None and record.mode is Mode.ANY):
        statements = [statement._replace(by_checks=False) for statement in statements]
    elif mode or record.mode:
        statements.append(Statement(Place.OPTION if mode else Place.MODE, by_checks=True))
    results = {
        (statement.place, statement.outcome) for statement in statements if statement.outcome
    }
    if not results:
        statements += _implied(record, line_shows)
    elif results == {(Place.RESULT, Value.LOSS)} and line_shows is Value.WIN:
        # Over a printed mate, a bare 0-1 for 1-0 is a slip in one field, and no wrong puzzle.
        statements.append(Statement(Place.LINE, outcome=line_shows))
    return position, Stipulation(tuple(statements))


def _phrases(record: Record) -> Iterator[tuple[Place, Phrase]]:
    tags = {name.lower(): _composed(value) for name, value in record.tags.items()}
    if record.mate is not None:
        yield Place.MATE, Phrase(str(record.mate), length=record.mate)
    result = tags.pop("result", "").strip()
    if value := _RESULT_TAGS.get(plain(result).replace(" ", "")):
        yield Place.RESULT, Phrase(result, value, of=Colour.RED)
    else:
        yield from ((Place.RESULT, phrase) for phrase in phrases_in(result))
    yield from ((Place.TITLE, phrase) for phrase in _in_title(record))
    for name, text in tags.items():
        is_about_it = name not in _NOT_ABOUT_THE_PUZZLE and not name.startswith("library")
        if is_about_it and text != record.title:
            yield from ((Place.TAGS, phrase) for phrase in phrases_in(f"{name}: {text}"))
    yield from ((Place.COMMENT, phrase) for phrase in _in_comment(record.root.comment))


def _in_title(record: Record) -> list[Phrase]:
    title = _composed(record.title)
    phrases = list(phrases_in(title))
    if any(phrase.result for phrase in phrases):
        return phrases
    bare, ending = result_without_side(title), ending_in(title, record.position)
    if bare and bare.result is Value.DRAW and not (ending and ending.result is Value.DRAW):
        return [*phrases, bare]
    return [*phrases, ending] if ending else phrases


def _in_comment(comment: str) -> Iterator[Phrase]:
    """Prose discusses other lines and other editions, so a clause must begin with the phrase."""
    lines = books_lines(_composed(comment))
    if not lines:
        return
    opening = "\n".join(lines[:2])
    start = 0
    for place, clause in enumerate(_CLAUSE_END.split(plain(opening))[:_OPENING_CLAUSES]):
        lead = _BEFORE_A_STIPULATION.match(clause)
        words = opening[start + (lead.end() if lead else 0) : start + len(clause)]
        start += len(clause) + 1
        phrases = [phrase for phrase in phrases_in(words) if not phrase.length]
        # After the first clause, a bare 黑胜 is the end of some variation.
        if phrases and words.startswith(phrases[0].text) and (place == 0 or phrases[0].first):
            yield from phrases
    if len(first := lines[0].strip().rstrip("。.")) <= _SHORT_COMMENT:
        bare = result_without_side(first)
        if bare and bare.text == first and bare.result is Value.DRAW:
            yield bare


def _left_by(
    option: Sequence[Phrase], said: list[tuple[Place, Phrase]]
) -> list[tuple[Place, Phrase]]:
    """`--claim` replaces every result. The details of a mate stay if it only says "win"."""
    if any(phrase.length or phrase.result in (Value.DRAW, Value.LOSS) for phrase in option):
        return []
    return [(place, phrase) for place, phrase in said if not phrase.result]


def _with_stated_side(record: Record, said: Sequence[tuple[Place, Phrase]]) -> Position:
    sides = {phrase.first for _, phrase in said if phrase.first}
    side_is_open = bool(record.side_note) and not record.root.children
    if side_is_open and len(sides) == 1:
        turned = record.position.with_side(sides.pop())
        if not turned.defects():
            return turned
    return record.position


def _statements(place: Place, phrase: Phrase, side: Colour, has_moves: bool) -> Iterator[Statement]:
    outcome = Value.WIN if phrase.length else phrase.result
    if outcome and phrase.of is side.opponent:
        outcome = outcome.opposite
    first = phrase.first
    # Programs label every result from Red's side, as 红先胜, 红先和 or 红先负, whoever moves first.
    if first is Colour.RED and phrase.result and (has_moves or place is Place.RESULT):
        first = None
    if first is side.opponent:
        yield Statement(Place.DIAGRAM, side=side)
    yield Statement(place, phrase.text, outcome, phrase.length, phrase.by_checks, first)


def _implied(record: Record, line_shows: Value | None) -> Iterator[Statement]:
    """What a reader takes for the result when no place names the winner."""
    bare = result_without_side(_composed(record.title))
    if bare and bare.result is Value.WIN and line_shows is not Value.LOSS:
        yield Statement(Place.TITLE, bare.text, Value.WIN)
    elif line_shows:
        yield Statement(Place.LINE, outcome=line_shows)


def books_lines(comment: str) -> list[str]:
    """Those that xq did not write."""
    lines = filter(str.strip, comment.splitlines())
    return [line for line in lines if not line.startswith(OWN_COMMENT)]


def _composed(text: str) -> str:
    """Vietnamese accents may be stored apart from their letters."""
    return unicodedata.normalize("NFC", text)
