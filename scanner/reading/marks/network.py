"""Runs the shipped network over a canvas, and gathers its answers by site."""

import threading
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np

from judge.puzzles.boards.drawing import XY
from judge.puzzles.boards.sites import Cell
from judge.puzzles.pencil_marks import CellMark, EdgeMark, InCell, OnEdge
from scanner.reading.canvas import Floats
from scanner.reading.ink import LIGHT, Ink
from scanner.reading.marks import erasures
from scanner.reading.marks.lattice import (
    CHANNELS,
    IN_CELLS,
    ON_EDGES,
    SCALE,
    middles,
    mirrored,
    nodes,
    planes,
    way_of,
)

WEIGHTS = Path(__file__).with_name("marks.onnx")

_LEAST = 1e-4  # Chances under this are left out.
_BAND, _OVERLAP = 16, 3  # Rows of cells. A large grid is taken in bands, to bound the memory.
_HIDING = 0.4  # How much of an edge or of a cell's middle a streak must cover to hide a mark.
_FLIPS = ((), (1, 2), (1,), (2,))
_lock = threading.Lock()  # A loaded network holds its input, so it serves one caller at a time.

_Site = TypeVar("_Site")
_Name = TypeVar("_Name")


@cache
def _network() -> cv2.dnn.Net:
    # From bytes, because OpenCV cannot open every path on Windows.
    return cv2.dnn.readNetFromONNX(np.frombuffer(WEIGHTS.read_bytes(), np.uint8))


def _scores(shown: Floats, flips: tuple[int, ...] = ()) -> Floats:
    """For planes that are looked at in a mirror along each of these axes."""
    shown, bands = np.flip(shown, flips), []
    rows = shown.shape[1] // SCALE
    height = rows if rows <= _BAND + 2 * _OVERLAP else _BAND
    for top in range(0, rows, height):
        first, last = max(top - _OVERLAP, 0), min(top + height + _OVERLAP, rows)
        with _lock:
            _network().setInput(shown[None, :, first * SCALE : last * SCALE + 1] / np.float32(255))
            scores = _network().forward()[0]
        bands.append(
            scores[:, 2 * (top - first) :][:, : 2 * height + (top + height >= rows)].copy()
        )
    whole = np.concatenate(bands, axis=1)
    for axis in flips:
        whole = np.flip(whole, axis)[mirrored(axis)]
    return whole


class Sight:
    """The network's answers for one sheet."""

    def __init__(self, ink: Ink, cells: Mapping[Cell, Sequence[XY]]) -> None:
        self.ink, self.cells = ink, cells
        self.pale = False
        """Whether the marks given so far show a pencil that the picture barely holds."""
        self._shown = planes(ink, cells.values())
        self._views = [_scores(self._shown)]
        self._scores = self._views[0]
        self._edges: dict[bytes, tuple[Floats, Floats, Floats]] = {}

    def look_again(self) -> bool:
        """Mirror images are misread in different ways, so their mean is surer than any one."""
        if len(self._views) == len(_FLIPS):
            return False
        self._views.append(_scores(self._shown, _FLIPS[len(self._views)]))
        self._scores = np.mean(self._views, axis=0)
        return True

    def in_cells(self) -> dict[Cell, InCell]:
        points = middles(self.cells.values())
        if not self.cells:
            return {}
        marks, inked, cancelled = (self._at(it, points) for it in ("cell", "inked", "cancelled"))
        weights, hidden, darkness, smudged = self._measures
        rest = np.column_stack([np.maximum(inked[:, 1], hidden), cancelled[:, 1], weights])
        dots = marks.argmax(axis=1) == IN_CELLS.index(CellMark.DOT)  # Blur makes them pale.
        marks = self._without_erasures(marks, darkness, dots)
        marks = erasures.like_the_fills(marks, IN_CELLS.index(CellMark.FILL), weights)
        rows = zip(self.cells, marks.tolist(), rest.tolist(), smudged.tolist(), strict=True)
        return {
            cell: InCell(_named(IN_CELLS, row), inked, cancelled, weight, smudge)
            for cell, row, (inked, cancelled, weight), smudge in rows
        }

    @cached_property
    def _measures(self) -> tuple[Floats, Floats, Floats, Floats]:
        """What the ink alone says of each cell, which is the same at every look."""
        canvas, points = self.ink.canvas, middles(self.cells.values())
        weights = cv2.blur(canvas.shrunk(self.ink.marks, LIGHT), (LIGHT - 1,) * 2)
        x, y = ((points - (canvas.left, canvas.top)) * LIGHT).astype(int).T
        level = np.array([(-0.3, 0), (0.3, 0)])
        hidden = np.maximum(*(self._hidden(points[:, None] + it) for it in (level, level[:, ::-1])))
        darkness, smudged = erasures.in_cells(self.ink, points), erasures.smudged(self.ink, points)
        return weights[y, x], hidden, darkness, smudged

    def on_edges(self, edges: Mapping[_Site, Sequence[XY]]) -> dict[_Site, OnEdge]:
        if not edges:
            return {}
        ends = np.array(list(edges.values()))
        if (key := ends.tobytes()) not in self._edges:  # These are the same at every look.
            ways = np.array(list(map(way_of, edges.values())))
            self._edges[key] = ways, erasures.on_edges(self.ink, ends), self._hidden(ends)
        ways, darkness, hidden = self._edges[key]
        chances = np.zeros((len(edges), len(ON_EDGES) + 1))
        for way in set(ways.tolist()):
            chances[ways == way, :-1] = self._at(way, ends[ways == way].mean(axis=1))
        chances = self._without_erasures(chances, darkness)
        # A streak along an edge neither draws it nor shows that it is undrawn.
        chances[:, -1] = chances[:, 0] * hidden
        chances[:, 0] -= chances[:, -1]
        names = (*ON_EDGES, EdgeMark.HIDDEN)
        return {
            e: OnEdge(_named(names, row)) for e, row in zip(edges, chances.tolist(), strict=True)
        }

    def _without_erasures(
        self, chances: Floats, darkness: Floats, spared: Floats | bool = False
    ) -> Floats:
        chances = erasures.without_erasures(chances, darkness, spared)
        strokes = ~np.broadcast_to(spared, darkness.shape)
        self.pale |= erasures.is_pale(chances[strokes], darkness[strokes])
        return chances

    def _at(self, head: str, points: Floats) -> Floats:
        rows, columns = nodes(self.ink.canvas, points)
        scores = self._scores[CHANNELS[head], rows, columns].mean(axis=1).T.astype(np.float64)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def _hidden(self, ends: Floats) -> Floats:
        if self.ink.blind is None:
            return np.zeros(len(ends))
        along = np.linspace(0.15, 0.85, 12)[:, None]
        points = ends[:, :1] + along * (ends[:, 1:] - ends[:, :1])
        under = self.ink.canvas.sample(self.ink.blind.astype(np.float32), points)
        return np.asarray(under.mean(axis=1) > _HIDING, float)


def _named(names: Sequence[_Name], chances: list[float]) -> dict[_Name, float]:
    return {name: chance for name, chance in zip(names, chances, strict=True) if chance >= _LEAST}
