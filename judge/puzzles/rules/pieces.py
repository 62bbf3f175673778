"""Rules that place the pieces of a bank."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import product

from judge.puzzles.boards.areas import areas
from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.polyominoes import Polyomino, canonical, extent, orientations
from judge.puzzles.boards.sites import Cell
from judge.puzzles.geometries.grid import RING, STEPS, Grid, Step, step
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import FALSE
from judge.puzzles.rules.patterns import BLOCK, SLANTED
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Where


class PlacedPieces(Rule):
    """Each area of marked cells is a piece of the bank, and no piece is used twice.

    Pieces may `turn` and `flip`, and may meet at `corners`. Just `used` are placed, or else all.
    `room` may say where other rules leave no room for a piece, which speeds the solver.
    """

    name = "pieces"
    message = "this is not one of the given pieces"

    def __init__(
        self,
        where: Where,
        grid: Grid,
        pieces: Iterable[Polyomino],
        *,
        turn: bool = True,
        flip: bool = True,
        corners: bool = False,
        used: range | None = None,
        room: Callable[[Sequence[Cell]], bool] = bool,
    ) -> None:
        self.where = where
        self.grid = grid
        self.turn = turn
        self.flip = flip
        self.corners = corners
        self.used = used
        self.room = room
        self.stock = Counter(map(self.kind, pieces))

    def kind(self, cells: Iterable[Cell]) -> Polyomino:
        return canonical(cells, self.turn, self.flip)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        placed = areas(self.where.sites(answer), self.grid.neighbours)
        sizes = set(map(len, self.stock))
        found: dict[Polyomino, list[Cell]] = {kind: [] for kind in self.stock}
        for area in placed:
            if len(area) in sizes and (kind := self.kind(area)) in found:
                found[kind] += area
            else:
                yield self.fault(area)
        for kind, cells in found.items():
            if len(cells) > len(kind) * self.stock[kind]:
                yield Fault(self.name, "a piece is used too often", tuple(cells))
            elif self.used is None and len(cells) < len(kind) * self.stock[kind]:
                yield Fault(self.name, "a piece is missing", ())
        if self.used is not None and len(placed) not in self.used:
            yield Fault(self.name, "the number of pieces is wrong", ())
        home = {cell: number for number, area in enumerate(placed) for cell in area}
        for cell, number in () if self.corners else home.items():
            for other in (step(cell, by) for by in SLANTED):
                if home.get(other, number) != number:
                    yield Fault(self.name, "two pieces touch at a corner", (cell, other))

    def encode(self, program: Program) -> None:
        marked, placements = self.where.literals(program), self.placements(program)
        covering: dict[Cell, list[int]] = {cell: [] for cell in self.grid.cells}
        for kind, copies in self.stock.items():
            program.count(placements[kind].values(), copies if self.used is None else 0, copies)
            for cells, literal in placements[kind].items():
                for cell in cells:
                    covering[cell].append(-literal)
        for cell, uncovered in covering.items():
            program.never([marked[cell], *uncovered])
        if self.used is not None:
            placed = [literal for places in placements.values() for literal in places.values()]
            program.count(placed, self.used.start, self.used.stop - 1)

    def placements(self, program: Program) -> dict[Polyomino, dict[tuple[Cell, ...], int]]:
        """For each kind and place, the literal that just those cells are an area of their own."""
        marked = self.where.literals(program)
        possible = {cell for cell in self.grid.cells if marked[cell] != FALSE}
        # Straight pieces that never meet at a corner can only be touched at their ends.
        ships = not self.corners and all(min(extent(kind)) == 1 for kind in self.stock)
        if ships:
            for a, b in self.grid.pairs(*SLANTED):
                program.never((marked[a], marked[b]))
        found: dict[Polyomino, dict[tuple[Cell, ...], int]] = {kind: {} for kind in self.stock}
        for kind in self.stock:
            for shape in orientations(kind, self.turn, self.flip):
                around: Sequence[Step] = STEPS if self.corners or ships else RING
                if ships and len(shape) > 1:
                    around = shape[1], step((0, 0), shape[1], -1)
                clear = sorted({step(cell, by) for cell in shape for by in around} - set(shape))
                height, width = extent(shape)
                for r, c in product(
                    range(self.grid.height - height + 1), range(self.grid.width - width + 1)
                ):
                    cells = tuple([(r + i, c + j) for i, j in shape])
                    if possible.issuperset(cells) and self.room(cells):
                        body = [marked[cell] for cell in cells]
                        body += [
                            -marked[r + i, c + j] for i, j in clear if (r + i, c + j) in possible
                        ]
                        if (literal := program.all_of(body)) != FALSE:
                            found[kind][cells] = literal
        return found


def cells_at(point: Cell, grid: Grid) -> list[Cell]:
    """The cells that meet at a point, in reading order."""
    return [cell for by in BLOCK if (cell := step(step(point, (-1, -1)), by)) in grid]


def touch_at_a_corner(block: Sequence[Cell], marked: Container[Cell]) -> bool:
    """Whether just two opposite cells of a 2x2 block are marked."""
    a, b, c, d = (cell in marked for cell in block)
    return a == d != b == c


class NoCornersMeet(Rule):
    """In none of these 2x2 blocks are just two opposite cells marked."""

    name = "apart"
    message = "two pieces touch at a corner"

    def __init__(self, where: Where, blocks: Sequence[Sequence[Cell]]) -> None:
        self.where = where
        self.blocks = blocks

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marked = self.where.sites(answer)
        return (self.fault(block) for block in self.blocks if touch_at_a_corner(block, marked))

    def encode(self, program: Program) -> None:
        marked = self.where.literals(program)
        for block in self.blocks:
            a, b, c, d = (marked[cell] for cell in block)
            program.never((a, -b, -c, d))
            program.never((-a, b, c, -d))


def separate_pieces(
    where: Where, grid: Grid, pieces: Sequence[Polyomino], *, flip: bool = True
) -> Iterator[Rule]:
    """All the pieces are placed, and none touches another even at a corner."""
    if any(touch_at_a_corner(b, piece) for piece in pieces for b in Grid(*extent(piece)).blocks()):
        yield PlacedPieces(where, grid, pieces, flip=flip)  # Only it can tell whose corner it is.
    else:
        yield PlacedPieces(where, grid, pieces, flip=flip, corners=True)
        yield NoCornersMeet(where, grid.blocks())
