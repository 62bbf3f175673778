"""Positive evidence that a sheet is wrong, which alone can give it zero with no judge.

It must hold for notations that nobody has thought of. Whatever the notation, a line needs ink near
it, and a shaded cell must look different from the white one beside it.
"""

from collections.abc import Iterator
from functools import cached_property
from statistics import mean, median
from typing import Any

from judge.puzzles.boards.layers import Answer, Kind, Layer, Marks
from judge.puzzles.boards.sites import Cell
from judge.puzzles.boards.traced import traced
from judge.puzzles.geometries.grid import cells_beside
from judge.puzzles.pencil_marks import CellMark, EdgeMark, is_drawn
from judge.puzzles.reading import UNCLEAR, Beside, Place
from judge.verdicts.interpretation import SURE
from judge.verdicts.sheet import Sheet

UNTOUCHED = "the sheet is untouched"
UNFINISHED = "the answer is unfinished"
FAR_OFF = "the answer is far from right"

_MISSING = 2, 4  # The fewest marks that are a part of the answer: of a small one, and of any.
_ASTRAY = 6  # Edges.
_CONFUSIONS = 4
_CONCEIVABLE = 0.002
_ALIKE = 0.3  # Of the neighbours that should differ.
_MURKY = 1 / 3  # Of the cells.
_CLEAN = 0.95  # The share of the cells that counts as all of them.
_ANOTHER = 0.2  # Of the cells.
_PLAIN = 0.97
_EQUAL = 1.15
_UNEQUAL = 1.5  # Two marks of one kind may still mean different things, if one is so much heavier.
_ONLY_NOTES = (CellMark.NOTHING, CellMark.NOTES, CellMark.DOT)
_VARIED = (CellMark.OTHER, CellMark.FILL, CellMark.SIGN, CellMark.GLYPH, CellMark.NOTES)


def withheld(sheet: Sheet) -> str | None:
    """Why nothing in this picture can count against the sheet."""
    reading = sheet.reading
    if sheet.cancelled:
        return "the grid is crossed out; look beside it and on the back"
    if reading.beside is Beside.DRAWING:
        return "the answer may be drawn beside the grid"
    if reading.faint:
        return "the picture may have lost faint pencil; look at the paper"
    return None


def untouched(sheet: Sheet) -> bool:
    """For a puzzle with no layers, where an answer may be any ink at all."""
    reading, cells = sheet.reading, sheet.seen.cells.values()
    inked = reading.inked or any(it.smudged or it.inked >= 1 - SURE for it in cells)
    return not (inked or withheld(sheet)) and reading.beside is Beside.NOTHING


