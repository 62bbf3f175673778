"""Compares what a booklet prints with a puzzle's own clues."""

import math
import string
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np

from judge.puzzles.boards.drawing import XY, Box, Text
from judge.puzzles.reading import Template
from scanner.booklets.document import Booklet, Spot
from scanner.pictures import Picture
from scanner.reading.canvas import Floats, blur
from scanner.reading.printed_clues import has_tesseract, read_glyphs
from scanner.sheets.shapes import render

_CELL = 96
_GLYPH = 26
_NOTHING, _SIGN, _BLACK = "nothing", "a sign", "a black cell"
_SMALL, _WIDEST = 0.3, 0.6  # Cells. The height of a cage's total, and the width of a character.


class Difference(NamedTuple):
    at: XY
    """In the drawing."""
    where: str
    printed: str
    expected: str
    sure: bool = True
    """False where a person must look, because the printing could not be read."""

    def __str__(self) -> str:
        if not self.sure:
            return f"{self.where}: check by eye that the booklet has {self.expected}"
        return f"{self.where}: the booklet has {self.printed}, the puzzle file {self.expected}"


@dataclass
class Proof:
    differences: list[Difference] = field(default_factory=list)
    compared: int = 0
    passed_over: int = 0
    """Clues that were not compared: keys and lists, or all type if Tesseract is absent."""


class _Glyph(NamedTuple):
    at: XY
    picture: Picture
    size: XY


@dataclass(frozen=True)
class _View:
    """A part of the drawing as ink, from 0 to 1."""

    ink: Floats
    part: Box

    def around(self, at: XY, across: float, down: float) -> Floats:
        x, y = (at[0] - self.part.left) * _CELL, (at[1] - self.part.top) * _CELL
        rows = slice(round(y - down * _CELL), round(y + down * _CELL))
        return self.ink[rows, round(x - across * _CELL) : round(x + across * _CELL)]


def proofread(booklet: Booklet, template: Template, spot: Spot) -> Proof:
    drawing, part = template.drawing, template.drawing.bounds.grown(0.6)
    theirs = _View(1 - booklet.cut(spot, drawing, part, _CELL) / np.float32(255), part)
    ours = _View(1 - render(drawing, part, _CELL) / np.float32(255), part)
    proof, clues = Proof(), defaultdict(list)
    for text in (it for it in drawing.shapes if isinstance(it, Text) and it.text.strip()):
        if _is_clue(text, template):
            clues[_zone(text.at, template)].append(text)
        else:
            proof.passed_over += 1
    glyphs = _glyphs(theirs, template, clues)
    if template.square:
        proof.differences += _borders(ours, theirs, template)
        wanted = {at: _symbol(ours, at) for at in _centres(template) if at not in clues}
        proof.compared += sum(it != _NOTHING for it in wanted.values())
        proof.differences += _odd_symbols(wanted, theirs, glyphs, template)
    if not template.square:
        proof.differences += _strays(glyphs, _glyphs(ours, template, clues), template)
    if has_tesseract():
        proof.differences += _misprints(clues, glyphs, theirs, template)
        proof.compared += len(clues)
    else:
        proof.passed_over += len(clues)
    proof.differences.sort(key=lambda it: it.at[::-1])
    return proof


def _within(box: Box, at: XY) -> bool:
    return box.left < at[0] < box.right and box.top < at[1] < box.bottom


def _is_clue(text: Text, template: Template) -> bool:
    """Keys and lists are left out, since each setter lays them out in their own way."""
    beside = _within(template.drawing.grid.grown(2 if template.square else 1), text.at)
    inside = _within(template.drawing.grid, text.at)
    plain = text.text.isascii() and text.text.isalnum() and not text.turn
    return plain and (inside or (beside and text.size > 0.38))


def _zone(at: XY, template: Template) -> XY:
    """The numbers of one cell belong together, however they are arranged in it."""
    grid = template.drawing.grid
    if not template.square or not _within(grid, at):
        return at
    return grid.left + int(at[0] - grid.left) + 0.5, grid.top + int(at[1] - grid.top) + 0.5


def _centres(template: Template) -> Iterator[XY]:
    grid = template.drawing.grid
    for row, column in np.ndindex(template.square or (0, 0)):
        yield grid.left + column + 0.5, grid.top + row + 0.5


