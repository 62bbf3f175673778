"""A plain square board with one layer of any kind."""

from judge.puzzles.boards.drawing import Box, Drawing, Stroke
from judge.puzzles.boards.layers import Kind, Layer
from judge.puzzles.pencil_marks import Surface
from judge.puzzles.reading import Field, Template

SIDE = 6
CELLS = [(row, column) for row in range(SIDE) for column in range(SIDE)]
EDGES = [((r, c), (r + dr, c + dc)) for r, c in CELLS for dr, dc in ((0, 1), (1, 0))]
EDGES = [(a, b) for a, b in EDGES if b in CELLS]


def board(kind, values=(1,), givens=None):
    if kind.on_edges:
        shift = 0.5 if kind is Kind.LINE else 0
        spots = {edge: tuple((c + shift, r + shift) for r, c in edge) for edge in EDGES}
    else:
        spots = {(r, c): ((c, r), (c + 1, r), (c + 1, r + 1), (c, r + 1)) for r, c in CELLS}
    rules = [Stroke(((i, 0), (i, SIDE))) for i in range(SIDE + 1)]
    rules += [Stroke(((0, i), (SIDE, i))) for i in range(SIDE + 1)]
    layer = Layer("marks", kind, tuple(spots), tuple(values), givens or {})
    drawing = Drawing(tuple(rules), Box(0, 0, SIDE, SIDE))
    cells = {(r, c): ((c, r), (c + 1, r), (c + 1, r + 1), (c, r + 1)) for r, c in CELLS}
    return Template(drawing, (Field(layer, spots),), "0123abcd", surface=Surface(cells))
