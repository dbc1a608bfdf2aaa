"""One puzzle and one game, as other programs save them."""

import io
import json
import zipfile

from tests.formats.builders import FEN, LINE

GAME = ["h2e2", "h9g7", "h0g2"]
RANKS = FEN.split()[0]
ROWS = [["Puzzle ID", "FEN", "Theme", "Solution"], ["7", FEN, "horse, chariot", " ".join(LINE)]]
CSV = f"id,fen,score,first_turn,pv\n7,{FEN} - - 0 1,#+2,RED,\"['h7f8', 'e10d10', 'i9d9']\"\n"
PFC = (
    f'<?xml version="1.0"?>\n<n version="2" win="1-0" title="A &amp; B" m="{FEN}" c="1 < 2 & 3">\n'
    '<n m="i8i9" c="slow" /><n m="h6f7" c="" default="true"><n m="e9d9"><n m="i8d8"/></n></n></n>'
)
DHJ = (
    "[DHJHtmlXQ]\n[DHJHtmlXQ_10]马后炮[/DHJHtmlXQ_10]\n[DHJHtmlXQ_31]"
    "****ka***********R****************N*****************************************A****crBAK****"
    "[/DHJHtmlXQ_31]\n[DHJHtmlXQ_32]0[/DHJHtmlXQ_32]\n[DHJHtmlXQ_34]765749398838[/DHJHtmlXQ_34]\n"
    "[comment_3]绝杀[/comment_3]\n[/DHJHtmlXQ]\n"
)
CHE = "1 3 26 32 1 2 1 2 4 0 1 0 5 32 0 9 1 7 2 0 2 0 22 32 1 0 1 2 2 0 3 0 "
LINK = f"https://example.org/9/#/{RANKS}%20w%20moves%20{''.join(LINE)}\n"
ANNOFEN = "v1 4ka3/8R/5<bm>3/7[<pm>N<a-2+1>]1/9/9/9/9/4A4/crBAK[<bg><bb>]3\n"
STEPS = [(3, 7, 2, 5), (0, 4, 0, 3), (1, 8, 1, 3)]
APP = json.dumps(
    {
        "puzzles": [
            {
                "name": {"vi": "Bài 1"},
                "initialFen": FEN,
                "movesToMate": 2,
                "solution": [
                    {"fromRow": row, "fromCol": col, "toRow": to_row, "toCol": to_col}
                    for row, col, to_row, to_col in STEPS
                ],
            }
        ]
    },
    indent=1,
)
VIETNAMESE = f'[FEN "{FEN}"]\n\n1. Mã 2 tấn 4 Tg5-4 2. X1-6 1-0\n'


def mxq(codec="gbk"):
    texts = ["弈天", "2020-01-01", "甲-和-乙", "1500", "1600", *[""] * 5, "和棋", ""]
    fields = [text.encode(codec) for text in [*texts, "7C-4C", "7J-6H", "7A-6C", "Ends"]]
    return b"".join(bytes([len(field)]) + field for field in fields)


def xlsx(*sheets):
    from openpyxl import Workbook

    book, stream = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


def with_part(workbook, name, change):
    """The workbook, with `change` applied to the bytes of one part."""
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as old,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return stream.getvalue()