def _name(at: XY, template: Template) -> str:
    grid = template.drawing.grid
    x, y = at[0] - grid.left, at[1] - grid.top
    if not template.square:
        return f"{x / grid.width:.0%} across and {y / grid.height:.0%} down"
    if 0 < x < grid.width and 0 < y < grid.height:
        return f"r{int(y) + 1}c{int(x) + 1}"
    if 0 < x < grid.width:
        return f"{'above' if y < 0 else 'below'} column {int(x) + 1}"
    return f"{'left' if x < 0 else 'right'} of row {math.floor(y) + 1}"


def _symbol(view: _View, centre: XY) -> str:
    ink = view.around(centre, 0.4, 0.4)
    paper = float(np.quantile(ink, 0.05))
    dark = ink > paper + 0.25
    axis = (np.arange(len(ink)) + 0.5) / _CELL - 0.4
    radius = np.hypot(*np.meshgrid(axis, axis))
    if paper > 0.6:
        return _BLACK
    if dark.mean() < 0.01:
        return _NOTHING
    if dark[radius < 0.17].mean() > 0.95:
        return "a solid shape"
    return "a ring" if dark[radius < 0.15].mean() < 0.02 else _SIGN


def _odd_symbols(
    wanted: dict[XY, str], theirs: _View, glyphs: list[_Glyph], template: Template
) -> Iterator[Difference]:
    """What is neither a character nor a kind of clue that the puzzle has is decoration."""
    kinds = {*wanted.values(), _BLACK}
    large = [it.at for it in glyphs if it.size[1] > _SMALL and it.size[0] < _WIDEST]
    for centre, expected in wanted.items():
        printed = _symbol(theirs, centre)
        lettered = any(math.dist(at, centre) < 0.2 for at in large)
        if printed != expected and (expected != _NOTHING or printed in kinds or lettered):
            yield Difference(centre, _name(centre, template), printed, expected)


def _borders(ours: _View, theirs: _View, template: Template) -> Iterator[Difference]:
    """The walls of regions, told from plain lines by their weight in the same grid."""
    sides = [
        ((x + dx / 2, y + dy / 2), (0.4 - 0.32 * dx, 0.4 - 0.32 * dy), (x, y), (x + dx, y + dy))
        for x, y in _centres(template)
        for dx, dy in ((1, 0), (0, 1))
        if _within(template.drawing.grid, (x + dx, y + dy))
    ]
    expected, printed = (
        np.array([_weight(view.around(at, *reach)) for at, reach, _, _ in sides])
        for view in (ours, theirs)
    )
    bold = expected > 0.055
    if bold.all() or not bold.any():
        return
    thin, heavy = np.median(printed[~bold]), np.median(printed[bold])
    for index in np.flatnonzero((printed > max((thin + heavy) / 2, 1.15 * thin)) != bold):
        at, _, first, second = sides[index]
        words = ("a plain line", "a wall")
        where = f"{_name(first, template)}-{_name(second, template)}"
        yield Difference(at, where, words[not bold[index]], words[bool(bold[index])])


def _weight(side: Floats) -> float:
    """A line's usual width, which dots on it and lines across it do not change."""
    return float(np.quantile(side.sum(axis=int(np.argmin(side.shape))), 0.5)) / _CELL


def _glyphs(view: _View, template: Template, clues: dict[XY, list[Text]]) -> list[_Glyph]:
    """Every blot of the size of a character. The grid is one far larger, or many far smaller."""
    view = _View(view.ink.copy(), view.part)
    for centre in clues if template.square else ():
        cell = view.around(centre, 0.46, 0.46)
        if np.median(cell) > 0.6:  # White type on a black cell.
            cell[:] = 1 - cell
    _, labels, boxes, _ = cv2.connectedComponentsWithStats((view.ink > 0.38).astype(np.uint8))
    glyphs = []
    for label, (x, y, width, height, _) in enumerate(boxes.tolist()):
        if label and 0.17 < height / _CELL < 0.88 and 0.02 < width / _CELL < 0.9:
            blot = np.pad(labels[y : y + height, x : x + width] == label, 2).astype(np.float32)
            size = max(3, round(blot.shape[1] * _GLYPH / len(blot))), _GLYPH
            small = cv2.resize(blot, size, interpolation=cv2.INTER_AREA)
            at = view.part.left + (x + width / 2) / _CELL, view.part.top + (y + height / 2) / _CELL
            extent = width / _CELL, height / _CELL
            if not _on_a_line(at, template):
                glyphs.append(_Glyph(at, (255 - 255 * small).astype(np.uint8), extent))
    return [it for it in glyphs if not any(_encloses(it, other) for other in glyphs)]


