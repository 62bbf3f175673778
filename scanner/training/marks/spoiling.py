"""What printers, paper and cameras do to a small piece of a page, once it is straightened again.

Photographing and aligning whole pages would take five times as long. The ranges here are wider
than those of the simulated devices, which are left to measure with.
"""

from dataclasses import replace

import cv2
import numpy as np

from judge.puzzles.boards.drawing import (
    BLACK,
    GREY,
    THIN,
    WHITE,
    Circle,
    Drawing,
    Shape,
    Stroke,
    Text,
)
from scanner.reading.canvas import CELL, Floats, blur, square, step
from scanner.simulation.page import Image, Random, clouds, speckle
from scanner.training.marks.visibility import pencil_of

MODES = (*["photo"] * 6, *["scan"] * 3, "bilevel", "whitened")


def restyled(drawing: Drawing, rng: Random) -> Drawing:
    """As another publisher might print it."""
    weight = float(np.exp(rng.uniform(np.log(0.6), np.log(6))))
    colour = (BLACK, BLACK, GREY, "#555555")[rng.integers(4)]
    dash = (None, None, (0.06, 0.06), (0.12, 0.08), (0.02, 0.06))[rng.integers(5)]

    def ruled(shape: Shape) -> Shape:
        if isinstance(shape, Stroke) and shape.width <= THIN:
            dashed = dash if weight < 2 else None
            return replace(shape, width=THIN * weight, colour=colour, dash=dashed)
        return shape

    return misprinted(replace(drawing, shapes=tuple(map(ruled, drawing.shapes))), rng)


def misprinted(drawing: Drawing, rng: Random) -> Drawing:
    """With type, pearls and lines that are a little unlike those expected."""
    size, radius, width = rng.uniform((0.85, 0.88, 0.75), (1.2, 1.12, 1.35))
    dx, dy = rng.normal(0, 0.025, 2)
    bold, rim = rng.random() < 0.4, rng.uniform(0.8, 2)

    def changed(shape: Shape) -> Shape:
        if isinstance(shape, Text):
            at = shape.at[0] + dx, shape.at[1] + dy
            return replace(
                shape, at=at, size=shape.size * size, bold=bold and shape.colour != WHITE
            )
        if isinstance(shape, Circle):
            return replace(shape, radius=shape.radius * radius, width=shape.width * rim)
        return replace(shape, width=shape.width + min(shape.width, 0.05) * (width - 1))

    return replace(drawing, shapes=tuple(map(changed, drawing.shapes)))


def toner(ink: Floats, rng: Random) -> Image:
    """The printed page, as this printer leaves it."""
    if rng.random() < 0.25:
        ink = ink + rng.uniform(0, 0.6) * (cv2.dilate(ink, square(3)) - ink)
    ink = ink ** rng.uniform(0.8, 1.25) * (1 - 0.4 * rng.random() ** 2)
    if rng.random() < 0.2:
        ink = ink * (1 - rng.uniform(0, 0.35) * clouds(len(ink), len(ink), rng, 6).clip(0, 1))
    return cv2.convertScaleAbs(ink, alpha=-255, beta=255)


def rubbed_out(page: Image, marked: Image, rng: Random) -> Image:
    """The page with the ghosts of these marks."""
    marks = blur(pencil_of(page, marked), rng.uniform(0.3, 1.2))
    return cv2.convertScaleAbs(page * (1 - rng.uniform(0.07, 0.23) * marks))


