from collections.abc import Collection, Iterator, Mapping

from judge.puzzles.boards.areas import areas
from judge.puzzles.boards.drawing import GREY, XY, Circle, Shape, Text
from judge.puzzles.boards.layers import PENS, Answer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Look, Number, Symbol
from judge.puzzles.genres.colours._table import TableForFour
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import FALSE, Literals
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.snakes import Chain, NoCornerTouch
from judge.puzzles.rules.where import Marked, Where


class End(Symbol):
    """A circle in a pen's colour, or a grey one that the team must give to a pen."""

    def __init__(self) -> None:
        super().__init__(circle="o", red="r", green="g", blue="b", black="k")

    def seen(self, look: Look) -> str:
        end = super().seen(look)
        if look.get("colour") == end:
            del look["colour"]
        return end

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        yield Circle(at, 0.38, None, PENS.get(value, GREY), 0.07 if value in PENS else 0.03)
        if value in PENS:
            yield Text(at, self.format(value).upper(), 0.4, PENS[value])


class Circled(Where):
    """The marked cells that have a circle."""

    def __init__(self, marked: Where, circles: Collection[Cell]) -> None:
        self.marked = marked
        self.circles = circles

    def sites(self, answer: Answer) -> set[Cell]:
        return set(self.circles) & set(self.marked.sites(answer))

    def literals(self, program: Program) -> Literals:
        marked = self.marked.literals(program)
        return Literals((cell, marked[cell]) for cell in self.circles)

    def predicate(self, program: Program) -> str:
        return program.named("circled", self.literals(program))


class Lengths(Rule):
    """There are so many areas, each of this size and with a circle."""

    name = "snakes"
    message = "this is not a snake of the right length"

    def __init__(self, ends: Circled, grid: Grid, count: int, length: int) -> None:
        self.ends = ends
        self.grid = grid
        self.count = count
        self.length = length

    def faults(self, answer: Answer) -> Iterator[Fault]:
        found = areas(self.ends.marked.sites(answer), self.grid.neighbours)
        for area in found:
            if len(area) != self.length or set(area).isdisjoint(self.ends.circles):
                yield self.fault(area)
        if len(found) != self.count:
            yield Fault(self.name, "a colour has the wrong number of snakes")

    def encode(self, program: Program) -> None:
        marked, total = self.ends.marked.literals(program), self.count * self.length
        program.count([marked[cell] for cell in self.grid.cells], total, total)
        reaching: dict[Cell, list[int]] = {cell: [] for cell in self.grid.cells}
        for r, c in (end for end in self.ends.circles if marked[end] != FALSE):
            near = [x for x in self.grid.cells if abs(x[0] - r) + abs(x[1] - c) <= self.length]
            reached = Literals(zip(near, program.atoms(len(near)), strict=True))
            program.derive(reached[r, c], (marked[r, c],))
            for cell, atom in reached.items():
                reaching[cell].append(atom)
                for other in self.grid.neighbours[cell]:
                    program.derive(atom, (reached[other], marked[cell]))
            each = [(atom, 1) for atom in reached.values()]
            program.never((marked[r, c], -program.at_least(self.length, each)))
            program.never((program.at_least(self.length + 1, each),))
        for cell, atoms in reaching.items():
            program.either([-marked[cell], *atoms])


class SnakePit(TableForFour):
    id = "snake-pit"
    name = "Snake Pit"
    text = """
        Each player draws {snakes} snakes of {length} cells, in which each cell shares a side with
        the next. Snakes of one colour touch neither themselves nor each other, not even at a
        corner. The circles are all the heads and tails: a coloured one belongs to that pen, and a
        grey one must be marked by the pen that uses it. R is red, G green, B blue and K black. A
        number counts its colour's cells in its line.
    """
    sign = Number(0)

    snakes = Option(2, "how many snakes each pen draws", 1, 10)
    length = Option(10, "how many cells each snake has", 2, 30)
    cells = InCells(End())

    def cells_each(self) -> int:
        return self.snakes * self.length

    def validate(self) -> None:
        super().validate()
        if len(self.cells) != (ends := 2 * self.snakes * self.pens):
            raise BadClue("cells", f"has {len(self.cells)} circles for {ends} heads and tails")
        for pen in PENS:
            if list(self.cells.values()).count(pen) > 2 * self.snakes * (pen in self.playing):
                raise BadClue("cells", f"has more {pen} circles than that pen has heads and tails")

    def given_colours(self) -> Mapping[Cell, str]:
        return {cell: pen for cell, pen in self.cells.items() if pen in PENS}

    def pen_rules(self, pen: str, marked: Marked) -> Iterator[Rule]:
        ends = Circled(marked, self.cells)
        yield Chain(marked, self.grid, ends)
        yield NoCornerTouch(marked, self.grid)
        yield Lengths(ends, self.grid, self.snakes, self.length)
        yield self.line_counts(pen, marked)
