"""An audit as one page that needs nothing else: a chart, a table, and diagrams of the flaws."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path
from typing import BinaryIO

from solver.formats import Notation
from solver.render.audit.findings import VERDICTS, Entry, evidence, is_flawed
from solver.render.audit.summary import Tally
from solver.render.svg import board as board_svg
from solver.rules import Move, Position
from solver.rules.pieces import PIECES
from solver.text.safe import one_line

#: How the file starts.
OPENING = b"<!doctype html>\n<!-- xq check -->"
_COLUMNS = ("File", "No.", "Title", "Verdict", "Claim", "Mate", "Findings")


def write_html(
    entries: Iterable[Entry], tally: Tally, stream: BinaryIO, notation: Notation
) -> None:
    stream.writelines(f"{part}\n".encode() for part in _page(entries, tally, notation))


def _page(entries: Iterable[Entry], tally: Tally, notation: Notation) -> Iterator[str]:
    style, script = (
        Path(__file__).with_name(f"audit.{kind}").read_text("utf-8") for kind in ("css", "js")
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    yield OPENING.decode()
    yield f"""<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Puzzle audit: {tally.extent()}</title><style>{style}</style></head><body>
<header><h1>Puzzle audit</h1><p>{tally.extent()}. {tally.remarks()}</p></header>"""
    yield _board_parts(notation)
    yield from _chart(tally)
    yield from _by_file(tally)
    yield _filters(tally)
    headings = "".join(f'<th><button type="button">{name}</button></th>' for name in _COLUMNS)
    yield f'<div class="wide"><table id="records"><thead><tr>{headings}</tr></thead><tbody>'
    yield from (_row(entry, notation) for entry in entries)
    yield f"</tbody></table></div><script>{script}</script></body></html>"


def _text(value: object) -> str:
    return "" if value is None else escape(one_line(str(value)))


def _chart(tally: Tally) -> Iterator[str]:
    most = max(tally.verdicts.values(), default=1)
    yield '<section id="chart" aria-label="Records by verdict">'
    for verdict in tally.present():
        count = tally.verdicts[verdict]
        yield (
            f'<button type="button" class="{verdict}" value="{verdict}"><b>{verdict}</b>'
            f'<span class="count">{count:,}</span><svg height="18" aria-hidden="true">'
            f'<rect height="18" rx="3" width="{max(100 * count / most, 0.5):.1f}%"/></svg>'
            f"<small>{VERDICTS[verdict][1]}</small></button>"
        )
    yield "</section>"


def _by_file(tally: Tally) -> Iterator[str]:
    verdicts = tally.present()
    yield '<details><summary>Totals by file</summary><div class="wide"><table id="files">'
    yield f"<thead><tr><th>File</th>{''.join(f'<th>{v}</th>' for v in verdicts)}</tr></thead>"
    for source, counts in tally.files.items():
        cells = "".join(f"<td>{counts[verdict] or ''}</td>" for verdict in verdicts)
        yield f"<tr><td>{_text(source)}</td>{cells}</tr>"
    yield "</table></div></details>"


def _filters(tally: Tally) -> str:
    choices = "".join(f"<option>{verdict}</option>" for verdict in tally.present())
    return (
        '<div id="filters"><label>Show <select id="verdict"><option value="">all records</option>'
        f'<option value="flawed">all flawed</option>{choices}</select></label>'
        '<label>Find <input id="search" type="search" placeholder="title, file, pattern, dual">'
        '</label><output id="shown" aria-live="polite"></output></div>'
    )


def _row(entry: Entry, notation: Notation) -> str:
    verdict, flawed = entry["verdict"], is_flawed(entry)
    mate = entry["mate"] if entry["shortest"] or not entry["mate"] else f"≤ {entry['mate']}"
    findings = "".join(f"<p>{escape(line)}</p>" for line in evidence(entry, notation))
    diagram = _diagram(entry) if flawed and entry["fen"] else ""
    cells = (
        _text(entry["source"]),
        _text(entry["record"]),
        _text(entry["title"]),
        f'<span class="badge {verdict}">{verdict}</span>',
        _text(entry["claim"]),
        _text(mate),
        f'<div class="findings"><div>{findings}</div>{diagram}</div>',
    )
    kinds = f"{verdict} flawed" if flawed else verdict
    return f'<tr data-kinds="{kinds}">{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'


def _board_parts(notation: Notation) -> str:
    """The board and the pieces, drawn once for all the diagrams."""
    look = board_svg.WOOD
    discs = "".join(
        f'<g id="p{ord(letter)}">{board_svg.disc(look, piece, True)}</g>'
        for letter, piece in PIECES.items()
    )
    return (
        '<svg class="parts" aria-hidden="true"><defs><g id="board">'
        f'<rect width="{board_svg.WIDTH}" height="{board_svg.HEIGHT}" rx="12" '
        f'fill="{look.ground}"/>{board_svg.grid(look)}{board_svg.labels(look, notation, False)}'
        f'</g>{discs}<marker id="tip" viewBox="0 0 4 4" refX="3" refY="2" markerWidth="3" '
        'markerHeight="3" orient="auto"><path d="M0 0L4 2L0 4Z"/></marker></defs></svg>'
    )


def _diagram(entry: Entry) -> str:
    """The position, with an arrow for each key."""
    position = Position.from_fen(entry["fen"])
    parts = ['<use href="#board"/>']
    for square, piece in position.pieces().items():
        x, y = board_svg.centre(square)
        parts.append(f'<use href="#p{ord(piece.letter)}" x="{x}" y="{y}"/>')
    for origin, target in map(Move.of, entry["keys"]):
        ends = (*board_svg.centre(origin), *board_svg.centre(target))
        parts.append('<path class="key" d="M{} {}L{} {}"/>'.format(*ends))
    return (
        f'<svg class="diagram" viewBox="0 0 {board_svg.WIDTH} {board_svg.HEIGHT}" role="img" '
        f'aria-label="{position.fen()}">{"".join(parts)}</svg>'
    )
