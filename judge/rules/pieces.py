"""Rules that place the pieces of a bank."""

from collections import Counter
from collections.abc import Iterable, Iterator

from judge.boards.areas import areas
from judge.boards.layers import Answer
from judge.boards.polyominoes import Polyomino, canonical, orientations
from judge.boards.sites import Cell
from judge.geometries.grid import RING, STEPS, Grid, step
from judge.rules.patterns import SLANTED, moved
from judge.rules.program import Program
from judge.rules.rule import Rule
from judge.rules.where import Where
from judge.verdict import Fault


class PlacedPieces(Rule):
    """Each area of marked cells is a piece of the bank, and no piece is used twice.

    Pieces may `turn` and `flip`, and may meet at `corners`. Just `used` are placed, or else all.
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
    ) -> None:
        self.where = where
        self.grid = grid
        self.turn = turn
        self.flip = flip
        self.corners = corners
        self.used = used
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
        placed = self.placements(program)
        for number, copies in enumerate(self.stock.values()):
            least = copies if self.used is None else 0
            program.add(f":- not {least} #count {{ P: {placed}({number},P) }} {copies}.")
        if self.used is not None:
            least, most = self.used.start, self.used.stop - 1
            program.add(f":- not {least} #count {{ K,P: {placed}(K,P) }} {most}.")

    def placements(self, program: Program) -> str:
        """A predicate of a kind's index in `stock` and a place, which cover the marked cells."""
        marked = self.where.predicate(program)
        placed, covered = program.fresh("placed"), program.fresh("covered")
        around = STEPS if self.corners else RING
        for number, kind in enumerate(self.stock):
            for way, shape in enumerate(orientations(kind, self.turn, self.flip)):
                cells = [(r, c - shape[0][1]) for r, c in shape]
                clear = sorted({step(cell, by) for cell in cells for by in around} - set(cells))
                body = [f"{marked}({moved(cell)})" for cell in cells]
                body += [f"not {marked}({moved(cell)})" for cell in clear]
                head = f"{placed}({number},({way},R,C))"
                program.add(
                    f"{head} :- {','.join(body)}.",
                    f"{covered}({';'.join(map(moved, cells))}) :- {head}.",
                )
        program.add(f":- {marked}(A), not {covered}(A).")
        return placed
