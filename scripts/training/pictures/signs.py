"""The signs on the pieces, as masks: characters and letters from fonts, figurines from icons."""

import io
import json
import re
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from solver.pictures.patches import Pixels

SIZE = 96
FONT_FOLDER = Path("/usr/share/fonts")
_FONT_FILES = (".ttf", ".ttc", ".otf", ".woff")
#: Each is a family, as a pattern for its files. Those that come twice are common on real pieces.
TRAINING_FONTS = [
    "NotoSansCJK-*",
    "NotoSansCJK-B*",
    "NotoSerifCJK-*",
    "NotoSerifCJK-B*",
    "ukai*",
    "ukai*",
    "gkai00mp*",
    "bkai00mp*",
    "bsmi00lp*",
    "uming*",
    "TW-Kai-98*",
    "TW-Kai-98*",
    "cwkai*",
    "cwheib*",
    "cwming*",
    "cwfs*",
    "BabelStoneHan*",
    "wqy-microhei*",
    "wqy-microhei*",
    "wqy-zenhei*",
    "SmileySans*",
    "AoyagiKouzanT*",
    "aoyagi-soseki*",
    "kouzan-mouhitsu.*",
    "kouzan-mouhitsu-gyosho*",
    "UnGungseo*",
    "UnYetgul*",
    "UnBatang*",
    "hline*",
    "ipaex?.*",
    "dejima*",
    "DotGothic*",
    "HanaMinA*",
    "kiloji*",
    "migmix-1p*",
    "Oradano*",
    "ReggaeOne*",
    "setofont.*",
    "YOz?S_.*",
    "YuseiMagic*",
    "MTLmr3m*",
    "ma-shan-zheng-*",
    "ma-shan-zheng-*",
    "long-cang-*",
    "zhi-mang-xing-*",
    "zcool-*",
    "yuji-*",
    "kaisei-tokumin-*",
    "zen-antique-*",
    "dela-gothic-one-*",
    "potta-one-*",
    "mochiy-pop-one-*",
]
#: Nothing is fitted on these. The benchmark measures with them.
HELD_OUT_FONTS = [
    "LXGWWenKai-*",
    "gbsn00lp*",
    "TW-Sung-98*",
    "cwyen*",
    "BIZUDGothic*",
    "BIZUDMincho*",
    "RocknRoll*",
]
_LATIN_FONTS = ["DejaVuS*", "Liberation*", "FreeSerifBold.*", "FreeSansBold.*", "wqy-microhei*"]
_CHESS_FONTS = [
    "DejaVuSans.*",
    "FreeSerif.*",
    "Symbola*",
    "NotoSansSymbols2*",
    "setofont.*",
    "ume-tgo4*",
]
_CHESS_SIGNS = {"K": "♔♚", "A": "♕♛", "B": "♗♝", "N": "♘♞", "R": "♖♜", "P": "♙♟"}
_ICONS = {
    "K": r"chess-king.*|crown",
    "A": r"chess-queen.*|shield|guard|guards",
    "B": r"elephant.*|mammoth|chess-bishop",
    "N": r"chess-knight.*|horse|horse-(head|face|variant|zodiac|fill)",
    "R": r"chess-rook.*|chariot|cartwheel|old-wagon",
    "C": r"cannon|field-gun|(pirate|lucifer)-cannon|cannon-shot",
    "P": r"chess-pawn.*",
}

Signs = dict[str, Pixels]


class Sources(NamedTuple):
    fonts: tuple[str, ...]
    #: A folder with Iconify's `icons.json` files somewhere below it. Without it, no figurines.
    icons: Path | None = None


def characters(rng: Random, fonts: tuple[str, ...], must_differ: bool) -> Signs:
    """With `must_differ`, the characters alone tell the sides apart."""
    while True:
        traditional = must_differ or rng.random() < 0.6
        red = list("帥仕相馬車炮兵" if traditional else "帅仕相马车炮兵")
        black = list("將士象馬車炮卒" if traditional else "将士象马车炮卒")
        if must_differ or (traditional and rng.random() < 0.4):
            red[3:5] = "傌俥"
        if must_differ or rng.random() < 0.45:
            black[5] = rng.choice("砲砲砲包")
        elif rng.random() < 0.1:
            red[5] = black[5] = "砲"
        if not must_differ and rng.random() < 0.15:
            red[1] = "士"
        if not must_differ and rng.random() < 0.04:
            red[2] = "象"
        font = font_of(rng, fonts)
        masks = [glyph(font, sign) for sign in red + black]
        if all(mask is not None for mask in masks):
            return dict(zip("KABNRCPkabnrcp", [m for m in masks if m is not None], strict=True))


def letters(rng: Random) -> Signs:
    font, spelling = font_of(rng, _LATIN_FONTS), rng.choice(["GAEHRCS", "KAEHRCP", "KABNRCP"])
    masks = [glyph(font, sign) for sign in spelling]
    return _for_both([mask for mask in masks if mask is not None])


