"""What is pale in a picture: the back of the page, and pencil that the scanner has half lost."""

from dataclasses import replace

import cv2
import numpy as np

from judge.puzzles.boards.drawing import GREY, Box
from scanner.pictures import Picture
from scanner.reading.alignment import Alignment
from scanner.reading.canvas import CELL, Floats, blur, corners_of, remap, square
from scanner.reading.corner_marks import Landmarks
from scanner.reading.ink import Ink
from scanner.reading.page_view import patch
from scanner.sheets.layout import GREY_LINE_WIDTH

NOTICEABLE = 0.1
_SOFTER = 0.85
_WASHED_OUT = 0.45  # How dark black print comes out.
_PALE = 0.3
_USUAL_PEN = 0.55
_SCALE = 4  # Pixels to a millimetre, around a corner mark.
_RING = 4.5
_FINE = 10


def show_through(grey: Picture, view: Floats, landmarks: Landmarks) -> float:
    """How dark black on the back looks, from the corner marks and the code that are there."""
    paper, levels = landmarks.paper, [0.0, 0.0]
    mark = Box(0, 0, paper.mark_side, paper.mark_side)
    for on_page, corners in zip(landmarks.on_page, landmarks.in_picture, strict=True):
        if abs(np.ptp(on_page[:, 0]) - mark.width) < 1:
            near = cv2.getPerspectiveTransform(corners_of(mark), corners.astype(np.float32))
            around = patch(grey, near, mark.grown(_RING), _SCALE).copy()
            inside = slice(round(_RING * _SCALE), -round(_RING * _SCALE))
            around[inside, inside] = 0
            levels.append(_pale_solids(around))
    level = sorted(levels)[-2]  # One corner may have a staple or a thumb.
    # A back that is in register hides its marks behind ours, but not a code that is off centre.
    code = paper.code_area
    if code.left > paper.width / 2 and landmarks.may_be_a_scan:
        right = paper.width - code.left
        behind = Box(
            right - code.width / 2, code.top + 5, right, code.bottom
        )  # Clear of grey type.
        level = max(level, _pale_solids(patch(grey, view, behind, _SCALE)))
    return min(level, 0.45)


def _pale_solids(around: Picture) -> float:
    """The darkness of pale patches with sharp edges, which no stroke, shadow or grain has."""
    solid = cv2.morphologyEx(cv2.blur(around, (3, 3)), cv2.MORPH_CLOSE, square(5))
    paper = max(float(np.quantile(solid, 0.9)), 1)
    clear = cv2.erode(around, square(11)) > 0.55 * paper
    if not clear.any():
        return 0
    edges = cv2.morphologyEx(solid, cv2.MORPH_GRADIENT, square(7))
    grain = np.median(cv2.absdiff(around, cv2.blur(around, (3, 3)))[clear])
    return float(min(paper - solid[clear].min(), 1.5 * edges[clear].max()) - 1.5 * grain) / paper


def without_show_through(ink: Ink, level: float, grey: Picture, fit: Alignment) -> tuple[Ink, bool]:
    """Removes show-through, and says whether any of it could have been light pencil.

    The back is no darker than `level`, and the paper blurs it. Light pencil is as sharp as print.
    """
    if level < NOTICEABLE:
        return ink, False
    marks = blur(ink.marks, 0.7)
    dark = ((cv2.dilate(marks, square(3)) / level - 1) / 0.25).clip(0, 1)
    clear = cv2.dilate(np.maximum(marks > 1.7 * level, ink.printed), square(9)) < 0.1
    pale = clear & (marks > max(0.07, 0.4 * level))
    sharpness = _sharpness(grey, fit)
    edges = cv2.morphologyEx(ink.printed, cv2.MORPH_GRADIENT, square(3))
    is_sharp = pale & (sharpness > _SOFTER * np.median(sharpness[edges >= 0.6 * edges.max()]))
    sharp = cv2.morphologyEx(is_sharp.astype(np.uint8), cv2.MORPH_OPEN, square(2))
    kept = np.maximum(dark, cv2.dilate(sharp, square(15)))
    firm = marks[marks > 1.25 * level]
    if sharp.sum() > 0.3 * pale.sum() and firm.size > 200 and np.median(firm) > 1.6 * level:
        kept = dark  # Sharpness cannot tell, but this solver presses far harder.
    behind = np.minimum(ink.seen, ink.printed)
    seen = np.where(ink.hidden, ink.seen, behind + kept * (ink.seen - behind))
    front = replace(ink, seen=seen.astype(np.float32), dropped=ink.seen - seen)
    return front, bool(sharp.sum() > 2 * CELL)


