"""What solvers leave on a grid besides the answer. No note changes what the sheet means."""

from collections.abc import Callable, Collection
from itertools import pairwise

import numpy as np

from judge.puzzles.boards.drawing import XY
from judge.puzzles.boards.layers import Kind, Layer
from judge.puzzles.boards.sites import Value
from judge.puzzles.pencil_marks import CellMark
from judge.puzzles.reading import Template
from scanner.simulation.lines import strike_out, trace, trace_cells
from scanner.simulation.notations import Shown, pieces
from scanner.simulation.pen import Pen
from scanner.simulation.shading import shade, shade_half
from scanner.simulation.signs import ASKED, draw_sign, lasso, sign_in
from scanner.simulation.truth import middle
from scanner.simulation.writer import Writer
from scanner.simulation.writing import room, write, write_candidates, write_in

_EMPTY_SIGNS = {"dots": "dot", "crosses": "cross", "circles": "ring", "dashes": "dash"}
_RARE = 0.05  # The most that corrections are, as a share of the sites.
_AHEAD = 0.3  # Notes are this much rarer where the solver has not got to yet.


def lone_sign(writer: Writer, layer: Layer) -> str:
    """What this writer draws for the one symbol of a layer."""
    return writer.sign or ASKED.get(str(layer.values[0]), str(layer.values[0]))


