"""Excel workbooks: each sheet is a table."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, time
from typing import IO, TYPE_CHECKING, BinaryIO
from xml.parsers import expat

from solver.formats import limits
from solver.formats.common import tables
from solver.formats.common.draft import Damage, Draft
from solver.formats.common.places import Unit
from solver.text import Message

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

UNIT = Unit.ROW
#: Excel's own last row. Columns past this one are not read.
_MOST_ROWS, _MOST_COLUMNS = 1 << 20, 256
#: What even an empty row counts for.
_ROW_COST = 32
_TOO_LARGE = Message(
    "the workbook unpacks to more than the limit of {most} MB",
    code="too-large",
    most=limits.WORKBOOK_BYTES // limits.MB,
)


def read(head: bytes, stream: BinaryIO, codec: str) -> Iterator[Draft | Damage]:
    data = head + stream.read(limits.WORKBOOK_BYTES)
    with _as_damage(1):
        _check_size(data)
        from openpyxl import load_workbook  # Slow to import, and not needed to refuse a file.

        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    allowance = _Allowance()
    for sheet in book.worksheets:
        yield from tables.read_rows(_rows(sheet, allowance))


class _Allowance:
    """Cells can share one text, and rows can be implied, so a small file may be a vast one."""

    def __init__(self) -> None:
        self._left = limits.WORKBOOK_BYTES

    def spend(self, size: int, number: int) -> None:
        self._left -= size
        if self._left < 0 or number > _MOST_ROWS:
            raise Damage(number, _TOO_LARGE)


def _check_size(data: bytes) -> None:
    """`zipfile` gives no more of a member than its stated size, so those sizes can be trusted."""
    if len(data) > limits.WORKBOOK_BYTES:
        raise Damage(1, _TOO_LARGE)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise Damage(1, _TOO_LARGE)
        for member in archive.infolist():
            with archive.open(member) as part:
                _refuse_entities(part)


def _refuse_entities(part: IO[bytes]) -> None:
    """XML can only expand through a document type, which stands before its first element."""

    def refuse(*_: object) -> None:
        raise Damage(1, limits.XML_ENTITIES)

    def stop(*_: object) -> None:
        raise expat.ExpatError

    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler, parser.StartElementHandler = refuse, stop
    with suppress(expat.ExpatError):  # Pictures and the like are no XML at all.
        while chunk := part.read(limits.MB):
            parser.Parse(chunk)


def _rows(sheet: "Worksheet", allowance: _Allowance) -> Iterator[tuple[int, list[str]]]:
    # Many programs state the size of a sheet wrongly.
    getattr(sheet, "reset_dimensions")()  # noqa: B009 (read-only sheets alone have it)
    numbered = enumerate(sheet.iter_rows(values_only=True), 1)
    rows = ((number, row) for number, row in numbered if row or number > _MOST_ROWS)
    last = 0
    while True:
        with _as_damage(last + 1):
            number, row = next(rows, (0, ()))
        if not number:
            return
        cells = [_text(value) for value in row[:_MOST_COLUMNS]]
        allowance.spend(_ROW_COST * (number - last) + len(row) + sum(map(len, cells)), number)
        last = number
        yield number, cells


def _text(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


@contextmanager
def _as_damage(number: int) -> Iterator[None]:
    """The libraries answer a damaged file with errors of every kind, and warn of its styles."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (Damage, ImportError, MemoryError):
        raise
    except Exception:
        cause = Message("the workbook is corrupted or cut short", code="corrupted")
        raise Damage(number, cause) from None
