from collections.abc import Iterator

from judge.puzzles.boards.drawing import BLACK, XY, Polygon, Shape
from judge.puzzles.boards.layers import Answer, Kind, Layer, lines
from judge.puzzles.clues.outside import Outside, clued_lines
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Look, Number, Symbol
from judge.puzzles.genres.snakes._ends import check_ends
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import Counts
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.snakes import snake
from judge.puzzles.rules.where import Marked


class BlackEnd(Symbol):
    """Its white rim leaves room to see a line come out."""

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        corners = (-0.3, -0.3), (0.3, -0.3), (0.3, 0.3), (-0.3, 0.3)
        yield Polygon(tuple((at[0] + dx, at[1] + dy) for dx, dy in corners), BLACK, None)

    def seen(self, look: Look) -> str:
        return "block" if look.pop("symbol", None) else super().seen(look)


class StripedSnake(Puzzle):
    id = "striped-snake"
    name = "Striped Snake"
    text = """
        Find a snake, one cell wide, that runs side to side from one black square to the other and
        never touches itself, even at a corner. Its cells are black and grey by turns, and both
        ends are black. A number on the left counts the black cells of its row, the ends among
        them; a number on top counts the grey cells of its column. Shade the snake or draw a line
        along it: black and grey need not be told apart.
    """

    ends = InCells(BlackEnd(block="#"))
    top = Outside("top", Number())
    left = Outside("left", Number())

    def validate(self) -> None:
        check_ends(self.ends)
        if sum(map(sum, self.ends)) % 2:
            raise BadClue("ends", "they are an odd number of steps apart, so one would be grey")
        StripedSnake.top.at_most((self.rows + 1) // 2, self)
        StripedSnake.left.at_most((self.columns + 1) // 2, self)

    def make_layers(self) -> Iterator[Layer]:
        yield Layer("shade", Kind.SHADE, self.grid.cells, givens=dict.fromkeys(self.ends, 1))
        yield lines(self.grid.links, notation=True)

    def make_rules(self) -> Iterator[Rule]:
        grid, body = self.grid, Marked(self.layers["shade"])
        # Each step changes colour on a chessboard, so a cell's place settles its stripe.
        black = sum(min(self.ends)) % 2
        rows = [[cell for cell in row if sum(cell) % 2 == black] for row in grid.rows]
        columns = [[cell for cell in line if sum(cell) % 2 != black] for line in grid.columns]
        yield from snake(body, grid, self.ends)
        yield Counts(body, clued_lines(rows, self.left)).called(
            "black", "a row's black cells do not match its number"
        )
        yield Counts(body, clued_lines(columns, self.top)).called(
            "grey", "a column's grey cells do not match its number"
        )

    def interpret(self, written: Answer) -> tuple[Answer, list[Fault]]:
        """A line counts as shading, but where it alone shows the snake it must be unbroken."""
        line, shaded = written["line"], written["shade"].keys() - self.ends.keys()
        body = written["shade"] | {cell: 1 for link in line for cell in link}
        bare = body.keys() - shaded
        gaps = tuple(link for link in self.grid.links if bare.issuperset(link) and link not in line)
        cause = "the line has a gap, or runs beside itself"
        return {"shade": body}, [Fault("line", cause, gaps)] if gaps else []

    def notations(self, solution: Answer) -> list[Answer]:
        body = solution["shade"]
        return [
            solution,
            {"line": {(a, b): 1 for a, b in self.grid.links if {a, b} <= body.keys()}},
        ]
