"""PDF: a record for each diagram, with the title, the task and the moves that the text gives it."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, BinaryIO, TypeVar

from solver.formats import limits
from solver.formats.common.draft import Damage, Draft
from solver.formats.common.pictures.drafts import draft_of, require_libraries, whole_file
from solver.formats.pages import pages_named
from solver.rules import InputError
from solver.text import Message

_T = TypeVar("_T")
#: PDFium may be called by only one thread at a time, and the server has many.
_PDFIUM = threading.Lock()


def read_pages(head: bytes, stream: BinaryIO, pages: str | None) -> Iterator[Draft | Damage]:
    require_libraries()
    document = _opened(whole_file(head, stream))
    try:
        yield from _drafts(document, _chosen(pages, len(document)))
    finally:
        with _PDFIUM:
            document.close()


def _drafts(document: Any, numbers: Sequence[int]) -> Iterator[Draft | Damage]:
    from solver.formats.common.pictures import captions
    from solver.formats.common.pictures.solutions import take_solution
    from solver.pictures.boards import boards_in
    from solver.pictures.pages import pixels_of, runs_of

    # The answers may be at the back, on pages that were not chosen.
    with_text = range(1, len(document) + 1) if len(document) <= limits.PAGES else numbers
    runs = {number: _of_page(document, number, runs_of) or [] for number in with_text}
    texts = [run.text for page in runs.values() for run in page]
    answers = defaultdict(list)
    for label, moves in captions.scores_by_number(texts):
        answers[label].append(moves)
    has_a_board = False
    for number in numbers:
        pixels = _of_page(document, number, pixels_of)
        if pixels is None:
            yield Damage(number, Message("the page is damaged", code="damaged-pdf"))
            continue
        boards = boards_in(pixels)
        for board, caption in zip(boards, captions.captions_of(boards, runs[number]), strict=True):
            draft, has_a_board = draft_of(board, number), True
            captions.take_caption(draft, caption)
            take_solution(draft, [caption.moves, *answers.get(caption.number, ())])
            yield draft
    if not has_a_board:
        raise InputError(Message("no xiangqi board was found on its pages", code="no-record"))


def _opened(data: bytes) -> Any:
    import pypdfium2

    try:
        with _PDFIUM:
            return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            cause = Message("the PDF needs a password: save a copy without one", code="locked-pdf")
        else:
            cause = Message("the PDF is damaged or cut short", code="damaged-pdf")
        raise InputError(cause) from None


def _of_page(document: Any, number: int, read: Callable[[Any], _T]) -> _T | None:
    """None if the page is damaged."""
    import pypdfium2

    with _PDFIUM:
        try:
            page = document[number - 1]
            try:
                return read(page)
            finally:
                page.close()
        except pypdfium2.PdfiumError:
            return None


def _chosen(pages: str | None, count: int) -> Sequence[int]:
    numbers = range(1, count + 1) if pages is None else pages_named(pages, count)
    if len(numbers) > limits.PAGES:
        raise InputError(
            Message(
                "{count:,} pages are more than the limit of {most:,}: choose some with --pages",
                code="too-large",
                count=len(numbers),
                most=limits.PAGES,
            )
        )
    return numbers
