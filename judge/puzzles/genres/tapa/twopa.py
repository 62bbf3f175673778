from collections.abc import Iterator, Mapping, Sequence

from judge.puzzles.boards.drawing import Shape
from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.placed import InCells
from judge.puzzles.genres.tapa.tapa import Tapa
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.geometries.panels import Panels
from judge.puzzles.puzzle import BadClue, Found, Puzzle, Search
from judge.puzzles.rules.connected import Connected
from judge.puzzles.rules.counts import Never, NotAll
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rings import Rings, Runs
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


class InBothGrids(InCells[Runs]):
    """Typed once, and printed twice."""

    def layout(self, puzzle: Puzzle) -> Sequence[Sequence[Cell]]:
        return Grid(puzzle.rows, puzzle.columns).rows

    def draw(self, value: Mapping[Cell, Runs], puzzle: Puzzle) -> Iterator[Shape]:
        assert isinstance(puzzle, Twopa)
        return super().draw(puzzle.in_both(value), puzzle)


class OneWall(Connected):
    """The shading of one grid is connected."""

    def faults(self, answer: Answer) -> Iterator[Fault]:
        own = {cell: 1 for cell in answer["shade"] if cell in self.neighbours}
        return super().faults({"shade": own})


class RingsDiffer(Rule):
    name = "differ"
    message = "a clue has the same cells shaded around it in both grids"

    def __init__(self, shade: Layer, grid: Panels, clues: Mapping[Cell, Runs]) -> None:
        self.shade = shade
        self.rings = {
            (clue, grid.placed(1, clue)): [(c, grid.placed(1, c)) for c in grid.touching(clue)]
            for clue in clues
        }

    def faults(self, answer: Answer) -> Iterator[Fault]:
        shaded = answer[self.shade.name]
        for clues, ring in self.rings.items():
            if all((a in shaded) == (b in shaded) for a, b in ring):
                yield from (self.fault([clue]) for clue in clues)

    def encode(self, program: Program) -> None:
        shaded = program.marks(self.shade)
        for ring in self.rings.values():
            both_ways = [*ring, *(pair[::-1] for pair in ring)]
            program.either([program.all_of((shaded[a], -shaded[b])) for a, b in both_ways])


class Twopa(Tapa):
    """`rows`, `columns` and `cells` are one grid's."""

    id = "twopa"
    name = "Twopa"
    text = f"""Solve the same Tapa twice. In each grid: {Tapa.text}
        Around every clue, the two grids must differ in at least one cell. Fill in both grids; it
        does not matter which wall goes in which.
    """

    cells = InBothGrids(Tapa.cells.sign)

    def make_geometry(self) -> Panels:
        return Panels(self.rows, self.columns)

    @property
    def grid(self) -> Panels:
        assert isinstance(self.geometry, Panels)
        return self.geometry

    def in_both(self, clues: Mapping[Cell, Runs]) -> dict[Cell, Runs]:
        return {self.grid.placed(n, cell): runs for n in (0, 1) for cell, runs in clues.items()}

    def validate(self) -> None:
        super().validate()
        for cell, runs in self.cells.items():
            if runs in ((0,), (len(self.grid.touching(cell)),)):
                cause = f"{site_name(cell)}: {runs[0]} can be shaded in only one way, but needs two"
                raise BadClue("cells", cause, cell[0])

    def make_rules(self) -> Iterator[Rule]:
        grid, wall, clues = self.grid, Marked(self.layers["shade"]), self.in_both(self.cells)
        yield Never(wall, clues).called("clues-white", "a clue cell is shaded")
        yield Rings(wall, grid, clues)
        yield NotAll(wall, grid.blocks()).called("no-2x2", "a 2x2 block is shaded")
        for panel in (0, 1):
            yield OneWall(wall, {cell: grid.neighbours[cell] for cell in grid.cells_of(panel)})
        yield RingsDiffer(wall.layer, grid, self.cells)

    def notations(self, solution: Answer) -> list[Answer]:
        across = self.columns + 1
        swapped = {(r, (c + across) % (2 * across)): 1 for r, c in solution["shade"]}
        return [solution, {"shade": swapped}]

    def two_solutions(self, search: Search) -> Found:
        """A pair of walls is one solution in either order, so any three answers hold two."""
        found, finished = search(self.rules, 3)
        pairs = {min(tuple(sorted(way["shade"])) for way in self.notations(it)) for it in found}
        return tuple({"shade": dict.fromkeys(cells, 1)} for cells in sorted(pairs)[:2]), finished
