"""The steps of a Counter Game in print, and what its final on the floor needs."""

from collections.abc import Iterable, Iterator, Sequence

from judge.puzzles.boards.drawing import (
    BLACK,
    GREY,
    MEDIUM,
    Box,
    Circle,
    Drawing,
    Polygon,
    Shape,
    Stroke,
    Text,
)
from judge.puzzles.geometries.grid import Grid

_START = 10
_PITCH = 1.25


def sequence(goals: Sequence[int | None], top: float, width: float) -> Iterator[Shape]:
    """The start and each step, in rows no wider than this."""
    across = int(width / _PITCH)
    for number, goal in enumerate([_START, *goals]):
        row, column = divmod(number, across)
        x, y = (column + 0.5) * _PITCH, top + 0.75 + row * 1.35
        yield Text((x, y - 0.6), f"Step {number}" if number else "Start", 0.24)
        if goal is None:
            corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
            yield Polygon(tuple((x + i * 0.3, y + j * 0.3) for i, j in corners), width=MEDIUM)
        else:
            yield Text((x, y), str(goal), 0.55 if goal < 100 else 0.4, bold=True)
        if not number:
            yield Circle((x, y), 0.42, None, BLACK, MEDIUM)


def poster(goals: Sequence[int | None]) -> Drawing:
    across = 3 if len(goals) < 12 else 4
    box = Box(0, 0, across * _PITCH, (len(goals) // across + 1) * 1.35)
    return Drawing(tuple(sequence(goals, 0, box.width)), box)


def _metres(centimetres: float) -> str:
    return f"{centimetres / 100:.2f}"


def plan(grid: Grid, board: Iterable[Shape], cell_cm: int) -> Drawing:
    """The board, with each tape's distance from the top left corner."""
    shapes = list(board)
    for c in range(grid.width + 1):
        shapes += [Stroke(((c, -0.1), (c, -0.3)), colour=GREY)]
        shapes += [Text((c, -0.5), _metres(c * cell_cm), 0.26)]
    for r in range(grid.height + 1):
        shapes += [Stroke(((-0.1, r), (-0.3, r)), colour=GREY)]
        shapes += [Text((-0.4, r), _metres(r * cell_cm), 0.26, align="right")]
    shapes.append(Text((grid.width / 2, -1), "Metres from the top left corner", 0.3))
    return Drawing(tuple(shapes), grid.box)


def taping(grid: Grid, cell_cm: int) -> str:
    width, height = grid.width * cell_cm, grid.height * cell_cm
    tape = (grid.height + 1) * width + (grid.width + 1) * height
    return (
        f"Tape out one grid for each team: {_metres(width)} m across and {_metres(height)} m down, "
        f"in cells of {cell_cm} cm. Its corners are true when both diagonals measure "
        f"{_metres((width**2 + height**2) ** 0.5)} m. Each grid takes {-(-tape // 100)} m of tape. "
        "Fix the numbers and the circles in their cells, and keep them covered until the start."
    )
