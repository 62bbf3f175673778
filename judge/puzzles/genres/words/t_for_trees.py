from collections.abc import Iterator

from judge.puzzles.boards.drawing import BOLD, Polygon, Shape
from judge.puzzles.boards.layers import Answer, Layer, shading
from judge.puzzles.boards.sites import Cell
from judge.puzzles.genres.words._crossword import Crossword
from judge.puzzles.geometries.grid import RING, STEPS, step
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked

_BOX = ((0, 0), *RING)
_TEES = [{(0, 0), (-r, -c), (r, c), (r + c, c + r), (r - c, c - r)} for r, c in STEPS]


class Tees(Rule):
    name = "tees"
    message = "the letters of a box do not form a T"

    def __init__(self, layer: Layer, centres: list[Cell]) -> None:
        self.filled = Marked(layer)
        self.centres = centres

    def faults(self, answer: Answer) -> Iterator[Fault]:
        filled = self.filled.sites(answer)
        for centre in self.centres:
            if {by for by in _BOX if step(centre, by) in filled} not in _TEES:
                yield self.fault(step(centre, by) for by in _BOX)

    def encode(self, program: Program) -> None:
        filled = self.filled.literals(program)
        for centre in self.centres:
            program.either(
                program.all_of(filled[step(centre, by)] * (1 if by in tee else -1) for by in _BOX)
                for tee in _TEES
            )


class TForTrees(Crossword):
    id = "t-for-trees"
    name = "T for Trees"
    text = f"""{Crossword.text}
        In each outlined box, just five cells hold letters, and they form a T, turned any way.
        Unused cells may be shaded or left blank.
    """

    @property
    def centres(self) -> list[Cell]:
        return [(r, c) for r, c in self.grid.cells if r % 3 == c % 3 == 1]

    def validate(self) -> None:
        if self.rows % 3 or self.columns % 3:
            raise BadClue("size", f"{self.rows}x{self.columns} cannot be cut into 3x3 boxes")
        super().validate()

    def make_layers(self) -> Iterator[Layer]:
        yield from super().make_layers()
        yield shading((cell for cell in self.grid.cells if cell not in self.cells), notation=True)

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        yield Tees(self.layers["letter"], self.centres)

    def interpret(self, written: Answer) -> tuple[Answer, list[Fault]]:
        letters = written["letter"]
        both = [cell for cell in written["shade"] if cell in letters]
        return {"letter": letters}, [Fault("allowed", "a letter is shaded", (c,)) for c in both]

    def notations(self, solution: Answer) -> list[Answer]:
        unused = {cell: 1 for cell in self.grid.cells if cell not in solution["letter"]}
        return [solution, {**solution, "shade": unused}]

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        for r, c in self.centres:
            corners = (c - 1, r - 1), (c + 2, r - 1), (c + 2, r + 2), (c - 1, r + 2)
            yield Polygon(corners, width=BOLD)
