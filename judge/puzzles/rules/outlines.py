"""Rules about regions that borders outline, where several rules speak of the same regions."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from itertools import product
from typing import TypeAlias

from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.polyominoes import Polyomino, canonical, extent, orientations
from judge.puzzles.boards.sites import Cell, Edge
from judge.puzzles.geometries.grid import Grid, sides_of
from judge.puzzles.rules.connected import regions
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import TRUE, Literals
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Where

Place: TypeAlias = tuple[Cell, ...]
"""Sorted cells."""


def outline_of(cells: Iterable[Cell]) -> list[Edge]:
    sides = Counter(side for cell in cells for side in sides_of(cell))
    return [side for side, times in sides.items() if times == 1]


class Outlines(ABC):
    """The regions of some kind that have borders all round and none within.

    A border that is no site of the layer, such as the frame, counts as drawn.
    """

    def __init__(self, walls: Layer, grid: Grid) -> None:
        self.walls = walls
        self.grid = grid
        self.printed: dict[object, int] = dict.fromkeys(
            set(grid.borders).difference(walls.sites), 1
        )

    @abstractmethod
    def fits(self, place: Place) -> bool:
        """Whether a region is of the kind."""

    @abstractmethod
    def places(self) -> Iterable[Place]:
        """Every region that fits."""

    def found(self, answer: Answer) -> list[Place]:
        walls = {**self.printed, **answer[self.walls.name]}
        return [
            place
            for place in (tuple(sorted(region)) for region in regions(self.grid, walls))
            if self.fits(place) and all((s in walls) == on for s, on in self._sides(place))
        ]

    def literals(self, program: Program) -> dict[Place, int]:
        """For each place, the literal that it is outlined."""
        drawn = program.marks(self.walls)

        def outlined(place: Place) -> int:
            return program.all_of(
                (TRUE if side in self.printed else drawn[side]) * (1 if on else -1)
                for side, on in self._sides(place)
            )

        made = program.shared(self, outlined)
        return {place: made[place] for place in self._places}

    @cached_property
    def _places(self) -> list[Place]:
        return list(self.places())

    @staticmethod
    def _sides(place: Place) -> Iterator[tuple[Edge, bool]]:
        """Each side of its cells, and whether that is on the outline."""
        sides = Counter(side for cell in place for side in sides_of(cell))
        return ((side, times == 1) for side, times in sides.items())


class PieceOutlines(Outlines):
    """Pieces of a bank, turned or flipped, that keep off the `black` cells."""

    def __init__(
        self, walls: Layer, grid: Grid, pieces: Iterable[Polyomino], black: Iterable[Cell] = ()
    ) -> None:
        super().__init__(walls, grid)
        self.black = set(black)
        self.stock = Counter(map(canonical, pieces))
        self.sizes = set(map(len, self.stock))

    def fits(self, place: Place) -> bool:
        return (
            len(place) in self.sizes
            and self.black.isdisjoint(place)
            and canonical(place) in self.stock
        )

    def places(self) -> Iterator[Place]:
        for kind in self.stock:
            yield from self.places_of(kind)

    def places_of(self, kind: Polyomino) -> Iterator[Place]:
        for shape in orientations(kind):
            height, width = extent(shape)
            rows, columns = self.grid.height - height + 1, self.grid.width - width + 1
            for r, c in product(range(rows), range(columns)):
                if self.black.isdisjoint(place := tuple([(r + i, c + j) for i, j in shape])):
                    yield place


class Divided(Rule):
    """These cells all lie in outlined regions, and there is no other border."""

    name = "pieces"
    message = "this is not one of the given pieces"

    def __init__(self, outlines: Outlines, cells: Where | Collection[Cell]) -> None:
        self.outlines = outlines
        self.cells = cells

    def faults(self, answer: Answer) -> Iterator[Fault]:
        grid, found = self.outlines.grid, self.outlines.found(answer)
        walls = answer[self.outlines.walls.name]
        cells = self.cells.sites(answer) if isinstance(self.cells, Where) else self.cells
        bare = set(cells).difference(*found)
        for region in regions(grid, {**self.outlines.printed, **walls}) if bare else ():
            if region[0] in bare:
                yield self.fault(region)
        explained = {side for cell in bare.union(*found) for side in sides_of(cell)}
        if stray := tuple(border for border in walls if border not in explained):
            yield Fault(self.name, "a line is part of no outline", stray, True)

    def encode(self, program: Program) -> None:
        covering: dict[Cell, list[int]] = defaultdict(list)
        for place, literal in self.outlines.literals(program).items():
            for cell in place:
                covering[cell].append(literal)
        if isinstance(self.cells, Where):
            needed = self.cells.literals(program)
        else:
            needed = Literals((cell, TRUE) for cell in self.cells)
        beside: dict[Edge, list[int]] = defaultdict(list)
        for cell in self.outlines.grid.cells:
            program.either([-needed[cell], *covering[cell]])
            program.count(covering[cell], 0, 1)  # Redundant, but it speeds the solver.
            covered = program.any_of(covering[cell])
            for side in sides_of(cell):
                beside[side].append(covered)
        drawn = program.marks(self.outlines.walls)
        for border, literals in beside.items():
            program.either([-drawn[border], *literals])


class InStock(Rule):
    """No piece is outlined more often than the bank has it or, with `whole`, less often."""

    name = "stock"
    message = "a piece is used too often"

    def __init__(self, outlines: PieceOutlines, *, whole: bool) -> None:
        self.outlines = outlines
        self.whole = whole

    def faults(self, answer: Answer) -> Iterator[Fault]:
        used = defaultdict(list)
        for place in self.outlines.found(answer):
            used[canonical(place)].append(place)
        for kind, copies in self.outlines.stock.items():
            if len(used[kind]) > copies:
                yield self.fault(cell for place in used[kind] for cell in place)
        if self.whole and any(len(used[k]) < n for k, n in self.outlines.stock.items()):
            yield Fault(self.name, "a piece is missing", ())

    def encode(self, program: Program) -> None:
        outlined = self.outlines.literals(program)
        for kind, copies in self.outlines.stock.items():
            places = self.outlines.places_of(kind)
            program.count([outlined[place] for place in places], copies * self.whole, copies)


class EachOutlined(Rule):
    """Every outlined region passes a test."""

    def __init__(self, outlines: Outlines, passes: Callable[[Place], bool]) -> None:
        self.outlines = outlines
        self.passes = passes

    def faults(self, answer: Answer) -> Iterator[Fault]:
        return (self.fault(p) for p in self.outlines.found(answer) if not self.passes(p))

    def encode(self, program: Program) -> None:
        for place, literal in self.outlines.literals(program).items():
            if not self.passes(place):
                program.never((literal,))