def _sharpness(grey: Picture, fit: Alignment) -> Floats:
    """On the canvas: how much of the change in light nearby happens from one pixel to the next."""
    soft = cv2.GaussianBlur(grey, (3, 3), 0.6)
    side = max(7, round(fit.resolution / 14) | 1)
    steep = cv2.dilate(cv2.morphologyEx(soft, cv2.MORPH_GRADIENT, square(3)), square(side - 2))
    tall = cv2.morphologyEx(soft, cv2.MORPH_GRADIENT, square(side))
    share = cv2.divide(steep, cv2.add(tall, 2.0), scale=200)
    return remap(cv2.blur(share, (side, side)), fit.places)


def loses_grey(grey: Picture, view: Floats, landmarks: Landmarks) -> bool:
    """Whether a printed line as pale as light pencil has lost half of its darkness."""
    line = landmarks.paper.grey_line
    if line is None or landmarks.on_page[..., 1].max() < line.top - 1:
        return False  # The printer has cut off the foot of the page.
    strip = patch(grey, view, Box(line.left + 1, line.top - 2, line.right - 1, line.top + 2), _FINE)
    paper = max(float(np.median(strip)), 1)
    darkness = np.median((1 - strip / paper).clip(0).sum(axis=0)) / _FINE
    return bool(darkness < 0.5 * GREY_LINE_WIDTH * (1 - int(GREY[1:3], 16) / 255))


def is_washed_out(ink: Ink, heavy: Floats) -> bool:
    """Whether even the blackest print is pale."""
    cores = ink.seen[::2, ::2][heavy[::2, ::2] > 0.9]
    return cores.size > 20 and bool(np.quantile(cores, 0.9) < _WASHED_OUT)


def is_black_and_white(grey: Picture) -> bool:
    """Such a scan can lose a light pencil altogether, and keep a darker one beside it."""
    sample = grey[::8, ::8]
    return bool(((sample > 16) & (sample < 240)).mean() <= 0.003)


def is_barely_there(ink: Ink, back: float, whitened: bool) -> bool:
    """Whether there are marks, all of them pale, and they are not just the back of the page."""
    clear = cv2.dilate(ink.printed, square(5)) < 0.05
    marks = blur(ink.marks * clear, 1.0)[::2, ::2]
    marks = marks[marks > (max(0.02, back) if whitened else NOTICEABLE)]
    return marks.size > 100 and bool(np.quantile(marks, 0.9) < (0.4 if whitened else _PALE))


def strengthened(ink: Ink) -> Ink:
    """With what whitening has left of the pencil joined up, and made as dark as usual."""
    clear = cv2.dilate(ink.printed, square(5)) < 0.05  # JPEG leaves ripples beside the print.
    joined = (cv2.morphologyEx(ink.marks * clear, cv2.MORPH_CLOSE, square(n)) for n in (5, 13))
    marks = blur(np.where(clear, *joined), 0.8) - 0.012
    pen = float(np.quantile(marks[marks > 0.02], 0.8)) if (marks > 0.02).any() else 1.0
    # Whitening takes most from the lightest strokes, so they get most back.
    darker = _USUAL_PEN * (marks / pen).clip(0, 1) ** 0.7
    return replace(ink, seen=np.maximum(ink.seen, darker * (marks > 0)).astype(np.float32))
