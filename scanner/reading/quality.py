"""Says what is wrong with a picture, in words that tell a proctor what to do."""

import cv2
import numpy as np

from judge.puzzles.reading import Template
from scanner.pictures import Picture
from scanner.reading.alignment import Alignment
from scanner.reading.canvas import CELL, Floats, blur, corners_of, square
from scanner.reading.ink import Ink, Printing

BLANK = "the page is blank; look at its other side"
BLURRED = "the picture is blurred; hold still and take it again"
SCAN_IN_GREY = "black and white loses light pencil, so more sheets need a judge; scan in grey"
CLEAN_THE_GLASS = "a streak runs right across the scan; clean the scanner's glass"
CUT_OFF = "part of the puzzle is outside the picture; take it again with the whole sheet in view"
DARK = "the picture is too dark; take it again in more light"
GLARE = "glare hides part of the puzzle; turn off the flash or tilt the sheet, and take it again"
GREY = "this puzzle is answered in colour, but the picture is grey; scan or take it in colour"
MISMATCH = (
    "the printing does not match: this is another puzzle's sheet, or part of it is covered; "
    "check the sheet, and take it again with nothing on it"
)
NO_SHEET = "no sheet was found; take it again with the corner marks in view"
OTHER_CLUES = "the clues differ: this is another puzzle; check which puzzle the sheet is for"
OTHER_PUZZLE = "this is another puzzle's sheet; mark it against the puzzle that it is for"
SEVERAL = "there is more than one sheet in the picture; take it again with just one"
SMALL = "the puzzle is too small in the picture; move closer, or scan at a higher resolution"

FEWEST_PIXELS = 14  # To a cell.
_TILES = 4  # To the side of a cell.
_SOFTEST = 0.07 * CELL
_MOST_LOST = 0.55  # Of the printing in any one place.


def nothing_to_see(picture: Picture) -> str | None:
    """Why a picture in which no corner marks were found can hold no puzzle at all."""
    scale = min(1, 800 / max(picture.shape))
    if min(picture.shape) * scale < 4 * FEWEST_PIXELS:
        return SMALL
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    if np.quantile(small, 0.99) < 30:
        return DARK
    soft = blur(small.astype(np.float32) + 1, 0.8)
    ink = 1 - soft / cv2.morphologyEx(soft, cv2.MORPH_CLOSE, square(25))
    inner = ink[len(ink) // 8 : -len(ink) // 8, ink.shape[1] // 8 : -ink.shape[1] // 8]
    if (inner > 0.1).mean() >= 0.001:
        return None
    return BLURRED if is_soft(picture) else BLANK


def is_soft(picture: Picture) -> bool:
    """Whether even the steepest edges in the picture are gentle."""
    scale = min(1, 1000 / max(picture.shape))
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    steep, tall = (
        np.quantile(cv2.morphologyEx(small, cv2.MORPH_GRADIENT, square(side)), 0.995)
        for side in (3, 21)
    )
    return bool(steep < 0.45 * tall and tall > 40)


def is_bilevel(picture: Picture) -> bool:
    """Whether the paper is pure white, as a scanner makes it by cutting off all that is pale."""
    return bool(np.mean(picture[::8, ::8] >= 254) > 0.6)


def badly_framed(picture: Picture, fit: Alignment, template: Template) -> str | None:
    if fit.resolution < FEWEST_PIXELS:
        return SMALL
    scale = 8
    points = [point for field in template.fields for spot in field.spots.values() for point in spot]
    wanted = np.array(points) if points else corners_of(template.drawing.grid)
    x, y = (fit.canvas.pixels(wanted) * scale / CELL).astype(int).T
    seen = fit.in_picture(scale)[y, x]
    return CUT_OFF if (seen < 0).any() or (seen >= picture.shape[::-1]).any() else None


def spoilt(grey: Picture, ink: Ink, printing: Printing, bilevel: bool) -> str | None:
    """Checks that the printing shows: where it cannot be seen, neither could a mark."""
    if ink.softness > _SOFTEST:
        return BLURRED
    lost = lost_printing(ink, printing, bilevel) > _MOST_LOST
    if not lost.any():
        return None
    light = ink.canvas.shrunk(cv2.dilate(grey, square(9)), _TILES)
    return GLARE if np.median(light[lost]) > np.median(light) + 8 else MISMATCH


def lost_printing(ink: Ink, printing: Printing, bilevel: bool) -> Floats:
    """Around each tile, the share of the printing that is not in the picture."""
    # A pale tint that is several cells wide is divided out with the light.
    tints = cv2.morphologyEx(ink.printed, cv2.MORPH_OPEN, square(CELL // 2 + 1))
    expected = ink.printed - tints * (tints < 0.15)
    if bilevel:  # Such scanners drop fine lines here and there.
        expected = expected * (printing.heavy > 0)
    shortfall = np.maximum(expected - cv2.dilate(ink.seen, square(5)).clip(0), 0)
    missing, total = (
        blur(ink.canvas.shrunk(image, _TILES), 0.7) for image in (shortfall, expected)
    )
    return np.asarray(missing / (total + 0.008))