def figurines(rng: Random, icons: Path) -> Signs:
    masks = []
    for kind in "KABNRCP":
        mask: Pixels | None
        if kind == "C" and rng.random() < 0.7:
            mask = _drawn_cannon(rng)
        elif kind in "KNRP" and rng.random() < 0.35:
            mask = glyph(font_of(rng, _CHESS_FONTS), rng.choice(_CHESS_SIGNS[kind]))
        else:
            mask = None
        mask = rng.choice(_icons(icons)[kind]) if mask is None else mask
        if rng.random() < 0.2:
            mask = cv2.morphologyEx(mask, cv2.MORPH_GRADIENT, np.ones((5, 5)))
        masks.append(np.ascontiguousarray(mask[:, :: rng.choice([1, -1])]))
    return _for_both(masks)


def font_of(rng: Random, families: tuple[str, ...] | list[str]) -> tuple[Path, int]:
    """A file, and a face in it. Noto's faces have each region's forms of the characters."""
    path = rng.choice(_files(rng.choice(families)))
    return path, rng.randrange(4) if "CJK" in path.name else 0


@cache
def glyph(font: tuple[Path, int], sign: str) -> Pixels | None:
    """None if the font lacks it."""
    drawn, missing = (_drawn(font, text) for text in (sign, "\U0010fffd"))
    return None if not drawn.any() or np.array_equal(drawn, missing) else _fitted(drawn)


def _for_both(masks: list[Pixels]) -> Signs:
    return dict(zip("KABNRCPkabnrcp", masks * 2, strict=True))


@cache
def _files(pattern: str) -> list[Path]:
    found = sorted(path for path in FONT_FOLDER.rglob(pattern) if path.suffix in _FONT_FILES)
    if not found:
        raise SystemExit(f"no font matches {pattern}: docs/pictures.md lists the packages")
    return found


@cache
def _face(font: tuple[Path, int]) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font[0], SIZE, index=font[1])


def _drawn(font: tuple[Path, int], text: str) -> Pixels:
    image = Image.new("L", (2 * SIZE, 2 * SIZE))
    ImageDraw.Draw(image).text((SIZE, SIZE), text, 255, _face(font), anchor="mm")
    return np.asarray(image)


def _fitted(mask: Pixels) -> Pixels:
    """In the middle of a square, which its longer side fills."""
    x, y, width, height = cv2.boundingRect(mask)
    side = max(width, height)
    square = np.zeros((side, side), np.uint8)
    top, left = (side - height) // 2, (side - width) // 2
    square[top : top + height, left : left + width] = mask[y : y + height, x : x + width]
    return cv2.resize(square, (SIZE, SIZE), interpolation=cv2.INTER_AREA)


@cache
def _icons(folder: Path) -> dict[str, list[Pixels]]:
    import resvg_py

    found: dict[str, list[Pixels]] = {kind: [] for kind in _ICONS}
    for path in sorted(folder.rglob("icons.json")):
        icons = json.loads(path.read_bytes())
        for name, icon in icons["icons"].items():
            for kind, pattern in _ICONS.items():
                if re.fullmatch(pattern, name) and not re.search("sharp|rounded", name):
                    box = [icon.get(side, icons.get(side, 16)) for side in ("width", "height")]
                    svg = (
                        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {box[0]} {box[1]}">'
                        f"{icon['body']}</svg>"
                    )
                    png = bytes(resvg_py.svg_to_bytes(svg_string=svg, height=2 * SIZE))
                    found[kind].append(_fitted(np.asarray(Image.open(io.BytesIO(png)))[..., 3]))
    return found


def _drawn_cannon(rng: Random) -> Pixels:
    """A barrel on a wheel. Few sets of icons have one."""
    mask = np.zeros((200, 200), np.uint8)
    breech, muzzle = rng.randint(14, 28), rng.randint(9, 17)
    cv2.fillPoly(
        mask,
        [np.array([(45, 90 - breech), (180, 90 - muzzle), (180, 90 + muzzle), (45, 90 + breech)])],
        255,
    )
    cv2.circle(mask, (45, 90), breech, 255, -1)
    cv2.rectangle(mask, (170, 86 - muzzle), (182, 94 + muzzle), 255, -1)
    turn = cv2.getRotationMatrix2D((85, 95), rng.uniform(0, 45), 1)
    mask = np.asarray(cv2.warpAffine(mask, turn, (200, 200)), np.uint8)
    hub, radius = (rng.randint(65, 95), rng.randint(112, 130)), rng.randint(22, 42)
    if rng.random() < 0.6:
        cv2.line(mask, hub, (10, hub[1] + radius - 5), 255, rng.randint(8, 20))
    cv2.circle(mask, hub, radius + rng.choice([0, 5]), 0, -1)
    cv2.circle(mask, hub, radius - 4, 255, rng.choice([-1, 7, 10]))
    for angle in np.linspace(0, np.pi, rng.choice([0, 3, 4]), endpoint=False):
        spoke = (np.array([np.cos(angle), np.sin(angle)]) * (radius - 4)).astype(int)
        cv2.line(mask, (hub - spoke).tolist(), (hub + spoke).tolist(), 255, 5)
    return _fitted(mask)
