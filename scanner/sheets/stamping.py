"""Draws corner marks and codes, on a canvas that counts millimetres from the top left."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby

import cv2
from reportlab.pdfgen.canvas import Canvas

from judge.puzzles.boards.drawing import BLACK, GREY, Box
from judge.puzzles.reading import SheetCode
from judge.refusal import Refusal
from scanner.sheets.code import Slot, Stamp
from scanner.sheets.layout import (
    GREY_LINE_WIDTH,
    MARK_DICTIONARY,
    QUIET_ZONE,
    Frame,
    Paper,
    Placement,
)


def stamp_frame(
    canvas: Canvas,
    frame: Frame,
    puzzles: Sequence[tuple[SheetCode, str, Placement]],
    *,
    theirs: bool = False,
) -> list[Stamp]:
    """The marks, and a code for each puzzle from its code, fingerprint and placement."""
    if len(puzzles) > frame.most_codes:
        raise Refusal(f"a page of this size has room for the codes of {frame.most_codes} puzzles")
    stamps = [
        Stamp(*puzzle, Slot(number, len(puzzles), theirs), frame.edition)
        for number, puzzle in enumerate(puzzles)
    ]
    canvas.setFillColor("#ffffff")
    for white in covered_by(frame, len(stamps)):
        canvas.rect(white.left, white.top, white.width, white.height, stroke=0, fill=1)
    stamp_marks(canvas, frame)
    for number, stamp in enumerate(stamps):
        stamp_code(canvas, stamp, frame.code_box(number, len(stamps)))
    if frame.grey_line:
        canvas.setStrokeColor(GREY)
        canvas.setLineWidth(GREY_LINE_WIDTH)
        canvas.line(*frame.grey_line)
    return stamps


def covered_by(frame: Frame, codes: int) -> list[Box]:
    """What a frame prints, each with the white around it."""
    boxes = [*frame.marks.values(), *(frame.code_box(number, codes) for number in range(codes))]
    return [box.grown(QUIET_ZONE) for box in (*boxes, frame.grey_line) if box]


def stamp_marks(canvas: Canvas, paper: Paper) -> None:
    for number, box in paper.marks.items():
        _modules(canvas, _mark(number), box)


def stamp_code(canvas: Canvas, stamp: Stamp, box: Box) -> None:
    _modules(canvas, stamp.modules(), box)


@cache
def _mark(number: int) -> Sequence[Sequence[int]]:
    dictionary = cv2.aruco.getPredefinedDictionary(MARK_DICTIONARY)
    return list((dictionary.generateImageMarker(number, dictionary.markerSize + 2) == 0).tolist())


def _modules(canvas: Canvas, rows: Sequence[Sequence[int]], box: Box) -> None:
    """One path, so that no viewer leaves hairlines between the squares."""
    runs = []
    for y, row in enumerate(rows):
        x = 0
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                runs.append(f"{x} {y} {length} 1 re")
            x += length
    canvas.saveState()
    canvas.setFillColor(BLACK)
    canvas.transform(box.width / len(rows), 0, 0, box.width / len(rows), box.left, box.top)
    canvas.addLiteral("\n".join([*runs, "f"]))  # In whole modules, which is quick and small.
    canvas.restoreState()
