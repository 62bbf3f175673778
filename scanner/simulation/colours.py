"""Pens of four colours, and stickers. Neither rubs out, so a white sticker covers a mistake."""

from dataclasses import replace

import cv2

from judge.puzzles.boards.drawing import XY, Box
from judge.puzzles.boards.layers import Kind, Marks
from judge.puzzles.reading import Field
from scanner.simulation.page import Page, Random, in_colour
from scanner.simulation.pen import Pen
from scanner.simulation.shading import shade
from scanner.simulation.writer import Writer
from scanner.simulation.writing import room, write_in

STICKERS = {  # Blue, green and red.
    "red": (50, 45, 225),
    "yellow": (60, 225, 250),
    "green": (80, 170, 50),
    "blue": (210, 120, 35),
    "orange": (45, 145, 250),
    "pink": (200, 165, 250),
}
WHITE = (250, 250, 250)
_SIGNS = (None, None, None, "cross", "circle", "blob")  # With none, the player shades.
_MISTAKES = 0.2  # Of the rate of notes.


def colour_in(
    page: Page, bounds: Box, field: Field, marks: Marks, writer: Writer, rng: Random
) -> Page:
    """The page with a layer of colours or stickers on it."""
    layer = field.layer
    spots = {site: spot for site, spot in field.spots.items() if site not in layer.givens}
    rate = writer.note_rate * _MISTAKES * ("erasures" in writer.notes)
    mistakes = [spot for spot in spots.values() if rng.random() < rate]
    if layer.kind is Kind.STICKER:
        colours, radius = list(STICKERS.values()), rng.uniform(0.26, 0.4)
        colour = colours[writer.habit % len(colours)]
        page = stick(page, mistakes, colour, radius, rng)
        page = stick(page, mistakes, WHITE, radius + 0.04, rng)
        return stick(page, [spots[s] for s in sorted(marks) if s in spots], colour, radius, rng)
    writer = replace(writer, second_tool=None)
    for spot in mistakes:
        pen = Pen(page, bounds, replace(writer, tool=f"{rng.choice(layer.values)}-ink"), rng)
        write_in(pen, spot, "circle")
        page = stick(pen.lift(), [spot], WHITE, 0.45, rng)
    for value in layer.values:
        pen = Pen(page, bounds, replace(writer, tool=f"{value}-ink"), rng)
        sign = _SIGNS[rng.integers(len(_SIGNS))]
        for spot in (spots[site] for site in spots if marks.get(site) == value):
            if sign:
                write_in(pen, spot, sign)
            else:
                shade(pen, spot)
        page = pen.lift()
    return page


def stick(
    page: Page, cells: list[tuple[XY, ...]], colour: tuple[int, ...], radius: float, rng: Random
) -> Page:
    """Opaque discs, each a little off the middle of its cell."""
    image = in_colour(page.image).copy()
    for cell in cells:
        centre = (room(cell)[0] + rng.normal(0, 0.035, 2)) * page.cell + page.origin
        x, y = (centre * 16).astype(int).tolist()
        cv2.circle(image, (x, y), round(radius * page.cell * 16), colour, -1, cv2.LINE_AA, 4)
    return replace(page, image=image)