def photographed(page: Image, back: Image, mode: str, rng: Random) -> Image:
    """A grey picture of the page, through which `back` shows."""
    side = len(page)
    image: Floats = page.astype(np.float32)
    if rng.random() < 0.55:
        behind = np.roll(back[:, ::-1], rng.integers(-CELL, CELL, 2), axis=(0, 1))
        strength = rng.uniform(0.02, 0.1) if rng.random() < 0.7 else rng.uniform(0.1, 0.3)
        image *= 1 - strength * blur(1 - behind / np.float32(255), rng.uniform(0.7, 2))
    image *= _blemishes(side, rng)
    scanned = mode != "photo"
    if not scanned:
        image *= _light(side, rng)
    # What is left of curl and slip after alignment.
    off = rng.uniform(0.3, 2.2) if rng.random() < 0.92 else rng.uniform(2, 4.5)
    grid = np.indices((side, side), np.float32)
    x, y = (axis + off * (clouds(side, side, rng, 5) - 0.5) for axis in grid[::-1])
    image = cv2.remap(image, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    fine = min(1.25, rng.uniform(0.8, 2.5) if scanned else rng.uniform(0.4, 2))
    taken = round(side * fine)
    image = cv2.resize(image, (taken, taken), interpolation=cv2.INTER_AREA if fine < 1 else 1)
    image = blur(image, rng.uniform(0.3, 0.6 if scanned else 1.25))
    if not scanned and rng.random() < 0.3:  # Phones sharpen.
        image += rng.uniform(0.3, 1) * (image - blur(image, 1.5))
    noise = speckle(taken, taken, rng, 128, rng.uniform(1, 3 if scanned else 8) / max(fine, 1))
    image = 0.94 * image + noise - 120
    if scanned and rng.random() < 0.12:  # A streak was here, and has been painted over.
        rows = image if rng.random() < 0.5 else image.T
        left, wide = rng.integers((0, 2), (taken - 8, 7))
        rows[:, left : left + wide] = np.maximum(rows[:, [left]], rows[:, [left + wide]])
    if mode == "bilevel":  # The scanner's pixels are finer than these, so edges stay grey.
        image = 255 * step(image, rng.uniform(170, 205), rng.uniform(8, 45))
    elif mode == "whitened":
        image = 255 * (image / rng.uniform(190, 245)).clip(0, 1) ** rng.uniform(0.7, 1.2)
    saved = cv2.imencode(
        ".jpg", image.clip(0, 255).astype(np.uint8), [1, int(rng.integers(55, 95))]
    )
    grey = cv2.imdecode(saved[1], cv2.IMREAD_GRAYSCALE)
    assert grey is not None
    return cv2.resize(grey, (side, side), interpolation=cv2.INTER_LINEAR)


def _blemishes(side: int, rng: Random) -> Floats:
    """Smudges, specks, and what the removal of a streak or a crease leaves."""
    dirt = np.zeros((side, side), np.float32)
    for _ in range(rng.integers(1, 6) * (rng.random() < 0.3)):
        axes = rng.integers(CELL // 6, CELL, 2).tolist()
        darkness = rng.uniform(0.02, 0.13)
        cv2.ellipse(dirt, rng.integers(side, size=2).tolist(), axes, 45, 0, 360, darkness, -1)
    dirt = blur(dirt, 5) if dirt.any() else dirt
    if rng.random() < 0.25:
        x, slope = int(rng.integers(side)), int(rng.normal(0, side * rng.choice([0.01, 0.2])))
        line = np.zeros_like(dirt)
        cv2.line(line, (x, 0), (x + slope, side), rng.uniform(0.02, 0.13), int(rng.integers(1, 5)))
        dirt += blur(line if rng.random() < 0.5 else line.T.copy(), rng.uniform(0.6, 2.5))
    for _ in range(rng.integers(1, 25) * (rng.random() < 0.2)):
        cv2.circle(dirt, rng.integers(side, size=2).tolist(), 0, rng.uniform(0.2, 0.9), -1)
    return 1 - dirt


def _light(side: int, rng: Random) -> Floats:
    small = side // 8
    shadow = np.zeros((small, small), np.float32)
    if rng.random() < 0.5:
        axes = rng.integers(small // 4, small, 2).tolist()
        centre = rng.integers(-small // 3, small * 4 // 3, 2).tolist()
        cv2.ellipse(shadow, centre, axes, rng.uniform(0, 180), 0, 360, rng.uniform(0.1, 0.6), -1)
        shadow = blur(shadow, rng.uniform(1, 6))
    level = (rng.uniform(0.6, 1) - 0.12 * clouds(small, small, rng, 3)) * (1 - shadow)
    return cv2.resize(level, (side, side))
