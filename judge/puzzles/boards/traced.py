"""Which lines and borders a drawing already shows."""

from collections.abc import Iterable
from itertools import pairwise

from judge.puzzles.boards.drawing import MEDIUM, XY, Polygon, Shape, Stroke


def traced(shapes: Iterable[Shape]) -> set[tuple[XY, ...]]:
    """The unit steps, lesser end first, that run along solid lines too bold to draw over."""
    steps: set[tuple[XY, ...]] = set()
    for shape in shapes:
        if isinstance(shape, Stroke) and not shape.dash and shape.width >= MEDIUM:
            points = shape.points
        elif isinstance(shape, Polygon) and shape.outline and shape.width >= MEDIUM:
            points = (*shape.points, shape.points[0])
        else:
            continue
        for (x0, y0), (x1, y1) in map(sorted, pairwise(points)):
            if count := round(max(x1 - x0, abs(y1 - y0))):
                dx, dy = (x1 - x0) / count, (y1 - y0) / count
                steps.update(pairwise((x0 + dx * i, y0 + dy * i) for i in range(count + 1)))
    return steps
