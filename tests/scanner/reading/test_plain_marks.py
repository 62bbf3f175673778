"""Marks drawn with a graphics library, in nothing like the simulator's styles."""

import cv2
import numpy as np
import pytest

from judge.verdicts.judging import as_usual
from tests.scanner.sheets.examples import printed


class Plain:
    def __init__(self, genre, dpi):
        self.example = printed(genre, dpi=dpi)
        self.image = self.example.page.image.copy()
        self.cell = self.example.page.cell
        (self.field,) = self.example.sheet.template.fields
        self.marked = set(self.example.board.answer[self.field.layer.name])

    def pixels(self, site, share=1):
        spot = np.array(self.field.spots[site])
        spot = spot.mean(axis=0) + (spot - spot.mean(axis=0)) * share
        return (spot * self.cell + self.example.page.origin).round().astype(np.int32)

    def draw(self, sites, grey, share=1, width=0.05):
        ink = np.full_like(self.image, 255)
        for site in sites:
            if self.field.layer.kind.on_edges:
                thickness = max(1, round(width * self.cell))
                cv2.polylines(ink, [self.pixels(site, share)], False, grey, thickness)
            else:
                cv2.fillPoly(ink, [self.pixels(site, share)], grey)
        self.image = np.minimum(self.image, ink)

    def cross(self, sites, grey, size):
        for site in sites:
            for way in (1, -1):
                arm = np.array([(1, way), (-1, -way)]) * size * self.cell / 2
                ends = (self.pixels(site).mean(axis=0) + arm).astype(np.int32)
                cv2.polylines(self.image, [ends], False, grey, max(1, round(0.03 * self.cell)))

    def marking(self):
        return self.example.mark(self.image)

    def read(self):
        reads = as_usual(self.example.board.puzzle, self.example.read(self.image))
        return {place.site for place, read in reads.items() if read[0].value}


@pytest.mark.parametrize("genre", ["masyu", "slitherlink", "walls-sight"])
@pytest.mark.parametrize(
    ("dpi", "grey", "share", "width"),
    [(100, 0, 1, 0.03), (100, 120, 1, 0.16), (160, 60, 0.8, 0.06), (300, 110, 1, 0.02)],
)
def test_ruled_lines(genre, dpi, grey, share, width):
    sheet = Plain(genre, dpi)
    sheet.draw(sheet.marked, grey, share, width)
    assert sheet.marking().verdict == "correct"


@pytest.mark.parametrize("genre", ["nurikabe", "tapa"])
@pytest.mark.parametrize(
    ("dpi", "grey", "share"), [(100, 0, 1), (100, 190, 1), (160, 90, 0.55), (160, 140, 1.06)]
)
def test_flat_fills(genre, dpi, grey, share):
    sheet = Plain(genre, dpi)
    sheet.draw(sheet.marked, grey, share)
    assert sheet.marking().verdict == "correct"


@pytest.mark.parametrize("grey", [0, 110, 180])
@pytest.mark.parametrize("rows", [range(2, 7), range(10)])
def test_a_solid_block_is_no_shadow(grey, rows):
    sheet = Plain("nurikabe", 100)
    block = {(row, column) for row in rows for column in range(6)}
    sheet.draw(block, grey)
    assert sheet.read() == block


@pytest.mark.parametrize(
    ("genre", "size"), [("tapa", 0.8), ("nurikabe", 0.6), ("slitherlink", 0.4), ("masyu", 0.25)]
)
def test_a_big_cross_on_every_empty_site(genre, size):
    sheet = Plain(genre, 160)
    sheet.draw(sheet.marked, 70, 0.9 if genre in ("tapa", "nurikabe") else 1)
    sheet.cross(set(sheet.field.spots) - sheet.marked, 70, size)
    marking = sheet.marking()
    assert marking.verdict != "incorrect"
    assert len(marking.doubts) <= 3


@pytest.mark.parametrize("genre", ["masyu", "slitherlink", "nurikabe"])
def test_a_paler_extra_mark_is_never_correct(genre):
    sheet = Plain(genre, 100)
    sheet.draw(sheet.marked, 30)
    sheet.draw([min(set(sheet.field.spots) - sheet.marked)], 160)
    assert sheet.marking().verdict == "review"