class Evidence:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.layers = [it for it in sheet.layers if sheet.cells_of(it) & sheet.cells]

    def against(self, ways: list[Answer]) -> str | None:
        """`ways` are the genre's ways to write the solution, and each must be ruled out."""
        cells = self.sheet.cells
        blank = UNTOUCHED if self.sheet.reading.beside is Beside.NOTHING else None
        if self._untouched and sum(map(self._bare, cells)) >= _CLEAN * len(cells):
            return blank
        if self._murky:
            return None
        if not ways:  # Even with no solution to go by, some layers must have no empty cell.
            full = (it for it in self.layers if it.full and it.kind in (Kind.NUMBER, Kind.LETTER))
            ways = [{layer.name: dict.fromkeys(layer.sites, UNCLEAR) for layer in full}]
        found = [self._against(way) for way in ways]
        if not all(found):
            return None
        return blank if self._untouched else found[0]

    def _against(self, way: Answer) -> str | None:
        needed = [(layer, _own(layer, way)) for layer in self.layers if _own(layer, way)]
        count = sum(len(marks) for _, marks in needed)
        missing = sum(1 for layer, marks in needed for _ in self._missing(layer, marks))
        if missing >= max(_MISSING[0], min(_MISSING[1], count // 5)):
            return UNFINISHED
        return FAR_OFF if any(self._far_off(layer, marks) for layer, marks in needed) else None

    @cached_property
    def _untouched(self) -> bool:
        read = (c[0] for p, c in self.sheet.reading.candidates.items() if self._answered(p))
        return all(map(self._unmarked, self.sheet.cells)) and all(it.value is None for it in read)

    def _answered(self, place: Place) -> bool:
        layer = self.sheet.puzzle.layers[place.layer]
        return layer in self.layers and place.site not in layer.givens

    @cached_property
    def _murky(self) -> bool:
        """Whether much of the ink has no name."""
        sheet = self.sheet

        def unnamed(cell: Cell) -> bool:
            mark = sheet.likeliest(cell)
            if mark is CellMark.NOTHING:
                return sheet.cell(cell).inked > 0.5 and self._stroked(cell) < 0.5
            vague = mark is CellMark.OTHER or sheet.chance(cell, [mark]) < 0.5
            return vague and sheet.crossed.get(cell, 0) < SURE

        drawn = [it for it in self.layers if is_drawn(it)]
        cells = frozenset().union(*map(sheet.cells_of, drawn))
        return sum(map(unnamed, cells)) > _MURKY * len(cells)

    def _stroked(self, cell: Cell) -> float:
        return max(self.sheet.crossed.get(cell, 0), self.sheet.walled(cell))

    @cached_property
    def _overprinted(self) -> set[Cell]:
        """Where an outline could be hidden by a bold line, if the solver draws outlines."""
        sheet = self.sheet
        if sum(it.drawn > 0.5 for it in sheet.seen.borders.values()) < _ASTRAY:
            return set()
        bold = traced(sheet.puzzle.drawing().shapes)
        hiding = (
            edge for edge, ends in sheet.surface.borders.items() if tuple(sorted(ends)) in bold
        )
        pairs = (pair for pair in map(cells_beside, hiding) if sheet.cells.issuperset(pair))
        return {cell for pair in pairs for cell in pair}

    def _blank(self, cell: Cell) -> bool:
        return self.sheet.cell(cell).inked < 1 - SURE

    def _bare(self, cell: Cell) -> bool:
        """A light pencil beside a heavy pen can look rubbed out, so a smudge is not bare paper."""
        return self._unmarked(cell) and not self.sheet.cell(cell).smudged

    def _unmarked(self, cell: Cell) -> bool:
        """With no ink in it, and no line or border that touches it."""
        return self._blank(cell) and self._stroked(cell) < 1 - SURE

    def _missing(self, layer: Layer, marks: Marks) -> Iterator[object]:
        """The marks that are wanted where the paper is bare."""
        sheet = self.sheet
        for site in marks:
            if layer.kind.on_edges:
                cells: Any = cells_beside(site) if layer.kind is Kind.BORDER else site
                # Shading outside a loop leaves no ink where the loop follows the frame.
                absent = sheet.cells.issuperset(cells) and all(map(self._bare, cells))
            elif is_drawn(layer):
                absent = self._bare(site) and any(
                    map(self._blank, self._unlike(layer, marks, site))
                )
            elif layer.kind.written and not any(it.kind.on_edges for it in sheet.beside(layer)):
                absent = self._unread(layer, site) and sheet.chance(site, _ONLY_NOTES) > SURE
                absent &= not (self._blank(site) and sheet.cell(site).smudged)
            else:
                absent = self._unread(layer, site) and self._bare(site)
            if absent and not (layer.kind is Kind.SHADE and site in self._overprinted):
                yield site

    def _unread(self, layer: Layer, cell: Any) -> bool:
        read = self.sheet.reading.candidates.get(Place(layer.name, cell), ())
        return dict(read).get(None, 0) > SURE

    def _unlike(self, layer: Layer, marks: Marks, cell: Cell) -> list[Cell]:
        """The neighbours that the answer tells apart from it. A clue may do that by itself."""
        sheet = self.sheet
        cells, clued = sheet.cells_of(layer), sheet.surface.clued
        telling = clued if len(clued) < len(sheet.cells) / 2 else ()
        return [
            other
            for other in sheet.puzzle.geometry.neighbours.get(cell, ())
            if other in cells and marks.get(other) != marks[cell]
            if other not in telling and other not in layer.givens
        ]

    def _far_off(self, layer: Layer, marks: Marks) -> bool:
        if layer.kind.on_edges:
            return self._astray(layer, marks)
        if not is_drawn(layer):
            return self._miswritten(layer, marks)
        if self._everywhere(layer, marks):
            return True
        pairs = [(cell, other) for cell in marks for other in self._unlike(layer, marks, cell)]
        return sum(self._alike(*pair) for pair in pairs) >= max(_ASTRAY, _ALIKE * len(pairs))

    def _plainly(self, cell: Cell, mark: CellMark) -> bool:
        """By its own look. Weighing marks as one hand's makes two unfamiliar kinds seem one."""
        seen = self.sheet.seen.cells.get(cell)
        return seen is not None and seen.chances.get(mark, 0) > _PLAIN

    def _everywhere(self, layer: Layer, marks: Marks) -> bool:
        """The layer's own kind of mark in every cell, and as heavy where the answer has none.

        Very different shapes share these names, so a few alike neighbours would prove nothing.
        """
        kind = CellMark.FILL if layer.kind is Kind.SHADE else CellMark.SIGN
        cells = self.sheet.cells_of(layer) - layer.givens.keys()
        groups = cells & marks.keys(), cells - marks.keys()
        if any(not it or mean(self._plainly(c, kind) for c in it) < _CLEAN for it in groups):
            return False
        light, heavy = sorted(median(self.sheet.cell(c).weight for c in it) for it in groups)
        return heavy <= _EQUAL * light

    def _alike(self, one: Cell, other: Cell) -> bool:
        sheet, mark = self.sheet, self.sheet.likeliest(one)
        if mark is CellMark.NOTHING:
            return self._bare(one) and self._blank(other) and one not in self._overprinted
        light, heavy = sorted(sheet.cell(cell).weight for cell in (one, other))
        sure = all(self._plainly(cell, mark) for cell in (one, other))
        plain = mark not in _VARIED and min(self._stroked(one), self._stroked(other)) < 0.5
        return sure and plain and heavy <= _UNEQUAL * light

    def _astray(self, layer: Layer, marks: Marks) -> bool:
        """Extra edges alone may be trials under a bolder answer, unless every edge has one."""
        seen = self.sheet.link if layer.kind is Kind.LINE else self.sheet.border
        unwanted = [site for site in layer.sites if site not in marks and site not in layer.givens]
        extra = sum(seen(site).drawn > SURE for site in unwanted)
        absent = sum(seen(site).chances.get(EdgeMark.NOTHING, 0) > SURE for site in marks)
        far = min(extra, absent) >= max(_ASTRAY, len(marks) / 10) and not self._otherwise(layer)
        return far or extra >= max(_ASTRAY, 0.8 * len(unwanted))

    def _otherwise(self, layer: Layer) -> bool:
        """Whether there is enough ink of another kind for the edges to be only notes."""
        sheet = self.sheet
        others = sheet.seen.borders if layer.kind is Kind.LINE else sheet.seen.links
        drawn = sum(it.drawn > 0.5 for it in others.values())
        marked = sum(sheet.likeliest(cell) is not CellMark.NOTHING for cell in sheet.cells)
        return drawn + marked > _ANOTHER * len(sheet.cells)

    def _miswritten(self, layer: Layer, marks: Marks) -> bool:
        """A reader that takes this writer's 1 for a 7 will do so all over, so that counts once."""
        confusions, hard, values = set(), 0, []
        for cell, wanted in marks.items():
            read = self.sheet.reading.candidates.get(Place(layer.name, cell))
            if not read or wanted == UNCLEAR or read[0].value is None:
                continue
            value, confidence = read[0]
            if confidence < SURE or value not in layer.values:
                hard += 1
                continue
            values.append(value)
            if dict(read).get(wanted, 0) < _CONCEIVABLE:
                confusions.add((value, wanted))
        all_one = len(set(values)) == 1 and bool(confusions) and len(values) >= 0.8 * len(marks)
        return all_one or len(confusions) >= _CONFUSIONS + hard // 2


def _own(layer: Layer, way: Answer) -> Marks:
    return {site: it for site, it in way.get(layer.name, {}).items() if site not in layer.givens}
