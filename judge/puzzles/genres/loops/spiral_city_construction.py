from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from judge.puzzles.boards.drawing import BOLD, GREY, Shape, Stroke
from judge.puzzles.boards.layers import Answer, Kind, Layer, lines, writing
from judge.puzzles.boards.sites import Cell
from judge.puzzles.boards.tours import close_tour
from judge.puzzles.clues.outside import Outside, clued_lines
from judge.puzzles.clues.pieces import Bank
from judge.puzzles.clues.signs import Number
from judge.puzzles.geometries.spiral import spiral, spiral_walls
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import FALSE, TRUE
from judge.puzzles.rules.loops import single_loop
from judge.puzzles.rules.pieces import PlacedPieces
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Unvisited, Where


def numbering(way: Sequence[Cell], cells: Iterable[Cell]) -> dict[Cell, int]:
    return {cell: n for n, cell in enumerate(filter(set(cells).__contains__, way), 1)}


class SpiralSums(Rule):
    """Numbered along the way, the `count` built cells of each group add up to its total.

    Any other number of built cells is for another rule to fault, and the solver allows none.
    """

    name = "sum"
    message = "the buildings' numbers do not add up to their clue"

    def __init__(
        self, built: Where, way: list[Cell], count: int, groups: list[tuple[Sequence[Cell], int]]
    ) -> None:
        self.built = built
        self.way = way
        self.count = count
        self.groups = groups

    def faults(self, answer: Answer) -> Iterator[Fault]:
        numbers = numbering(self.way, self.built.sites(answer))
        for group, total in self.groups if len(numbers) == self.count else ():
            if sum(numbers.get(cell, 0) for cell in group) != total:
                yield self.fault(group)

    def encode(self, program: Program) -> None:
        built = self.built.literals(program)
        at_least = [TRUE] + [FALSE] * (self.count + 1)  # So many cells are built so far.
        units: dict[Cell, list[int]] = {}  # As many of these hold as the cell's number.
        for cell in self.way:
            units[cell] = [program.all_of((built[cell], before)) for before in at_least[:-1]]
            at_least = [TRUE, *map(program.any_of, zip(at_least[1:], units[cell], strict=True))]
        program.either([at_least[-2]])
        program.never([at_least[-1]])
        for group, total in self.groups:
            program.count([unit for cell in group for unit in units[cell]], total, total)


class SpiralCityConstruction(Puzzle):
    id = "spiral-city-construction"
    name = "Spiral City Construction"
    text = """
        Place all the buildings shown, turned or mirrored as you like. They never touch, not even
        at a corner. One closed loop passes once through each other cell, from centre to centre,
        across or down. The buildings' cells are numbered 1 to {highest} in their order along the
        spiral, from the top left inwards; buildings and loop may cross its grey line. A clue adds
        up the numbers in its row or column. All the numbers, the whole loop, or both earn credit.
    """
    ruling = "dashed"

    pieces = Bank()
    top = Outside("top", Number(size=0.5))
    left = Outside("left", Number(size=0.5))

    @property
    def highest(self) -> int:
        return sum(map(len, self.pieces))

    @cached_property
    def way(self) -> list[Cell]:
        return spiral(self.rows, self.columns)

    @cached_property
    def built(self) -> Unvisited:
        return Unvisited(self.layers["line"], self.grid.cells)

    def validate(self) -> None:
        if not 1 <= self.highest <= 99:
            raise BadClue("pieces", f"the buildings have {self.highest} cells, not 1 to 99")
        if (left := self.rows * self.columns - self.highest) < 4 or left % 2:
            raise BadClue("pieces", f"the buildings leave {left} cells, which no loop can fill")
        numbers = range(self.highest, 0, -1)
        SpiralCityConstruction.top.at_most(sum(numbers[: self.rows]), self)
        SpiralCityConstruction.left.at_most(sum(numbers[: self.columns]), self)

    def draw(self) -> Iterator[Shape]:
        for wall in spiral_walls(self.way):
            yield Stroke(tuple(map(self.grid.point, wall)), BOLD, GREY)
        yield from super().draw()

    def make_layers(self) -> Iterator[Layer]:
        yield lines(self.grid.links)
        numbers = range(1, self.highest + 1)
        yield writing(Kind.NUMBER, self.grid.cells, numbers, full=False, notation=True)

    def make_rules(self) -> Iterator[Rule]:
        yield from single_loop(self.layers["line"])
        yield PlacedPieces(self.built, self.grid, self.pieces)
        sums = clued_lines(self.grid.rows, self.left) + clued_lines(self.grid.columns, self.top)
        if sums:
            yield SpiralSums(self.built, self.way, self.highest, sums)

    def interpret(self, written: Answer) -> tuple[Answer, list[Fault]]:
        numbers, loop = written["number"], written["line"]
        if len(numbers) == self.highest:
            streets = [cell for cell in self.grid.cells if cell not in numbers]
            if (tour := close_tour(streets, self.grid.neighbours, loop)) is not None:
                loop = dict.fromkeys(tour, 1)
        answer: Answer = {"line": loop, "number": {}}
        meant = numbering(self.way, self.built.sites(answer))
        if len(meant) != self.highest:
            cause = "no whole loop passes through just the cells without a number"
            return answer, [Fault("numbers", cause, ())] if numbers else []
        wrong = tuple(cell for cell, number in numbers.items() if meant.get(cell) != number)
        cause = "a number is on the loop or out of its place along the spiral"
        return answer, [Fault("numbers", cause, wrong)] if wrong else []

    def notations(self, solution: Answer) -> list[Answer]:
        loop = {"line": solution["line"]}
        numbers = {"number": numbering(self.way, self.built.sites(solution))}
        return [loop | numbers, loop, numbers]
