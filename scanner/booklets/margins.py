"""Makes room on a booklet's page for our marks, codes and name line."""

from typing import NamedTuple

import cv2
import numpy as np

from judge.puzzles.boards.drawing import Box
from judge.refusal import Refusal
from scanner.booklets.document import Booklet
from scanner.sheets.layout import QUIET_ZONE, Frame, frame_for
from scanner.sheets.stamping import covered_by

_SMALLEST_SIDE = 105.0
_STEPS = 20


class Fit(NamedTuple):
    """How their page lies on the printed one: shrunk by `scale`, then moved."""

    frame: Frame
    scale: float
    x: float
    y: float

    def box(self, box: Box) -> Box:
        return Box(
            *(at * self.scale + by for at, by in zip(box, (self.x, self.y) * 2, strict=True))
        )


def name_line(frame: Frame) -> Box:
    inset = frame.margin + frame.mark_side + 2 * QUIET_ZONE
    return Box(inset, frame.head, frame.width - inset, frame.head + 4.5)


def fit_page(booklet: Booklet, page: int, codes: int) -> Fit:
    """The least change that leaves nothing of theirs under anything of ours."""
    across, down = booklet.sizes[page]
    frame = frame_for(max(across, _SMALLEST_SIDE), max(down, _SMALLEST_SIDE))
    if codes > frame.most_codes:
        cause = f"page {page + 1} has {codes} puzzles, and room for {frame.most_codes} codes"
        raise Refusal(cause, booklet.source)
    picture, scale = booklet.picture(page, 4)
    ink = (picture < 250).astype(np.uint8)
    x, y, width, height = (pixels / scale for pixels in cv2.boundingRect(ink))
    ours = [name_line(frame), *covered_by(frame, codes)]
    room = frame.puzzle_area.grown(-0.5)
    least = min(1, room.width / max(width, 1), room.height / max(height, 1))

    def moved(start: float, length: float, low: float, high: float) -> float:
        centred = start + length * (1 - least) / 2
        return max(low, min(centred, high - length * least)) - start * least

    right, down = moved(x, width, room.left, room.right), moved(y, height, room.top, room.bottom)
    for share in np.linspace(0, 1, _STEPS + 1).tolist():
        fit = Fit(frame, 1 + (least - 1) * share, right * share, down * share)
        back = Fit(frame, scale / fit.scale, -fit.x * scale / fit.scale, -fit.y * scale / fit.scale)
        covered = (np.clip(back.box(box).grown(1), 0, None).astype(int) for box in ours)
        if not any(ink[top:bottom, left:end].any() for left, top, end, bottom in covered):
            break
    return fit
