"""A picture of a booklet's page that shows where its grids are taken to be."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from judge.puzzles.boards.drawing import XY, Box
from judge.puzzles.reading import Template
from scanner.booklets.document import Booklet, Spot
from scanner.booklets.proofreading import Difference

_BLUE, _RED, _AMBER, _RULER = (200, 90, 0), (30, 30, 220), (0, 150, 240), (120, 150, 0)
_FONT = cv2.FONT_HERSHEY_SIMPLEX


class Shown(NamedTuple):
    label: str
    template: Template
    spot: Spot
    differences: Sequence[Difference]


def preview(booklet: Booklet, page: int, grids: Sequence[Shown]) -> bytes:
    """A PNG with rulers in millimetres, a dot where each mark is looked for, and differences."""
    grey, scale = booklet.picture(page, 5)
    picture = cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)

    def pixel(at: XY) -> tuple[int, int]:
        return round(at[0] * scale), round(at[1] * scale)

    width, height = booklet.sizes[page]
    lined = picture.copy()
    for at in range(10, round(max(width, height)), 10):
        cv2.line(lined, pixel((at, 0)), pixel((at, height)), _RULER)
        cv2.line(lined, pixel((0, at)), pixel((width, at)), _RULER)
    picture = cv2.addWeighted(picture, 0.85, lined, 0.15, 0)
    for at in range(10, round(max(width, height)), 10):
        for place in ((at - 2, 3), (0.5, at + 0.8)):
            cv2.putText(picture, str(at), pixel(place), _FONT, 0.4, _RULER, 1, cv2.LINE_AA)
    for label, template, spot, differences in grids:
        box = spot.box
        cv2.rectangle(picture, pixel(box[:2]), pixel(box[2:]), _BLUE, 2)
        corner = pixel((box.left, box.top - 1.5))
        for colour, weight in (((255, 255, 255), 6), (_BLUE, 2)):
            cv2.putText(picture, label, corner, _FONT, 0.6, colour, weight, cv2.LINE_AA)
        sites = [np.mean(it, axis=0) for field in template.fields for it in field.spots.values()]
        for x, y in sites:
            centre = spot.on_page(template.drawing, Box(x, y, x, y)).centre
            cv2.circle(picture, pixel(centre), 2, _BLUE, -1, cv2.LINE_AA)
        for difference in differences:
            ring = spot.on_page(template.drawing, Box(*difference.at, *difference.at).grown(0.55))
            radius, colour = round(ring.width / 2 * scale), _RED if difference.sure else _AMBER
            cv2.circle(picture, pixel(ring.centre), radius, colour, 3, cv2.LINE_AA)
    return cv2.imencode(".png", picture)[1].tobytes()
