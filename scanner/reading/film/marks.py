"""Looks for the corner marks where they were, which tells that the sheet has not moved."""

from functools import cache

import cv2
import numpy as np

from judge.puzzles.boards.drawing import Box
from scanner.pictures import Picture
from scanner.reading.canvas import Floats, blur, project
from scanner.sheets.layout import MARK_DICTIONARY, Paper

_SIDE = 28  # Pixels to a mark, which is 7 modules.
_BORDER = 4
_REACH = 8  # About 3 mm: a knock to the desk or the camera's stand.
_ALIKE = 0.75


def follow_marks(grey: Picture, paper: Paper, view: Floats) -> dict[int, Floats]:
    """For each mark that is in sight, how many millimetres it lies from where `view` has it."""
    shifts = {}
    for number, box in paper.marks.items():
        step = box.width / _SIDE
        area = box.grown((_BORDER + _REACH) * step)
        scores = cv2.matchTemplate(
            _cut(grey, view, area, step), _pattern(number), cv2.TM_CCOEFF_NORMED
        )
        _, score, _, (x, y) = cv2.minMaxLoc(scores)
        if score > _ALIKE and 0 < min(x, y) <= max(x, y) < 2 * _REACH:
            peak = x + _between(scores[y, x - 1 : x + 2]), y + _between(scores[y - 1 : y + 2, x])
            shifts[number] = (np.array(peak) - _REACH) * step
    return shifts


def moved_view(paper: Paper, view: Floats, shifts: dict[int, Floats]) -> Floats:
    """A mark that is out of sight is taken to have moved with the others."""
    usual = np.mean(list(shifts.values()), axis=0)
    were = np.array([box.centre for box in paper.marks.values()], np.float32)
    are = were + [shifts.get(number, usual) for number in paper.marks]
    return cv2.getPerspectiveTransform(were, project(are, view))


def _cut(grey: Picture, view: Floats, area: Box, step: float) -> Floats:
    half = step / 2
    to_page = np.array([[step, 0, area.left + half], [0, step, area.top + half], [0, 0, 1]])
    side = round(area.width / step)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(grey, view @ to_page, (side, side), flags=flags)


@cache
def _pattern(number: int) -> Floats:
    mark = cv2.aruco.getPredefinedDictionary(MARK_DICTIONARY).generateImageMarker(number, _SIDE)
    return blur(np.pad(mark, _BORDER, constant_values=255), 0.8)


def _between(three: Floats) -> float:
    """The top of the parabola through three scores."""
    before, peak, after = three.tolist()
    return float((after - before) / (2 * (2 * peak - before - after) + 1e-6))
