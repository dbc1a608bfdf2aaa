"""Reading pictures: how often a board is right, and what it costs."""

import io
import json
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random

from scripts.benchmark.process import Row, read_suite, xq
from solver.formats.reading import read_bytes
from solver.formats.record import as_stored
from solver.rules import InputError, Position

_HEADER = """\
| Pictures | Boards | Exact | Exact, doubted | Wrong, doubted | Wrong, not doubted | Not found |
| --- | ---: | ---: | ---: | ---: | ---: | ---: |"""
_COLUMNS = ("exact", "exact, doubted", "wrong, doubted", "wrong", "not found")
_SCAN_DOTS_PER_INCH = 150
#: The pictures of lower seeds are for choosing among readers, so no figure comes from them.
_FIRST_SEED = 20_000


def accuracy(shared: Path, count: int = 1000) -> str:
    folder = shared / "pictures"
    real = [
        ((folder / row["file"]).read_bytes(), row["board"])
        for row in read_suite(folder / "EXPECTED.jsonl")
    ]
    rows = [_row("Real", real), _row("Generated", generated(shared, count))]
    return "\n".join([_HEADER, *rows, _row("As photographs", generated(shared, count // 5, True))])


def generated(shared: Path, count: int, as_photograph: bool = False) -> Iterator[tuple[bytes, str]]:
    """Published positions, in fonts and styles that nothing was fitted on."""
    from PIL import Image

    from scripts.training.pictures.samples import held_out_picture

    rng = Random(count)
    rows = rng.sample(read_suite(shared / "suites" / "library.jsonl"), count)
    for seed, row in enumerate(rows, _FIRST_SEED):
        position = Position.from_fen(row["fen"])
        as_seen = position.points[:: -1 if rng.random() < 0.2 else 1]
        saved = io.BytesIO()
        Image.fromarray(held_out_picture(seed, as_seen, as_photograph)).save(
            saved, "PNG", compress_level=1
        )
        yield saved.getvalue(), position.fen().split()[0]


def outcome(data: bytes, board: str) -> str:
    try:
        found = next(read_bytes(data, "picture"))
    except InputError:
        return "not found"
    record = as_stored(found)
    assert record and record.scan
    is_exact = record.position.fen().split()[0] == board
    return ("exact" if is_exact else "wrong") + ", doubted" * bool(record.scan.uncertain)


def _row(name: str, pictures: Iterable[tuple[bytes, str]]) -> str:
    counts = Counter(outcome(*picture) for picture in pictures)
    return f"| {name} | {counts.total()} | {' | '.join(str(counts[each]) for each in _COLUMNS)} |"


def costs(shared: Path) -> str:
    """Whole processes. Each book is one of 200 puzzles from `xq book`, cut short or repeated."""
    rows = [
        "| Source | Boards | Exact | Titles | Solutions | Seconds | MB |",
        "| --- |" + " ---: |" * 6,
    ]
    runs = [xq("status", shared / "pictures" / "fish-android-graph.jpg") for _ in range(5)]
    run = sorted(runs, key=lambda each: each.seconds)[2]
    rows.append(f"| A phone's screenshot | 1 | | | | {run.seconds:.2f} | {run.megabytes:.0f} |")
    with tempfile.TemporaryDirectory() as folder:
        book, source = Path(folder, "book.pdf"), Path(folder, "puzzles.jsonl")
        puzzles = [
            row for row in read_suite(shared / "suites" / "short.jsonl") if len(row["keys"]) == 1
        ]
        titles = filter(
            None, (row["title"].strip() for row in read_suite(shared / "suites" / "library.jsonl"))
        )
        titled = [row | {"title": title} for row, title in zip(puzzles, titles, strict=False)]
        source.write_text("".join(json.dumps(row) + "\n" for row in titled), encoding="utf-8")
        made = [
            row for row in xq("book", source, "--limit", 200, "-o", book).answers if row["included"]
        ]
        versions = {
            "200 puzzles": book,
            "The same, scanned": _scanned(book, Path(folder, "scan.pdf")),
            **{
                f"{count} pages": _repeated(book, count, Path(folder, f"{count}.pdf"))
                for count in (30, 300)
            },
        }
        for name, path in versions.items():
            run = xq("convert", path, "-o", Path(folder, "read.jsonl"))
            read = read_suite(Path(folder, "read.jsonl"))
            known = (
                made
                if path.stem in ("book", "scan")
                else list(islice(cycle(made[:180]), len(read)))
            )
            agreeing = " | ".join(map(str, _agreeing(read, known)))
            rows.append(
                f"| {name} | {len(read)} | {agreeing} | {run.seconds:.0f} | {run.megabytes:.0f} |"
            )
    return "\n".join(rows)


def _agreeing(read: list[Row], known: list[Row]) -> list[int]:
    pairs = list(zip(read, known, strict=False))
    return [
        sum(one["fen"].split()[0] == other["fen"].split()[0] for one, other in pairs),
        sum(one["title"].split() == other["title"].split() for one, other in pairs),
        sum(one.get("moves") == other["line"] for one, other in pairs),
    ]


def _repeated(book: Path, count: int, path: Path) -> Path:
    """Its first thirty pages, which have six diagrams each."""
    import pypdfium2

    document = pypdfium2.PdfDocument.new()
    document.import_pages(pypdfium2.PdfDocument(book), [page % 30 for page in range(count)])
    document.save(path)
    return path


def _scanned(book: Path, path: Path) -> Path:
    """In gray, a little askew, with noise, and with no text."""
    import numpy as np
    import pypdfium2
    from PIL import Image

    rng, images = np.random.default_rng(0), []
    for page in pypdfium2.PdfDocument(book):
        image = page.render(_SCAN_DOTS_PER_INCH / 72, grayscale=True).to_pil().convert("L")
        askew = image.rotate(rng.uniform(-1.5, 1.5), Image.Resampling.BICUBIC, fillcolor=255)
        noisy = np.asarray(askew) * 0.92 + rng.normal(8, 7, askew.size[::-1])
        images.append(Image.fromarray(np.clip(noisy, 0, 255).astype(np.uint8)))
    images[0].save(path, save_all=True, append_images=images[1:], resolution=_SCAN_DOTS_PER_INCH)
    return path
