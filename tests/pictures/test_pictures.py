import io
import json
import re

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw

from solver.api import check_record
from solver.formats import ReadOptions, limits, read_records
from solver.formats.common.pictures import captions
from solver.formats.reading import read_bytes
from solver.pictures import boards, locating
from solver.pictures.choosing import likeliest
from solver.pictures.classifying import LETTERS, Evidence
from solver.pictures.pages import Run
from solver.pictures.patches import LATTICE
from solver.rules import InputError, Position, Square
from solver.search import Budget
from tests.support import ROOT, json_lines, shared, xq

QUIET = Position.from_fen("3a5/5k3/5a3/CN7/9/5R3/9/9/9/5K3 w")
START = Position.start()
BOOK = [
    {"title": "A quiet key, under a title so long that it takes a second line", "fen": QUIET.fen()},
    {"title": "第2局 马后炮", "fen": QUIET.colour_swapped().mirrored().fen()},
    {"title": "12", "fen": "3k5/4a4/3a5/1R7/N8/9/9/9/9/3K5 w"},
    {"title": "单车胜双士", "fen": "4ka3/8R/9/7N1/9/9/9/9/4A4/crBAK4 w"},
]


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drawn")
    for name, arguments in {
        "quiet": [QUIET.fen()],
        "start": ["start", "--flip", "--letters"],
    }.items():
        assert xq("show", *arguments, "-o", folder / f"{name}.png").returncode == 0
    return folder


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "book.pdf"
    text = "".join(json.dumps(record) + "\n" for record in BOOK)
    done = xq("book", "-", "-o", path, "--json", "--lang", "zh", "--time", 600, stdin=text)
    return path, json_lines(done.stdout)


