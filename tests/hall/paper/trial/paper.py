"""The trial leaf, printed, filled in by a simulated pencil, and scanned."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from hall.paper.trial.leaf import ERASED, copyings, trial_pages
from scanner.pictures import load_picture
from scanner.sheets import A4, print_sheets
from scanner.sheets.trial import PLEDGE, placement_of
from scanner.simulation import Page, Writer, fill, misprint, photograph
from scanner.simulation.page import in_colour

PER_MM = 8


def faded(before, after, share):
    return cv2.addWeighted(in_colour(before), 1 - share, after, share, 0)


@cache
def printed(layout, side, paper=A4, event=1):
    pdf = print_sheets(trial_pages(event, paper, layout))
    return load_picture(pdf, side - 1, side=round(paper.height * PER_MM))


def filled(image, side, seed=1, tool="pencil", erasure=0.12, skip=(), pledge=True, paper=A4):
    writer = Writer.random(seed, tool=tool)
    for row, grids in enumerate(copyings(side)):
        for column, it in enumerate(grids):
            if (row, column) in skip:
                continue
            place = placement_of(paper, row, column)
            page = Page(image, tuple(PER_MM * np.array(place.origin)), PER_MM * place.cell)
            drawn = fill(page, it.template, it.answer, writer, seed + 10 * row + column).image
            image = faded(image, drawn, 0.6 if it.light else 1)
            if "number" in it.answer:
                eight = {"number": {ERASED: 8}}
                drawn = fill(replace(page, image=image), it.template, eight, writer, seed).image
                image = faded(image, drawn, erasure)
    if side == 2 and pledge:
        left, top, right, bottom = (round(PER_MM * it) for it in PLEDGE.grown(-1))
        zigzag = [(x, (top, bottom)[x // 6 % 2]) for x in range(left, right, 6)]
        cv2.polylines(image, [np.array(zigzag)], False, (110, 110, 110), 3)
    return image


def through(front, back, level):
    """With the other side showing through, exactly in register."""
    ink = cv2.GaussianBlur(255 - cv2.flip(in_colour(back), 1), (0, 0), 0.25 * PER_MM)
    return cv2.multiply(
        in_colour(front), 255 - cv2.convertScaleAbs(ink, alpha=level), scale=1 / 255
    )


def scanned(image, device="office-grey", seed=1):
    return photograph(Page(image, (0, 0), 1), seed, device).encoded()


def one_side(device="office-grey", seed=1, paper=A4, **filling):
    page = misprint(Page(printed("one-side", 1, paper), (0, 0), 1), seed, device)
    return scanned(filled(page.image, 1, seed, paper=paper, **filling), device, seed)


def two_sides(layout="both-sides", level=0.02, device="office-grey", seed=1, **filling):
    first, second = (filled(printed(layout, n), n, seed + n, **filling) for n in (1, 2))
    faces = [through(first, second, level), through(second, first, level)]
    if layout == "folded":
        rest = in_colour(printed(layout, 3))
        faces = [np.hstack([rest, faces[0]]), np.hstack([faces[1], rest])]
    return [scanned(face, device, seed + n) for n, face in enumerate(faces)]
