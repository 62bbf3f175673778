from collections.abc import Iterator

from judge.puzzles.boards.layers import Answer, Layer, Marks, borders, shading
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import UNKNOWN, Number
from judge.puzzles.geometries.grid import STEPS, border_between
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.connected import Connected, ReachesEdge
from judge.puzzles.rules.counts import Never
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.sight import Sight
from judge.puzzles.rules.snakes import NoCornerTouch
from judge.puzzles.rules.where import Marked, Unmarked


class Cave(Puzzle):
    id = "cave"
    name = "Cave"
    pzpr = "cave"
    ruling = "dashed"
    text = """
        Find a cave: one area of cells, joined side to side, that holds every number. Each cell
        outside it has a way to the edge of the grid, side to side through other outside cells. From
        a number, look up, down, left and right as far as the cave's wall: the number counts the
        cells in view, its own among them. Shade all cells outside the cave, or draw its wall, which
        need not be traced along the frame.
    """

    cells = InCells(Number(1, unknown=True))

    def instructions(self) -> str:
        unknown = UNKNOWN in self.cells.values()
        return super().instructions() + " A ? stands for any number." * unknown

    def validate(self) -> None:
        most = self.rows + self.columns - 1
        for cell, count in self.cells.items():
            if count > most:
                raise BadClue("cells", f"{site_name(cell)} can see {most} cells, so not {count}")

    def make_layers(self) -> Iterator[Layer]:
        yield shading(self.grid.cells)
        yield borders(self.grid.inner_borders, notation=True)

    def make_rules(self) -> Iterator[Rule]:
        grid, rock, cave = self.grid, Marked(self.layers["shade"]), Unmarked(self.layers["shade"])
        views = {
            cell: ([grid.ray(cell, by) for by in STEPS], count - 1)
            for cell, count in self.cells.items()
            if count != UNKNOWN
        }
        yield Never(rock, self.cells).called("inside", "a number is outside the cave")
        yield Sight(rock, views)
        yield Connected(cave, grid.neighbours, among=list(self.cells)[:1]).called(
            "connected", "the cave is not one area"
        )
        yield ReachesEdge(rock, grid)
        # This follows from the last two rules, but the solver is far quicker for being told.
        yield NoCornerTouch(rock, grid).called(ReachesEdge.name, "the cave's wall touches itself")

    def interpret(self, written: Answer) -> tuple[Answer, list[Fault]]:
        """What a closed wall shuts out counts as shaded. A wall must part shaded from white."""
        walls = written["border"]
        if not walls:
            return {"shade": written["shade"]}, []
        rock = dict.fromkeys(self._shut_out(walls), 1) | written["shade"]
        wall = self._wall(rock)
        stray = tuple(border for border in walls if border not in wall)
        cause = "a line is not part of a closed wall round the cave"
        return {"shade": rock}, [Fault("wall", cause, stray, True)] if stray else []

    def notations(self, solution: Answer) -> list[Answer]:
        return [solution, {"border": self._wall(solution["shade"])}]

    def _wall(self, rock: Marks) -> Marks:
        parted = self.grid.inner_borders.items()
        return {border: 1 for border, (a, b) in parted if (a in rock) != (b in rock)}

    def _shut_out(self, walls: Marks) -> list[Cell]:
        """The cells across the wall from the first number, or none if the wall has a gap."""
        across = {(0, 0): False}
        for r, c in self.grid.cells[1:]:
            before = (r, c - 1) if c else (r - 1, c)
            across[r, c] = across[before] != (border_between(before, (r, c)) in walls)
        inside = across[next(iter(self.cells), (0, 0))]
        cells = [cell for cell, side in across.items() if side != inside]
        return cells if self._wall(dict.fromkeys(cells)).keys() == walls.keys() else []
