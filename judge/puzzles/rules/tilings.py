"""Divisions of a grid into pieces whose possible places can be listed."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from operator import and_, or_

from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell, Edge
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.rules.connected import regions, stray_borders
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Candidates, Program
from judge.puzzles.rules.rule import Rule


class Tiling(Rule):
    """The borders outline one place for each piece, and those places fill the grid.

    A place is a set of cells held as the bits of a number, which makes overlaps quick to find.
    """

    def __init__(self, walls: Layer, grid: Grid) -> None:
        self.walls = walls
        self.grid = grid
        self.stride = grid.width + 1  # A spare bit keeps one row's end from the next one's start.

    @abstractmethod
    def places(self) -> Iterable[Sequence[int]]:
        """For each piece, where it may lie."""

    @abstractmethod
    def misfits(self, parts: list[list[Cell]]) -> Iterator[Fault]:
        """What is wrong with the outlined parts, as pieces."""

    def bits(self, cells: Iterable[Cell]) -> int:
        return sum(1 << (r * self.stride + c) for r, c in cells)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        walls = answer[self.walls.name]
        parts = regions(self.grid, walls)
        yield from self.misfits(parts)
        for border in stray_borders(self.grid, walls, parts):
            yield Fault(self.name, "a border lies inside a region", (border,), True)

    @cached_property
    def _pieces(self) -> list[Sequence[int]] | None:
        return _narrowed(list(self.places()), self.bits(self.grid.cells))

    def _links(self, place: int) -> int:
        """A bit for each two neighbours in a place: the first one's, moved on if they lie down."""
        down = place & place >> self.stride
        return place & place >> 1 | down << self.stride * self.grid.height

    @cached_property
    def _borders(self) -> dict[Edge, int]:
        """The bit of the link across each border that is not surely inside a piece."""
        stride, below = self.stride, self.stride * self.grid.height
        joined = sum(self._links(reduce(and_, places)) for places in self._pieces or ())
        inside = f"{joined:0{2 * below}b}"[::-1]
        return {
            border: bit
            for border, ((r, c), (other_r, _)) in self.grid.inner_borders.items()
            if inside[bit := r * stride + c + (other_r - r) * below] == "0"
        }

    def rule_out(self, candidates: Candidates) -> None:
        sites = candidates[self.walls.name]
        sites.update(dict.fromkeys(sites.keys() - self._borders.keys(), ()))

    def encode(self, program: Program) -> None:
        if self._pieces is None:
            program.never(())
            return
        covering: dict[int, list[int]] = defaultdict(list)
        joining: dict[int, list[int]] = defaultdict(list)
        for places in self._pieces:
            if len(places) > 1:
                sure_links = self._links(sure := reduce(and_, places))
                chosen = program.choices(len(places))
                program.count(chosen, 1, 1)
                for atom, place in zip(chosen, places, strict=True):
                    for bit in _each(place ^ sure):
                        covering[bit].append(atom)
                    for bit in _each(self._links(place) ^ sure_links):
                        joining[bit].append(atom)
        for atoms in covering.values():
            program.count(atoms, 1, 1)
        drawn, sure_walls = program.marks(self.walls), []
        for border, bit in self._borders.items():
            if bit in joining:
                program.count([drawn[border], *joining[bit]], 1, 1)
            else:
                sure_walls.append(drawn[border])
        program.either([program.all_of(sure_walls)])


def _each(bits: int) -> Iterator[int]:
    while bits:
        yield (bit := bits.bit_length() - 1)
        bits ^= 1 << bit


def _narrowed(pieces: list[Sequence[int]], board: int) -> list[Sequence[int]] | None:
    """Without the places that take another piece's sure cells or leave a cell bare."""
    while all(pieces):
        taken = once = twice = 0
        spans = [(reduce(and_, places), reduce(or_, places)) for places in pieces]
        for sure, reach in spans:
            taken |= sure
            twice |= once & reach
            once |= reach
        if once != board or taken.bit_count() != sum(sure.bit_count() for sure, _ in spans):
            return None
        changed = False
        for number, (sure, reach) in enumerate(spans):
            barred, needed = taken ^ sure, reach & ~twice
            if reach & barred or needed & ~sure:
                changed = True
                pieces[number] = [
                    p for p in pieces[number] if not p & barred and p & needed == needed
                ]
        if not changed:
            return pieces
    return None