class Notes:
    """The notes that go with one kind of mark."""

    def __init__(
        self,
        pen: Pen,
        template: Template,
        shown: Shown,
        others: Collection[Shown],
        reached: Callable[[XY], bool],
    ) -> None:
        self.pen, self.template, self.shown, self.reached = pen, template, shown, reached
        self.writer, self.rng, self.layer = pen.writer, pen.rng, shown.field.layer
        self.spots = {s: at for s, at in shown.field.spots.items() if s not in self.layer.givens}
        self.alone = not others
        self.lone = self.layer.kind is Kind.SYMBOL and len(self.layer.values) == 1
        marked = [it.field.spots[site] for it in (shown, *others) for site in it.marks]
        # A line takes its own middle, which a crossing diagonal shares, and the cells at its ends.
        self.taken = {middle(spot) for spot in marked}
        self.taken.update(middle([end]) for spot in marked if len(spot) == 2 for end in spot)

    def erase(self) -> None:
        """Leave the ghosts of marks that were rubbed out. The answer goes on top."""
        pen, layer = self.pen, self.layer
        for spot in self.spots.values() if "erasures" in self.writer.notes else ():
            if not self._corrected(spot):
                continue
            ghost = self.rng.uniform(0.07, 0.2)
            if layer.kind.on_edges:
                trace(pen, [spot], layer.kind is Kind.BORDER, ghost)
            elif layer.kind is Kind.STROKE:
                trace_cells(pen, {spot: str(self._any_value())}, ghost)
            elif layer.kind is Kind.HALF:
                shade_half(pen, spot, str(self._any_value()), ghost)
            elif self.shown.sign or self.lone:
                sign_in(pen, spot, self.shown.sign or lone_sign(self.writer, layer), 0.55, ghost)
            elif layer.kind is Kind.SHADE:
                shade(pen, spot, ghost)
            else:
                pen.patch(pen.shaken((np.array(spot) + np.array(room(spot)[0])) / 2, 0.08, 1), 0.04)
                write_in(pen, spot, self._any_value(), ghost)

    def annotate(self) -> None:
        if self.shown.lassos:
            return
        if self.layer.kind.on_edges:
            self._on_edges()
        elif self.layer.kind in (Kind.NUMBER, Kind.LETTER):
            self._empties()
            self._candidates()
        elif self.layer.kind is not Kind.STROKE:
            self._empties()
        if self.alone and "lassos" in self.writer.notes and self.layer.kind is Kind.SHADE:
            self._lassos()
        if self.alone and "rays" in self.writer.notes and self.lone:
            self._rays()
        if "ticked-clues" in self.writer.notes:
            self._tick_clues()

    def _noted(self, spot: tuple[XY, ...]) -> bool:
        rate = self.writer.note_rate * (1 if self.reached(middle(spot)) else _AHEAD)
        return bool(self.rng.random() < rate)

    def _corrected(self, spot: tuple[XY, ...]) -> bool:
        rate = min(0.2 * self.writer.note_rate, _RARE)
        return bool(self.rng.random() < rate) and self.reached(middle(spot))

    def _any_value(self) -> Value:
        return self.layer.values[self.rng.integers(len(self.layer.values))]

    def _signs(self) -> list[str]:
        """The writer's signs for "empty", less those that could be taken for an answer."""
        layer, notes = self.layer, self.writer.notes
        signs = [sign for note, sign in _EMPTY_SIGNS.items() if note in notes]
        busy = {ASKED.get(str(value), str(value)) for value in layer.values} | {self.shown.sign}
        busy |= {"ring"} if layer.kind.written or not self.alone else set()
        busy |= {"cross"} if "X" in layer.values or self.writer.shaded_as == "crosses" else set()
        if self.lone:
            own = lone_sign(self.writer, layer)
            busy |= {own, "dot" if own == "blob" and self.writer.sign_size < 0.7 else own}
        if self.writer.shaded_as.startswith("white-") and self.shown.sign:
            return []
        if "shaded-empties" in notes and layer.kind.written and self.alone and not layer.full:
            solid = self.lone and lone_sign(self.writer, layer) in ("shading", "blob")
            return [] if solid else ["shading"]
        return [sign for sign in signs if sign not in busy]

    def _empties(self) -> None:
        signs, clued = self._signs(), self.template.surface.clued
        for site, spot in self.spots.items() if signs else ():
            if middle(spot) in self.taken or not self._noted(spot):
                continue
            sign = signs[self.rng.integers(len(signs)) if self.rng.random() < 0.3 else 0]
            size = min(self.rng.uniform(0.22, 0.32) * self.writer.note_size, 0.8)
            if site not in clued:
                sign_in(self.pen, spot, sign, size, 0.9, 0.055)
            elif sign == "ring":  # It goes round the clue.
                sign_in(self.pen, spot, sign, self.rng.uniform(0.68, 0.85), 0.9, 0.025)

    def _on_edges(self) -> None:
        pen, rng, notes = self.pen, self.rng, self.writer.notes
        signs = [_EMPTY_SIGNS[note] for note in ("crosses", "dots", "circles") if note in notes]
        for site, spot in self.spots.items():
            if site in self.shown.marks or middle(spot) in self.taken:
                continue
            if "crossed-out" in notes and self._corrected(spot) and rng.random() < 0.25:
                strike_out(pen, spot, self.layer.kind is Kind.BORDER)
            elif signs and self._noted(spot):
                x, y = middle(spot) + rng.normal(0, 0.03, 2)
                size = min(rng.uniform(0.15, 0.23) * self.writer.note_size, 0.36)
                draw_sign(pen, (x, y), signs[0], size, 0.9)
        if self.alone and self.layer.kind is Kind.LINE and self.writer.shaded_as == "shading":
            self._beside_path()

    def _beside_path(self) -> None:
        notes, surface = self.writer.notes, self.template.surface
        sign = "shading" if "shaded-empties" in notes else "cross" if "crosses" in notes else None
        for cell, spot in surface.cells.items():
            free = cell not in surface.clued and middle(spot) not in self.taken
            if sign and free and self.layer.name != "joins" and self._noted(spot):
                sign_in(self.pen, spot, sign, min(0.3 * self.writer.note_size, 0.7))

    def _candidates(self) -> None:
        pen, notes = self.pen, self.writer.notes
        for site, spot in self.spots.items():
            answered = site in self.shown.marks and self.reached(middle(spot))
            if pen.truth.in_cell(spot) is not CellMark.NOTHING:
                continue
            if "crossed-out" in notes and answered and self._corrected(spot):
                self._cross_out(spot)
            elif "pencil-marks" in notes and self.rng.random() < min(self.writer.note_rate, 0.6):
                count = self.rng.integers(1 if answered else 2, 4 if answered else 6)
                values = list(dict.fromkeys(self._any_value() for _ in range(count)))
                write_candidates(pen, spot, values, answered or middle(spot) in self.taken)
                pen.truth.put(spot, CellMark.NOTES)

    def _cross_out(self, outline: tuple[XY, ...]) -> None:
        (x, y), size = room(outline)
        centre = x - 0.3 * size, y - 0.22 * size
        write(self.pen, centre, 0.36 * size, self._any_value())
        zigzag = np.array([((-1) ** i * 0.13, i * 0.055 - 0.17) for i in range(7)])
        self.pen.stroke((zigzag + self.rng.normal(0, 0.02, zigzag.shape)) * size + centre)

    def _lassos(self) -> None:
        """Rings round the white islands that are finished."""
        cells = self.template.surface.cells
        white = [cell for cell in cells if cell not in self.shown.marks]
        for island in pieces(self.template, set(white)) if not self.shown.sign else ():
            if len(island) < 9 and all(self.reached(middle(cells[cell])) for cell in island):
                lasso(self.pen, island, cells)

    def _rays(self) -> None:
        """Thin lines from each symbol along its row and column, as far as the next clue."""
        cells, clued = self.template.surface.cells, self.template.surface.clued
        for start in self.shown.marks:
            for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
                ray = [start]
                while (cell := (ray[-1][0] + dr, ray[-1][1] + dc)) in self.spots:
                    if cell in clued or cell in self.shown.marks:
                        break
                    ray.append(cell)
                if len(ray) > 1 and self._noted(cells[start]) and self.reached(cells[start][0]):
                    points, way = [middle(cells[cell]) for cell in ray], np.array([dc, dr])
                    path = np.linspace(points[0] + 0.36 * way, points[-1] + 0.25 * way, 30)
                    self.pen.stroke(self.pen.shaken(path, 0.04, 3), 0.8, 0.8)
                    for ends in pairwise(points):
                        self.pen.truth.trace(ends)

    def _tick_clues(self) -> None:
        surface = self.template.surface
        sign = ("slash", "tick", "ring", "cross")[self.writer.habit % 4]
        own = lone_sign(self.writer, self.layer) if self.lone else self.shown.sign
        if sign == own or len(surface.clued) > len(surface.cells) / 2 or self.layer.givens:
            return
        for cell in sorted(surface.clued):
            spot = surface.cells[cell]
            if middle(spot) not in self.taken and self.reached(middle(spot)):
                sign_in(self.pen, spot, sign, 0.72 if sign == "ring" else 0.55, 0.9)