def saved(image, kind="PNG", **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def boards_read(data):
    return [record.position.points for record in read_bytes(data, "picture")]


def test_a_picture_is_solved(drawn):
    [answer] = json_lines(xq("solve", drawn / "quiet.png", "--json").stdout)
    assert (answer["fen"], answer["keys"], answer["uncertain"]) == (QUIET.fen(), ["b6c8"], [])


def test_with_black_at_the_bottom_black_moves(drawn):
    [record] = read_records(drawn / "start.png")
    assert record.position == START.with_side("black")
    assert "bottom" in record.side_note


def test_pictures_as_people_save_them_read_alike(drawn):
    image = Image.open(drawn / "quiet.png").convert("RGB")
    small = image.resize((image.width // 3, image.height // 3), Image.Resampling.LANCZOS)
    turned = Image.Exif()
    turned[0x0112] = 6
    versions = [
        saved(small, "JPEG", quality=60),
        saved(small, "WEBP"),
        saved(small, "GIF"),
        saved(small.convert("CMYK"), "JPEG"),
        saved(small.rotate(90, expand=True), "JPEG", exif=turned),
        saved(small.rotate(-90, expand=True)),
        saved(small.rotate(7, Image.Resampling.BICUBIC, expand=True).convert("RGBA")),
    ]
    assert [boards_read(data) for data in versions] == [[QUIET.points]] * len(versions)


def test_boards_come_in_reading_order(drawn):
    quiet, start = (
        Image.open(drawn / f"{name}.png").resize((300, 330)) for name in ("quiet", "start")
    )
    page = Image.new("RGB", (700, 800), "white")
    for image, corner in ((start, (20, 40)), (quiet, (370, 20)), (quiet, (30, 430))):
        page.paste(image, corner)
    assert boards_read(saved(page)) == [START.points, QUIET.points, QUIET.points]


def test_a_hidden_piece_is_never_passed_silently(drawn):
    image = Image.open(drawn / "quiet.png").convert("RGB")
    [seen] = boards.boards_in(np.asarray(image))
    x, y = seen.box.left + 5 * seen.cell, seen.box.top + 5 * seen.cell
    reach = 0.33 * seen.cell
    ImageDraw.Draw(image).ellipse((x - reach, y - reach, x + reach, y + reach), "#fff7e4")
    path = drawn / "hidden.png"
    image.save(path)
    done = xq("status", path)
    assert "compare f4 with the picture" in done.stderr
    assert re.search(r"\?.\?", done.stdout)


def test_a_faint_copy_of_a_piece_is_not_taken_for_one(drawn):
    pixels = np.array(Image.open(drawn / "quiet.png").convert("RGB"))
    [seen] = boards.boards_in(pixels)

    def cell_at(name):
        square = Square.of(name)
        x, y = seen.box.left + square.col * seen.cell, seen.box.top + square.row * seen.cell
        left, top, side = round(x - seen.cell / 2), round(y - seen.cell / 2), round(seen.cell)
        return pixels[top : top + side, left : left + side]

    ground = np.median(cell_at("h6"), axis=(0, 1))
    cell_at("h6")[...] = 0.6 * ground + 0.4 * cell_at("b6")
    assert boards_read(saved(Image.fromarray(pixels))) == [QUIET.points]


@pytest.mark.parametrize(("heat_round_it", "count"), [(0.6, 1), (0.9, 0)])
def test_labels_round_a_board_do_not_make_it_a_larger_grid(heat_round_it, count):
    ring = [(x, y) for x in range(-1, 10) for y in range(-1, 11) if x in (-1, 9) or y in (-1, 10)]
    heat = np.array([0.9] * 90 + [heat_round_it] * len(ring))
    marks = locating._Marks(20 * np.vstack([LATTICE, ring]), heat, np.full(len(heat), 20))
    assert len(list(locating._boards_among(marks))) == count


def test_the_real_pictures_are_read_or_doubted():
    exact = 0
    expected = json_lines(shared("pictures", "EXPECTED.jsonl").read_text(encoding="utf-8"))
    for row in expected:
        [found] = read_records(shared("pictures", row["file"]))
        record = getattr(found, "stored", found)
        is_exact = record.position.fen().split()[0] == row["board"]
        assert is_exact or record.scan.uncertain, row["file"]
        exact += is_exact
    assert exact >= 0.9 * len(expected)


def test_a_book_reads_back_with_its_titles_tasks_and_answers(book):
    path, made = book
    read = list(read_records(path))
    assert [(r.title, r.position.fen(), r.mate, list(map(str, r.main_line()))) for r in read] == [
        (row["title"], row["fen"], row["mate"], row["line"]) for row in made
    ]
    verdicts = json_lines(xq("check", path, "--json", "--pages", "1", "--time", 600).stdout)
    assert [(each["verdict"], each["page"], each["uncertain"]) for each in verdicts] == [
        ("sound", 1, [])
    ] * 4


def test_a_scan_has_its_diagrams(book):
    page = pypdfium2.PdfDocument(book[0])[0].render(150 / 72, grayscale=True).to_pil()
    scan = saved(
        page.convert("L").rotate(1.2, Image.Resampling.BICUBIC, fillcolor=255),
        "PDF",
        resolution=150,
    )
    assert boards_read(scan) == [Position.from_fen(row["fen"]).points for row in BOOK]


def grid(lines, step=30):
    image = Image.new("RGB", (lines * step + 40,) * 2, "#dcb35c")
    for at in range(35, lines * step + 30, step):
        ImageDraw.Draw(image).line((at, 35, at, lines * step + 5), "black")
        ImageDraw.Draw(image).line((35, at, lines * step + 5, at), "black")
    return saved(image)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: saved(Image.new("RGB", (400, 300), "white")), "no xiangqi board"),
        (lambda: saved(Image.new("RGB", (1, 1))), "no xiangqi board"),
        (lambda: grid(19), "no xiangqi board"),
        (lambda: grid(19)[:200], "damaged or cut short"),
        (lambda: saved(Image.new("1", (9000, 9000))), "limit of 64 million pixels"),
        (lambda: b"%PDF-1.4 and no more", "damaged or cut short"),
        (lambda: saved(Image.new("L", (200, 200), 255), "PDF"), "no xiangqi board"),
    ],
)
def test_what_has_no_board_is_refused_with_the_cause(data, cause):
    with pytest.raises(InputError, match=f"^name: .*{cause}"):
        list(read_bytes(data(), "name"))


@pytest.mark.parametrize(
    ("pages", "cause"),
    [
        (None, "2 pages are more than the limit of 1"),
        ("3", "no page 3"),
        ("2-1", "no list"),
        ("", "no list"),
    ],
)
def test_pages_past_the_end_or_the_limit_are_refused(book, monkeypatch, pages, cause):
    monkeypatch.setattr(limits, "PAGES", 1)
    with pytest.raises(InputError, match=cause):
        next(read_records(book[0], ReadOptions(pages=pages)))


def test_without_the_libraries_the_message_has_the_command(drawn, monkeypatch):
    monkeypatch.setattr("solver.formats.common.pictures.drafts.find_spec", lambda name: None)
    with pytest.raises(InputError, match=re.escape("pip install '.[pictures]'")):
        next(read_records(drawn / "quiet.png"))


def test_a_folder_gives_its_pictures_only_if_it_has_nothing_else(drawn, tmp_path):
    (tmp_path / "a.png").write_bytes((drawn / "quiet.png").read_bytes())
    assert len(json_lines(xq("status", tmp_path, "--json").stdout)) == 1
    (tmp_path / "b.fen").write_text(START.fen())
    assert [row["fen"] for row in json_lines(xq("status", tmp_path, "--json").stdout)] == [
        START.fen()
    ]


def evidence(position, colour_odds=20, **rivals):
    """Each point is plain, but for those that have two letters with their probabilities."""
    scores = np.full((90, len(LETTERS)), -30.0)
    scores[np.arange(90), [LETTERS.index(letter) for letter in position.points]] = 0
    for square, chances in rivals.items():
        scores[Square.of(square).offset] = -30
        for letter, chance in chances.items():
            scores[Square.of(square).offset, LETTERS.index(letter)] = np.log(chance)
    return Evidence(scores, colour_odds)


