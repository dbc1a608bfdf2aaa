"""What a report shows of a diagram that was read from a picture."""

import base64
from collections.abc import Iterator

from solver.analysis.audit.results import Entry
from solver.formats.record import Scan
from solver.text import say


def crop_address(scan: Scan) -> str:
    """For an `img` that needs no other file."""
    return f"data:image/jpeg;base64,{base64.b64encode(scan.crop).decode()}"


def crop_caption(scan: Scan) -> str:
    if scan.page:
        return say("The diagram as it is printed, on page {page}.", page=scan.page)
    return say("The diagram as the picture has it.")


def on_the_reading(entry: Entry) -> Iterator[str]:
    scan = entry.heading.scan
    if entry.other_reading:
        yield say(
            "As it was read, the diagram has a fault. It may be {fen} instead, against which "
            "nothing is proved: compare the two with the picture.",
            fen=entry.other_reading,
        )
    elif scan and entry.is_flawed and scan.page:
        yield say("The diagram was read from page {page}: compare the two.", page=scan.page)
    elif scan and entry.is_flawed:
        yield say("The diagram was read from a picture: compare the two.")
