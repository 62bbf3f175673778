"""Areas that each grow from one clue."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from judge.puzzles.boards.areas import areas, distances
from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.signs import UNKNOWN
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import TRUE, Literals
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Where


class Islands(Rule):
    """Each area of land holds one clue, which is its size, and every clue is on land."""

    name = "islands"
    message = "an island must hold exactly one clue, equal to its size"

    def __init__(
        self, land: Where, neighbours: Mapping[Cell, Sequence[Cell]], sizes: Mapping[Cell, int]
    ) -> None:
        self.land = land
        self.neighbours = neighbours
        self.sizes = sizes

    def faults(self, answer: Answer) -> Iterator[Fault]:
        land = self.land.sites(answer)
        yield from (self.fault([cell]) for cell in self.sizes if cell not in land)
        for area in areas(land, self.neighbours):
            if [self.sizes[c] for c in area if c in self.sizes] not in ([len(area)], [UNKNOWN]):
                yield self.fault(area)

    def encode(self, program: Program) -> None:
        land, neighbours = self.land.literals(program), self.neighbours
        claims = Counter(cell for clue in self.sizes for cell in (clue, *neighbours[clue]))
        owners: dict[Cell, list[int]] = {cell: [] for cell in neighbours}
        for clue, size in self.sizes.items():
            own = {clue, *neighbours[clue]}
            others = {cell for cell, times in claims.items() if times > (cell in own)}
            steps = len(neighbours) if size == UNKNOWN else size - 1
            cells = list(distances(clue, neighbours, steps, others))
            island = Literals(zip(cells, [TRUE, *program.atoms(len(cells) - 1)], strict=True))
            program.either([land[clue]])
            for cell, here in island.items():
                owners[cell].append(here)
                for other in neighbours[cell]:
                    if other != clue:
                        if other in island:
                            program.derive(island[other], (here, land[other]))
                        else:
                            program.never((here, land[other]))
            if size != UNKNOWN:
                program.count(island.values(), size, size)
        for cell, atoms in owners.items():
            program.count([-land[cell], *atoms], 1, 1)


def area_from(
    program: Program,
    marked: Literals,
    start: Cell,
    neighbours: Mapping[Cell, Sequence[Cell]],
    room: Collection[Cell],
) -> Literals:
    """For each cell, the literal that marked cells within the room join it to the start."""
    area = Literals(zip(room, program.atoms(len(room)), strict=True))
    program.derive(area[start], (marked[start],))
    for cell in room:
        for other in neighbours[cell]:
            program.derive(area[cell], (area[other], marked[cell]))
    return area
