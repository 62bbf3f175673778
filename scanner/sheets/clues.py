"""Where a drawing has printed text, which solvers' lines stop short of and their rings go round."""

from collections.abc import Iterable, Iterator

from judge.puzzles.boards.drawing import XY, Circle, Drawing, Text

_BARE_TEXT = 0.32


def clues_at(drawing: Drawing, points: Iterable[XY]) -> Iterator[tuple[XY, float]]:
    """Those of the points that have text, each with the radius of the text or of its ring."""
    texts = {_rounded(shape.at) for shape in drawing.shapes if isinstance(shape, Text)}
    rings = {_rounded(it.centre): it.radius for it in drawing.shapes if isinstance(it, Circle)}
    for point in map(_rounded, points):
        if point in texts:
            yield point, rings.get(point, _BARE_TEXT)


def _rounded(point: XY) -> XY:
    return round(float(point[0]), 2), round(float(point[1]), 2)