def test_the_rules_choose_among_readings_and_leave_a_plain_misprint():
    reading = likeliest(evidence(QUIET, b6={"A": 0.9, "N": 0.1}))
    assert (reading.points, reading.doubts) == (QUIET.points, {Square.of("b6").offset})
    assert likeliest(evidence(START, b2={"R": 0.8, "C": 0.2})).points == START.points
    misprinted = Position.from_fen("3a5/5k3/5a3/CB7/9/5R3/9/9/9/5K3 w")
    reading = likeliest(evidence(misprinted))
    assert (reading.points, reading.doubts) == (misprinted.points, {Square.of("b6").offset})
    assert likeliest(evidence(QUIET, colour_odds=1)).others == (QUIET.points[::-1].swapcase(),)


def test_a_piece_is_likelier_on_a_point_of_its_own_and_the_doubt_stays():
    reading = likeliest(evidence(QUIET, d9={"n": 0.7, "a": 0.3}))
    assert (reading.points, reading.doubts) == (QUIET.points, {Square.of("d9").offset})
    assert likeliest(evidence(QUIET, e1={".": 0.6, "A": 0.4})).points == QUIET.points


@pytest.fixture
def misread(monkeypatch):
    """The horse of the first diagram looks more like a soldier."""
    looks = evidence(QUIET, b6={"P": 0.7, "N": 0.3})
    monkeypatch.setattr(boards, "evidence_at", lambda picture, place: looks)


def test_a_printed_solution_settles_a_doubt(book, misread):
    record = next(read_records(book[0]))
    assert (record.position, record.scan.uncertain, record.warnings) == (QUIET, (), [])


def test_an_audit_tries_the_other_reading_before_it_blames_the_book(drawn, misread):
    [record] = read_records(drawn / "quiet.png")
    assert record.position != QUIET
    entry = check_record(record, Budget(seconds=None, nodes=300_000), claim="mate in 2")
    assert (entry.verdict, entry.findings, entry.other_reading) == ("undecided", (), QUIET.fen())
    assert check_record(record, Budget(seconds=None, nodes=300_000), claim="mate in 1").is_flawed


def test_a_finding_has_the_crop_beside_it_and_is_resumed(drawn, tmp_path):
    outputs = (
        "--html",
        tmp_path / "r.html",
        "--pdf",
        tmp_path / "r.pdf",
        "--out",
        tmp_path / "r.jsonl",
    )
    for _ in range(2):
        done = xq("check", drawn / "quiet.png", "--claim", "mate in 3", *outputs)
        assert (done.returncode, "was read from a picture" in done.stdout) == (1, True)
        assert 'src="data:image/jpeg;base64,' in (tmp_path / "r.html").read_text(encoding="utf-8")
    page = pypdfium2.PdfDocument(tmp_path / "r.pdf")[0]
    assert len(list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))) == 1


def line(text, top, left=100):
    return Run(text, boards.Box(left, top, left + 15 * len(text), top + 15))


SEEN = boards.SeenBoard(None, boards.Box(100, 200, 340, 470), 30, b"")
SCORE = [
    line("1. 马八进七 将6退1", 560),
    line("2. 车四进三（红胜）", 580),
    line("若 车四进一 则和", 600),
]


@pytest.mark.parametrize(
    ("runs", "number", "lines"),
    [
        ([line("第12局 马后炮", 140), line("1 2 3 4 5 6 7 8 9", 172)], "12", ["第12局 马后炮"]),
        (
            [
                line("这是上一局的最后一段评语，与本图无关。", 140),
                line("图三", 520),
                line("红先胜", 538),
            ],
            "三",
            ["图三", "红先胜"],
        ),
        ([line("Quiet key", 140)], "", ["Quiet key"]),
        ([line("A paragraph of prose that happens to end above the diagram.", 140)], "", []),
    ],
)
def test_captions_above_and_below(runs, number, lines):
    [caption] = captions.captions_of([SEEN], runs + SCORE)
    assert (caption.number, caption.moves) == (number, ["马八进七", "将6退1", "车四进三"])
    assert list(caption.lines) == lines


def test_an_answer_may_stand_close_to_its_number():
    texts = ["99", "1. b9d9 e8d9 2. h8d8", "100 1. d8e8 c7e8", "101. 1. g6g9"]
    assert dict(captions.scores_by_number(texts)) == {
        "99": ["b9d9", "e8d9", "h8d8"],
        "100": ["d8e8", "c7e8"],
        "101": ["g6g9"],
    }


def test_the_weights_are_under_three_megabytes():
    assert 0 < sum(path.stat().st_size for path in ROOT.glob("solver/pictures/*.onnx")) < 3_000_000
