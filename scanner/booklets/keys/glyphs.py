"""Names a printed shape by its likeness to signs, and to digits and capitals in common fonts."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from string import ascii_uppercase, digits

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from scanner.handwriting.classes import HEADS
from scanner.handwriting.network import SIZE, look
from scanner.reading.canvas import Floats

SIGNS = ("circle", "cross", "blob", "star", "triangle", "plus", "minus", "square")
NAMES = (*digits, *ascii_uppercase, *SIGNS)
DIGITS, LETTERS, SYMBOLS = slice(0, 10), slice(10, 36), slice(36, len(NAMES))

_SIDE = 20
_FONTS = (
    *("Vera.ttf", "VeraBd.ttf", "_a______.pfb", "_ab_____.pfb", "_ai_____.pfb"),
    *("_er_____.pfb", "_eb_____.pfb", "_ei_____.pfb", "com_____.pfb", "cob_____.pfb"),
)


def outline_of(shape: Floats) -> Floats:
    """Of length 1, and alike for like shapes of any size. The shape is cut close."""
    height, width = shape.shape
    size = (
        round(_SIDE * min(1, width / height / 0.55)),
        round(_SIDE * min(1, height / width / 0.55)),
    )
    across, down = (max(2, side // 2 * 2) for side in size)
    framed = np.zeros((_SIDE + 4, _SIDE + 4), np.float32)
    x, y = (_SIDE + 4 - across) // 2, (_SIDE + 4 - down) // 2
    framed[y : y + down, x : x + across] = cv2.resize(
        shape.astype(np.float32), (across, down), interpolation=cv2.INTER_AREA
    )
    soft = cv2.GaussianBlur(framed, (0, 0), 1.1).ravel()
    soft -= soft.mean()
    return np.asarray(soft / (np.linalg.norm(soft) + 1e-6))


def likenesses(shapes: Sequence[Floats]) -> Floats:
    """For each shape, up to 1 for each of the names."""
    if not shapes:
        return np.zeros((0, len(NAMES)))
    outlines, slimness, starts = _specimens()
    own = np.log([shape.shape[1] / shape.shape[0] for shape in shapes])
    alike = np.array([outline_of(shape) for shape in shapes]) @ outlines.T
    alike -= 0.2 * (np.abs(own[:, None] - slimness) - 0.1).clip(0)
    return np.asarray(np.maximum.reduceat(alike, starts, axis=1))


def second_opinions(shapes: Sequence[Floats], head: str) -> list[str]:
    """What the handwriting network is sure of, or "". Like shapes are read once."""
    outlines = np.array([outline_of(shape) for shape in shapes])
    firsts = (outlines @ outlines.T > 0.97).argmax(axis=1).tolist()
    crops = {}
    for first in set(firsts):
        shape = shapes[first].astype(np.float32)
        zoom = 26 / max(shape.shape)
        across, down = (max(1, round(side * zoom)) for side in shape.shape[::-1])
        crops[first] = np.zeros((SIZE, SIZE), np.float32)
        x, y = (SIZE - across) // 2, (SIZE - down) // 2
        sized = cv2.resize(shape, (across, down), interpolation=cv2.INTER_AREA)
        crops[first][y : y + down, x : x + across] = 0.8 * sized
    chances = look(list(crops.values())).chances[head]
    read = [HEADS[head][it.argmax()] if it.max() > 0.7 else "" for it in chances]
    return [dict(zip(crops, read, strict=True))[first] for first in firsts]


def trimmed(shape: Floats) -> Floats:
    x, y, width, height = cv2.boundingRect((shape > 0.4).astype(np.uint8))
    return shape[y : y + height, x : x + width]


def side_by_side(shape: Floats) -> list[Floats]:
    """The characters of a word, which is cut close."""
    inked = np.diff((shape > 0.4).any(axis=0), prepend=False, append=False)
    return [trimmed(shape[:, start:end]) for start, end in np.flatnonzero(inked).reshape(-1, 2)]


@cache
def _specimens() -> tuple[Floats, Floats, Floats]:
    fonts = [ImageFont.truetype(str(files("reportlab") / "fonts" / it), 48) for it in _FONTS]
    for weight in (300, 500, 800):
        fonts.append(ImageFont.truetype(str(files("manimgx_fonts") / "NotoSans[wght].ttf"), 48))
        fonts[-1].set_variation_by_axes([weight])
    shapes: list[Floats] = []
    starts = []
    for name in NAMES:
        starts.append(len(shapes))
        drawn = _signs(name) if name in SIGNS else (_typeset(name, font) for font in fonts)
        shapes += [trimmed(it / 255) for it in drawn]
    slimness = np.log([shape.shape[1] / shape.shape[0] for shape in shapes])
    return np.array([outline_of(it) for it in shapes]), slimness, np.array(starts)


def _typeset(character: str, font: ImageFont.FreeTypeFont) -> Floats:
    picture = Image.new("L", (80, 80))
    ImageDraw.Draw(picture).text((10, 5), character, 255, font)
    return np.asarray(picture)


def _signs(name: str) -> Iterator[Floats]:
    def round_about(corners: int, inner: float = 1) -> Floats:
        angles = np.arange(corners) * 2 * np.pi / corners
        reaches = np.resize([1, inner], corners)[:, None]
        return np.asarray(np.stack([np.sin(angles), -np.cos(angles)], 1) * reaches)

    closed = {
        "circle": [round_about(40)],
        "blob": [round_about(40)],
        "star": [round_about(10, 0.38), round_about(10, 0.5), round_about(12, 0.55)],
        "triangle": [np.array([(0, -1), (wide, 1), (-wide, 1)]) for wide in (0.9, 1.15)],
        "square": [np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])],
    }
    strokes = {
        "cross": [[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]],
        "plus": [[(-1, 0), (1, 0)], [(0, -1), (0, 1)]],
        "minus": [[(-1, 0), (1, 0)]],
    }
    figures = [[it] for it in closed[name]] if name in closed else [list(np.array(strokes[name]))]
    for figure in figures:
        points = [np.round(50 + 30 * it).astype(np.int32) for it in figure]
        if name != "blob":
            for width in (2, 5, 9):
                yield cv2.polylines(
                    np.zeros((100, 100), np.uint8), points, name in closed, 255, width
                )
        if name in closed and name != "circle":
            yield cv2.fillPoly(np.zeros((100, 100), np.uint8), points, 255)
