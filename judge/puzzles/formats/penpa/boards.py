"""Whether a genre's board is the one that a link has, and of what size."""

from judge.puzzles.formats.penpa.points import Points
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.geometries.panels import Panels
from judge.puzzles.geometries.pyramid import Pyramid
from judge.puzzles.puzzle import Genre, Puzzle
from judge.refusal import Refusal


def blank_for(genre: Genre, points: Points) -> Puzzle:
    """Several grids are drawn as one board, with a row or column between them."""
    rows, columns = points.rows, points.columns
    shape = {"square": Grid, "pyramid": Pyramid}[points.grid]
    unfit = Refusal(f"{genre.name} is not set on Penpa+'s {points.grid} grid")
    grid = genre(rows, columns).geometry
    if not isinstance(grid, shape) or genre.parts is not Puzzle.parts:
        raise unfit
    if isinstance(grid, Panels):
        size = grid.panel.height, grid.panel.width
        if size != (rows, columns) or grid.box.width != grid.width:
            raise unfit
        down, across = (len(set(it)) for it in zip(*grid.origins, strict=True))
        (rows, lower), (columns, wider) = divmod(rows + 1, down), divmod(columns + 1, across)
        rows, columns = rows - 1, columns - 1
        if lower or wider or min(rows, columns) < 1:
            raise Refusal(
                f"{genre.name} needs {down * across} grids of one size, one cell apart, "
                f"which do not make {points.rows}x{points.columns}"
            )
    return genre(rows, columns)
