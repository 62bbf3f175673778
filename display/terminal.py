"""Boards drawn in type, for the command line."""

from collections.abc import Collection, Iterator

from judge.puzzles.boards.drawing import XY, Text, box_around
from judge.puzzles.boards.layers import Answer, Kind
from judge.puzzles.boards.sites import Site
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.regions import Regions
from judge.puzzles.formats.typed_marks import sign_of
from judge.puzzles.geometries.grid import border_between
from judge.puzzles.puzzle import Puzzle

_ACROSS, _DOWN = 4, 2  # Characters to a cell, unless its clues need more.


class _Canvas:
    def __init__(self, across: int) -> None:
        self.across = across
        self.signs: dict[tuple[int, int], str] = {}

    def write(self, at: XY, text: str, align: str = "centre") -> None:
        row, column = round(at[1] * _DOWN), round(at[0] * self.across)
        column -= {"left": 0, "centre": len(text) // 2, "right": len(text)}[align]
        for place, sign in enumerate(text, column):
            self.signs[row, place] = sign

    def line(self, a: XY, b: XY, signs: str) -> None:
        """`signs` are those for across, for down and for the ends."""
        dx, dy = b[0] - a[0], b[1] - a[1]
        if dx and dy:
            self.write(box_around((a, b)).centre, "\\" if dx * dy > 0 else "/")
            return
        sign = signs[0 if dx else 1]
        steps = round(abs(dx) * self.across + abs(dy) * _DOWN)
        for i in range(1, steps):
            self.write((a[0] + dx * i / steps, a[1] + dy * i / steps), sign)
        for end in (a, b):
            self.write(end, signs[2])

    def __str__(self) -> str:
        rows, columns = zip(*self.signs, strict=True)
        span = range(min(columns), max(columns) + 1)
        return "\n".join(
            "".join(self.signs.get((row, column), " ") for column in span).rstrip()
            for row in range(min(rows), max(rows) + 1)
        )


def board_text(puzzle: Puzzle, answer: Answer, flagged: Collection[tuple[str, Site]] = ()) -> str:
    """The clues and marks, with a ! at each flagged site of a layer."""
    clues = list(_clues(puzzle))
    widest = max((len(text) for _, text in clues), default=0)
    canvas, geometry = _Canvas(max(_ACROSS, widest // 2 * 2 + 2)), puzzle.geometry
    _outline_regions(canvas, puzzle)
    for cell in geometry.cells:
        canvas.write(geometry.centre(cell), "·")
    for name, layer in puzzle.layers.items():
        for site, value in answer.get(name, {}).items():
            spot = geometry.spot(layer.kind, site)
            if layer.kind.on_edges:
                canvas.line(spot[0], spot[-1], "═║+" if value == 2 else "─│+")
            else:
                text = "███" if layer.kind is Kind.SHADE else sign_of(layer).format(value)
                canvas.write(box_around(spot).centre, text)
    for at, text in clues:
        canvas.write(at, text)
    _write_margins(canvas, puzzle)
    for name, site in flagged:
        kind = puzzle.layers[name].kind
        x, y = box_around(geometry.spot(kind, site)).centre
        canvas.write((x if kind.on_edges else x + 0.25, y), "!")
    return str(canvas)


def _outline_regions(canvas: _Canvas, puzzle: Puzzle) -> None:
    """Dotted, so that they are not taken for the answer's lines."""
    for clue in puzzle.declared().values():
        for region in getattr(puzzle, clue.name) if isinstance(clue, Regions) else ():
            cells = set(region)
            for r, c in region:
                for other in {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} - cells:
                    spot = puzzle.geometry.spot(Kind.BORDER, border_between((r, c), other))
                    canvas.line(spot[0], spot[-1], "┄┆┼")


def _clues(puzzle: Puzzle) -> Iterator[tuple[XY, str]]:
    for clue in puzzle.declared().values():
        if isinstance(clue, InCells):
            for site, value in getattr(puzzle, clue.name).items():
                yield clue.at(site, puzzle), clue.sign.format(value)


def _write_margins(canvas: _Canvas, puzzle: Puzzle) -> None:
    box = puzzle.geometry.box
    for shape in puzzle.draw():
        if isinstance(shape, Text) and not (
            box.left < shape.at[0] < box.right and box.top < shape.at[1] < box.bottom
        ):
            canvas.write(shape.at, shape.text, shape.align)
