from collections.abc import Iterator

from judge.puzzles.boards.areas import areas, joined_by
from judge.puzzles.boards.layers import Answer, Kind, Layer, borders, writing
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import UNKNOWN, Number
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.reading import Place
from judge.puzzles.rules.connected import regions
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.polyominoes import SizedRegions
from judge.puzzles.rules.rule import Rule


class Fillomino(Puzzle):
    id = "fillomino"
    name = "Fillomino"
    pzpr = "fillomino"
    ruling = "dashed"
    text = """
        Divide the grid into regions so that two regions of equal size never share a side. A number
        gives the size of the region that it is in. A region may hold several numbers, or none.
        Show the regions by their borders, by writing each cell's number, or by a mix that leaves
        no doubt.
    """

    cells = InCells(Number(1, unknown=True))

    def make_layers(self) -> Iterator[Layer]:
        sizes = range(1, len(self.grid.cells) + 1)
        givens = {cell: size for cell, size in self.cells.items() if size != UNKNOWN}
        yield writing(Kind.NUMBER, self.grid.cells, sizes, givens, full=False, notation=True)
        yield borders(self.grid.inner_borders)

    def make_rules(self) -> Iterator[Rule]:
        yield SizedRegions(self.layers["border"], self.grid, self.layers["number"].givens)

    def interpret(self, written: Answer) -> tuple[Answer, list[Fault]]:
        """Unequal numbers have a border between them, and so has a region that its numbers fill."""
        numbers, walls, parted = written["number"], dict(written["border"]), self.grid.inner_borders
        alike = [
            (a, b)
            for border, (a, b) in parted.items()
            if border not in walls and a in numbers and numbers[a] == numbers.get(b)
        ]
        groups = areas(numbers, joined_by(alike, numbers))
        whole = {cell for group in groups if len(group) == numbers[group[0]] for cell in group}
        for border, (a, b) in parted.items():
            if numbers.get(a) != numbers.get(b) and (
                a in whole or b in whole or (a in numbers and b in numbers)
            ):
                walls[border] = 1
        faults = []
        for region in regions(self.grid, walls):
            wrong = [
                c
                for c in region
                if c not in self.layers["number"].givens
                and numbers.get(c, len(region)) != len(region)
            ]
            if wrong:
                faults.append(
                    Fault("sizes", "a number is not the size of its region", tuple(wrong))
                )
        return {"border": walls}, faults

    def left_open(self, written: Answer) -> list[Place]:
        """A region with no number in it, which only its neighbours' numbers mark out."""
        numbered = written["number"].keys() | self.cells.keys()
        walls = self.understand(written)[0]["border"]
        undrawn = (self.grid.inner_borders[it] for it in walls.keys() - written["border"].keys())
        open_cells = {cell for pair in undrawn for cell in pair}
        return [
            Place("number", cell)
            for region in regions(self.grid, walls)
            if numbered.isdisjoint(region) and open_cells.intersection(region)
            for cell in region
        ]

    def notations(self, solution: Answer) -> list[Answer]:
        sizes = {
            c: len(region) for region in regions(self.grid, solution["border"]) for c in region
        }
        return [{"number": sizes}, solution, {"number": sizes, **solution}]

    def shown(self, solution: Answer) -> Answer:
        return self.notations(solution)[-1]
