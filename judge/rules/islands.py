"""Areas that each grow from one clue."""

from collections.abc import Iterator, Mapping, Sequence

from judge.boards.areas import areas, distances
from judge.boards.layers import Answer
from judge.boards.sites import Cell
from judge.clues.signs import UNKNOWN
from judge.rules.program import Program
from judge.rules.rule import Rule
from judge.rules.where import Where
from judge.verdict import Fault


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
        land, island = self.land.predicate(program), program.fresh("island")
        beside = program.facts("beside", ((a, b) for a, n in self.neighbours.items() for b in n))
        rows: list[tuple[int, Cell]] = []
        for number, (clue, size) in enumerate(self.sizes.items()):
            others = {c for o in self.sizes if o != clue for c in (o, *self.neighbours[o])}
            steps = len(self.neighbours) if size == UNKNOWN else size - 1
            rows += ((number, cell) for cell in distances(clue, self.neighbours, steps, others))
            program.add(f"{island}({number},{clue}). :- not {land}({clue}).")
            if size != UNKNOWN:
                program.add(f":- not {size} {{ {island}({number},C) }} {size}.")
        near = program.facts("near", rows)
        program.add(
            f"{island}(I,B) :- {island}(I,A), {beside}(A,B), {near}(I,B), {land}(B).",
            f":- {island}(I,A), {beside}(A,B), {land}(B), not {island}(I,B).",
            f":- {land}(C), not {island}(I,C) : {near}(I,C).",
            f":- {land}(C), 2 {{ {island}(I,C) : {near}(I,C) }}.",
        )
