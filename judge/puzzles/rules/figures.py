"""Rules about figures of given shapes, drawn along grid lines."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import pairwise, product
from typing import TypeAlias

from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell, Edge, edge
from judge.puzzles.geometries.grid import DOWN, LEFT, RIGHT, UP, Grid, step
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule

Figure: TypeAlias = frozenset[Edge]

_MOVES = {"U": UP, "D": DOWN, "L": LEFT, "R": RIGHT}


def _placed(edges: Iterable[Edge], top: int = 0, left: int = 0) -> Figure:
    """Moved so that it just reaches this row and column of points."""
    pairs = list(edges)
    by = top - min(min(a[0], b[0]) for a, b in pairs), left - min(min(a[1], b[1]) for a, b in pairs)
    return frozenset(edge(step(a, by), step(b, by)) for a, b in pairs)


def penned(moves: str) -> Figure:
    """What a pen draws by these moves: U, D, L and R."""
    points = [(0, 0)]
    for move in moves:
        points.append(step(points[-1], _MOVES[move]))
    return _placed(pairwise(points))


def turns(figure: Figure) -> list[Figure]:
    """The different ways in which it lies when turned."""
    found = [figure]
    for _ in range(3):
        found.append(_placed(((a[1], -a[0]), (b[1], -b[0])) for a, b in found[-1]))
    return list(dict.fromkeys(found))


def points_of(figure: Figure) -> list[Cell]:
    return sorted({point for ends in figure for point in ends})


class Figures:
    """The shapes, each with a value, wherever they fit when turned.

    One is shown when all its lines are drawn, unless they are just part of a larger one's.
    """

    def __init__(self, layer: Layer, grid: Grid, shapes: Mapping[Figure, int]) -> None:
        self.layer = layer
        self.grid = grid
        sites = set(layer.sites)
        self.values = {
            figure: value
            for shape, value in shapes.items()
            for turn in turns(shape)
            for top, left in product(range(grid.height + 1), range(grid.width + 1))
            if (figure := _placed(turn, top, left)) <= sites
        }

    @cached_property
    def _larger(self) -> dict[Figure, list[Figure]]:
        through = defaultdict(list)
        for figure in self.values:
            for border in figure:
                through[border].append(figure)
        return {f: [other for other in through[min(f)] if f < other] for f in self.values}

    def shown(self, answer: Answer) -> list[Figure]:
        drawn = set(answer[self.layer.name])
        whole = filter(drawn.issuperset, self.values)
        return [f for f in whole if not any(map(drawn.issuperset, self._larger[f]))]

    def literals(self, program: Program) -> dict[Figure, int]:
        drawn = program.marks(self.layer)
        whole = program.shared((self, "whole"), lambda f: program.all_of(drawn[e] for e in f))
        shown = program.shared(
            self, lambda f: program.all_of([whole[f], *(-whole[g] for g in self._larger[f])])
        )
        return {figure: shown[figure] for figure in self.values}


class OnlyFigures(Rule):
    name = "shapes"
    message = "these lines are not part of a given shape"

    def __init__(self, figures: Figures) -> None:
        self.figures = figures

    def faults(self, answer: Answer) -> Iterator[Fault]:
        if stray := set(answer[self.figures.layer.name]).difference(*self.figures.shown(answer)):
            yield self.fault(sorted(stray), at_points=True)

    def encode(self, program: Program) -> None:
        through: dict[object, list[int]] = defaultdict(list)
        for figure, literal in self.figures.literals(program).items():
            for border in figure:
                through[border].append(literal)
        drawn = program.marks(self.figures.layer)
        for site in self.figures.layer.sites:
            program.either([-drawn[site], *through[site]])


class FiguresApart(Rule):
    name = "apart"
    message = "two shapes touch"

    def __init__(self, figures: Figures) -> None:
        self.figures = figures

    def faults(self, answer: Answer) -> Iterator[Fault]:
        points = sorted(p for figure in self.figures.shown(answer) for p in points_of(figure))
        if shared := sorted({a for a, b in pairwise(points) if a == b}):
            yield self.fault(shared, at_points=True)

    def encode(self, program: Program) -> None:
        at = defaultdict(list)
        for figure, literal in self.figures.literals(program).items():
            for point in points_of(figure):
                at[point].append(literal)
        for literals in at.values():
            program.count(literals, 0, 1)
