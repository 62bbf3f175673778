"""Another page of the booklet, printed and solved, to lie beside a sheet or on its back."""

from functools import lru_cache

import cv2
import numpy as np

from judge.puzzles.boards.drawing import BOLD, Box, Circle, Drawing, Shape, Stroke, Text
from judge.puzzles.reading import Template
from scanner.sheets import Heading, Sheet
from scanner.simulation.page import Image, Page, Random
from scanner.simulation.printing import print_page

_RULES = "Draw one closed loop through the grid, and shade the cells that it leaves out. "
_SIDES = (7, 10, 13, 17)
_STEPS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])


def other_page(width: int, height: int, rng: Random) -> Image:
    """In grey. Its ink is a loose likeness of lines, shading and digits, and working below."""
    side = int(rng.choice(_SIDES))
    page = _printed(side)
    image, ink = page.image.copy(), int(rng.uniform(0, 70))

    def draw(path: Image, unsteady: float) -> None:
        points = (path + rng.normal(0, unsteady, path.shape)) * page.cell + page.origin
        cv2.polylines(image, [points.astype(np.int32)], False, ink, pen, cv2.LINE_AA)

    pen, kind, centred = int(rng.integers(2, 6)), rng.integers(3), rng.choice([0, 0.5])
    for cell in rng.integers(side, size=(side * side // (8, 3, 2)[kind], 2)):
        if kind == 0:
            walk = cell + np.cumsum(_STEPS[rng.integers(4, size=7)], axis=0)
            draw(walk.clip(0, side - 1) + centred, 0.05)
        elif kind == 1:
            turns = int(rng.integers(6, 24))
            draw(cell + np.c_[np.linspace(0.15, 0.85, turns), np.resize([0.15, 0.85], turns)], 0.04)
        else:
            x, y = (cell + rng.normal((0.3, 0.8), 0.05)) * page.cell + page.origin
            digit, font = str(rng.integers(1, 10)), cv2.FONT_HERSHEY_SCRIPT_SIMPLEX
            cv2.putText(image, digit, (int(x), int(y)), font, page.cell / 40, ink, pen, cv2.LINE_AA)
    for start in rng.uniform((0, -1), (side, side + 1.5), (rng.integers(6), 2)):
        draw(start + np.cumsum(rng.normal((0.08, 0), 0.14, (25, 2)), axis=0), 0)
    return cv2.resize(image, (width, height))


@lru_cache(maxsize=len(_SIDES))
def _printed(side: int) -> Page:
    rng = np.random.default_rng(side)
    shapes: list[Shape] = []
    for n in range(side + 1):
        width = BOLD if n in (0, side) else BOLD / 4
        shapes += [Stroke(((n, 0), (n, side)), width), Stroke(((0, n), (side, n)), width)]
    for x, y in (rng.integers(side, size=(side * side // 4, 2)) + 0.5).tolist():
        pearl = Circle((x, y), 0.35, "#000000" if rng.random() < 0.5 else None)
        shapes.append(pearl if side % 2 == 0 else Text((x, y), str(rng.integers(1, 10))))
    template = Template(Drawing(tuple(shapes), Box(0, 0, side, side)), (), f"{side:08x}")
    return print_page(Sheet(template, Heading("The next puzzle", _RULES * 4, "20 points")))
