"""Reads which pen marked each cell, and where stickers lie."""

from collections.abc import Sequence

import cv2
import numpy as np

from judge.puzzles.boards.drawing import XY
from judge.puzzles.boards.layers import PENS, Kind
from judge.puzzles.reading import Template
from scanner.pictures import Picture
from scanner.reading.canvas import CELL, Canvas, Floats, blur, square, step
from scanner.reading.ink import LIGHT, Ink, central_blots

_KINDS = (Kind.COLOUR, Kind.STICKER)
_HUES = {"red": (355, 35), "green": (140, 48), "blue": (235, 38)}  # Middle and reach, in degrees.
_AXIS = np.linspace(-0.5, 0.5, 41, dtype=np.float32)
_CELL = np.dstack(np.meshgrid(_AXIS, _AXIS))
_OUT = np.abs(_CELL).max(axis=2)
_COVERABLE = 0.47


def needs_colour(template: Template) -> bool:
    """A yellow sticker is lost in grey, just as red ink is taken for black."""
    return any(field.layer.kind in _KINDS for field in template.fields)


def is_grey(picture: Picture) -> bool:
    """Scanners often save a grey page in three equal channels."""
    return picture.ndim == 2 or int(np.ptp(picture[::3, ::3], axis=2).max()) <= 2


def coverable(template: Template, canvas: Canvas) -> Floats:
    """Where a sticker may rightly hide the printing. The ruling between cells must still show."""
    mask = np.zeros(canvas.size()[::-1], np.uint8)
    for field in template.fields:
        for spot in field.spots.values() if field.layer.kind in _KINDS else ():
            x, y = canvas.pixels(np.mean(spot, axis=0)).round().astype(int).tolist()
            cv2.circle(mask, (x, y), round(_COVERABLE * CELL), 1, cv2.FILLED)
    return mask > 0


def tinge(straightened: Picture, ink: Ink) -> Floats:
    """How far each pixel is from grey, with the paper nearby as white. Its angle is the hue."""
    colours = straightened.astype(np.float32) + 1
    small = ink.canvas.shrunk(colours, LIGHT)
    cast = small / small.mean(axis=2, keepdims=True)
    paper = ink.canvas.shrunk(ink.seen, LIGHT) < 0.08
    paper[0] = True  # The margin, so that there is always some.
    usual = np.median(cast[paper], axis=0)
    # Light differs over a sheet, but by less than a pale sticker does from paper.
    weight = (paper & (np.abs(cast - usual).max(axis=2) < 0.05)).astype(np.float32)[..., None]
    white = (blur(cast * weight, LIGHT) + 0.02 * usual) / (blur(weight, LIGHT)[..., None] + 0.02)
    colours /= cv2.resize(white, ink.canvas.size())
    grey = cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY)
    # Pictures keep colour less sharply than brightness, so compare the two only once blurred.
    light = blur(grey, 2) / np.maximum(1 - blur(ink.seen, 2), 0.05)
    blue, green, red = cv2.split(blur(colours, 2) / light[..., None])
    return np.dstack([red - (green + blue) / 2, (green - blue) * np.float32(0.75**0.5)])


def read_colours(ink: Ink, cells: Sequence[tuple[XY, ...]]) -> Floats:
    """For each cell, the chance of each of the PENS, and last of ink that is several or none."""
    assert ink.tinge is not None
    points = _points(cells)
    marks = ink.canvas.sample(blur(ink.marks, 0.8), points)
    inner = _OUT < 0.37  # The rim of a cell gets its neighbours' overspill.
    least = np.maximum(0.3 * (marks * inner).max(axis=(1, 2), keepdims=True), 2 * ink.faintest)
    inked = central_blots((marks > least) & inner, _OUT < 0.3)
    # A speck is nothing and a small dot is a doubt. So is a stroke that keeps to the rim.
    middle = (inked * (_OUT < 0.3)).mean(axis=(1, 2))
    marked = 0.4 * step(middle, 0.005, 0.002) + 0.6 * step(middle, 0.022, 0.008)
    tint = _sampled(ink, points)
    own = ink.canvas.sample(blur(ink.added, 2), points)
    vivid = np.abs(tint) / np.maximum(own, 0.05)
    hue = np.degrees(np.angle(tint))
    pens = {
        pen: step(vivid, 0.24, 0.04) * (1 - step(np.abs((hue - mid + 180) % 360 - 180), reach, 6))
        for pen, (mid, reach) in _HUES.items()
    }
    pens["black"] = 1 - step(vivid, 0.16, 0.04)
    weight = inked * np.where(_OUT < 0.3, 1, 0.3)
    amounts = np.stack([(pens[pen] * weight).mean(axis=(1, 2)) for pen in PENS], axis=1)
    shares = amounts / np.maximum(weight.mean(axis=(1, 2)), 1e-6)[:, None]
    second = np.sort(shares, axis=1)[:, -2]
    pure = step(shares.max(axis=1), 0.65, 0.1) * (1 - step(second, 0.11, 0.04))
    # One ink is equally vivid, thick or thin. Another on top of it makes dull streaks.
    for n in np.flatnonzero((middle > 0) & (shares[:, list(PENS).index("black")] < 0.5)):
        dull, bright = np.quantile(vivid[n][inked[n] & (_OUT < 0.3)], (0.08, 0.9))
        pure[n] *= step(dull / max(bright, 0.01), 0.54, 0.06)
    best = shares.argmax(axis=1)[:, None] == np.arange(len(PENS))
    return np.asarray(np.column_stack([best * pure[:, None], 1 - pure]) * marked[:, None])


def read_stickers(ink: Ink, cells: Sequence[tuple[XY, ...]]) -> Floats:
    """The chance of a sticker on each cell. It is a broad patch, which no pen stroke is."""
    assert ink.tinge is not None
    points = _points(cells)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (CELL // 4 | 1,) * 2)

    def patches(mask: Floats) -> Floats:
        broad = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, disc)
        return np.asarray(ink.canvas.sample(broad, points) > 0)

    strength = np.linalg.norm(ink.tinge, axis=2)
    coloured = patches(strength > 0.13)
    area = coloured.mean(axis=(1, 2))
    centre = (coloured[..., None] * _CELL).mean(axis=(1, 2)) / np.maximum(area, 1e-6)[:, None]
    # One that lies between two cells could be meant for either.
    placed = 1 - 0.45 * step(np.abs(centre).max(axis=1), 0.24, 0.04)
    # A grey patch may be a black sticker or a pencil note, and a pale one a sticker or a stain.
    bare = ink.canvas.sample(cv2.dilate(ink.printed, square(5)), points) < 0.3
    odd = patches((ink.marks > 0.3) | ink.hidden | (strength > 0.06)) & bare & (_OUT < 0.36)
    perhaps = 0.45 * step(odd.mean(axis=(1, 2)), 0.11, 0.03)
    return np.asarray(np.maximum(step(area, 0.09, 0.03) * placed, perhaps))


def _points(cells: Sequence[tuple[XY, ...]]) -> Floats:
    return np.array([np.mean(cell, axis=0) + _CELL * np.ptp(cell, axis=0) for cell in cells])


def _sampled(ink: Ink, points: Floats) -> Floats:
    assert ink.tinge is not None
    x, y = (ink.canvas.sample(part, points) for part in cv2.split(ink.tinge))
    return np.asarray(x + 1j * y)
