from collections.abc import Iterator

from judge.puzzles.boards.layers import Answer, Layer, lines, shading
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.arrows import DIRECTIONS, Arrowed
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import UNKNOWN, Number
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import Counts, Never, NotAll, OneOrOther
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.loops import single_loop
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked, Visited


class Yajilin(Puzzle):
    id = "yajilin"
    name = "Yajilin"
    pzpr = "yajilin"
    text = """
        Shade some empty cells, no two of which share a side, and draw one closed loop through all
        the other empty cells. It goes from cell centre to cell centre, across or down, and uses no
        cell twice. A clue counts the shaded cells from there to the edge of the grid, the way its
        arrow points. Clues and grey cells are neither shaded nor on the loop.
    """

    loop_alone = Option(False, "the loop earns credit without the shading")
    cells = InCells(Arrowed(Number(0, 99, unknown=True)), under=True)

    def instructions(self) -> str:
        credit = "The loop alone earns credit." if self.loop_alone else "Show loop and shading."
        return f"{super().instructions()} {credit}"

    def validate(self) -> None:
        for cell, (direction, number) in self.cells.items():
            if number != UNKNOWN and not direction:
                raise BadClue("cells", f"{site_name(cell)}: {number} has no arrow", cell[0])
            if number != UNKNOWN and 2 * number - 1 > len(self._seen(cell, all_cells=True)):
                cause = f"{site_name(cell)}: there is no room for {number} shaded cells"
                raise BadClue("cells", cause, cell[0])

    def _seen(self, clue: Cell, *, all_cells: bool = False) -> list[Cell]:
        ray = self.grid.ray(clue, DIRECTIONS[self.cells[clue][0]])
        return [cell for cell in ray if all_cells or cell not in self.cells]

    def make_layers(self) -> Iterator[Layer]:
        yield lines(self.grid.links)
        yield shading(self.grid.cells)

    def make_rules(self) -> Iterator[Rule]:
        loop, shaded = self.layers["line"], Marked(self.layers["shade"])
        empty = [cell for cell in self.grid.cells if cell not in self.cells]
        pairs = [(a, b) for a, b in self.grid.links if a not in self.cells and b not in self.cells]
        counts = [(self._seen(cell), n) for cell, (_, n) in self.cells.items() if n != UNKNOWN]
        # Of two empty neighbours, at least one is on the loop.
        yield from single_loop(loop, among=pairs[0] if pairs else ())
        yield Never(Visited(loop), self.cells).called("loop-on-clue", "the loop enters a clue")
        yield Never(shaded, self.cells).called("shaded-clue", "a clue is shaded")
        yield OneOrOther(Visited(loop), shaded, empty)
        yield NotAll(shaded, pairs).called("apart", "two shaded cells share a side")
        yield Counts(shaded, counts).called("arrows", "an arrow sees the wrong number shaded")

    def interpret(self, written: Answer) -> tuple[Answer, list[Fault]]:
        if not self.loop_alone:
            return written, []
        visited = Visited(self.layers["line"]).sites(written)
        missed = {c: 1 for c in self.grid.cells if c not in visited and c not in self.cells}
        return {**written, "shade": missed | written["shade"]}, []

    def notations(self, solution: Answer) -> list[Answer]:
        return [solution, {"line": solution["line"]}] if self.loop_alone else [solution]