def _encloses(ring: _Glyph, inner: _Glyph) -> bool:
    room = np.subtract(ring.size, inner.size) / 2 - np.abs(np.subtract(ring.at, inner.at))
    return bool(room.min() > 0.02 and min(ring.size) > _WIDEST)


def _on_a_line(at: XY, template: Template) -> bool:
    grid = template.drawing.grid
    off = np.abs((np.subtract(at, (grid.left, grid.top)) + 0.5) % 1 - 0.5).min()
    return bool(template.square and _within(grid.grown(0.07), at) and off < 0.07)


def _strays(theirs: list[_Glyph], ours: list[_Glyph], template: Template) -> Iterator[Difference]:
    points = [at for it in template.fields for spot in it.spots.values() for at in spot]
    hull = cv2.convexHull(np.array(points, np.float32))
    for glyph in theirs:
        inside = cv2.pointPolygonTest(hull, glyph.at, True) > 0.1
        if inside and all(math.dist(glyph.at, it.at) > 0.5 for it in ours):
            yield Difference(glyph.at, _name(glyph.at, template), "a sign", _NOTHING)


def _misprints(
    clues: dict[XY, list[Text]], glyphs: list[_Glyph], theirs: _View, template: Template
) -> Iterator[Difference]:
    held: dict[XY, list[_Glyph]] = {zone: [] for zone in clues}
    for glyph in sorted(glyphs, key=lambda it: it.at) if clues else ():
        apart, zone = min(
            (max(abs(glyph.at[0] - x), abs(glyph.at[1] - y)), (x, y)) for x, y in held
        )
        # Small type in the corner of a large clue's cell is a cage's total.
        aside = glyph.size[1] < _SMALL and apart > 0.25 and clues[zone][0].size > 0.5
        if apart < 0.46 and not aside:
            held[zone].append(glyph)
    alphabets = defaultdict(list)
    for zone, texts in clues.items():
        signs = set("".join(it.text for it in texts))
        kinds = (string.digits, string.ascii_uppercase, string.ascii_lowercase)
        alphabets["".join(kind for kind in kinds if signs & set(kind))].append(zone)
    for alphabet, zones in alphabets.items():
        read = iter(_spelled([it.picture for zone in zones for it in held[zone]], alphabet))
        for zone in zones:
            signs_read = [next(read) for _ in held[zone]]
            printed, expected = "".join(signs_read), "".join(it.text for it in clues[zone])
            several = len(clues[zone]) > 1
            if all(signs_read) and (
                sorted(printed) == sorted(expected) if several else printed == expected
            ):
                continue
            # Outside the grid, a clue that is not where we draw it may just be set elsewhere.
            sure = all(signs_read) and _within(template.drawing.grid, zone)
            if not signs_read and theirs.around(zone, 0.25, 0.25).max() > 0.6:
                sure = False  # A line runs through whatever is there.
            yield Difference(
                zone,
                _name(zone, template),
                (" " * several).join(signs_read) or _NOTHING,
                " ".join(it.text for it in clues[zone]),
                sure,
            )


def _spelled(pictures: list[Picture], alphabet: str) -> list[str]:
    """Type repeats exactly, so glyphs of one shape vote together on what they are."""
    if not pictures:
        return []
    shapes = np.array(
        [blur(cv2.resize(it, (16, 24)).astype(np.float32), 0.8).ravel() for it in pictures]
    )
    widths = np.array([it.shape[1] for it in pictures])
    read = read_glyphs(pictures, alphabet)
    spelled = []
    for shape, width in zip(shapes, widths, strict=True):
        alike = (np.abs(shapes - shape).max(axis=1) < 70) & (np.abs(widths - width) <= 1)
        votes = Counter(read[index].text for index in np.flatnonzero(alike) if read[index].text)
        spelled.append(votes.most_common(1)[0][0] if votes else "")
    return spelled
