"""Proves a Numberlink by looking only at paths that are pulled taut.

Most of a plain search goes into detours. But where cells may stay empty, any solution can be pulled
taut by two moves, each of which changes one path and uses only empty cells: take a short cut, or
push a corner down. So it is enough to find the taut solutions, and to try undoing one move.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from judge.puzzles.boards.areas import areas, joined_by
from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.rules.counts import Never
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import FALSE, TRUE
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked, Visited, drawn_at


class Taut(Rule):
    """Paths join like to like, and neither move is left. It steers searches and judges nothing."""

    name = "taut"
    message = "a path could be pulled tighter"

    def __init__(self, layer: Layer, grid: Grid, labels: Mapping[Cell, int]) -> None:
        self.layer = layer
        self.grid = grid
        self.labels = labels

    def faults(self, answer: Answer) -> Iterator[Fault]:
        raise NotImplementedError

    def encode(self, program: Program) -> None:
        used, kinds = Visited(self.layer).literals(program), sorted(set(self.labels.values()))
        has: dict[Cell, Sequence[int]] = {}
        for cell in self.grid.cells:
            if cell in self.labels:
                has[cell] = [TRUE if kind == self.labels[cell] else FALSE for kind in kinds]
            else:
                has[cell] = program.choices(len(kinds))
                program.count([*has[cell], -used[cell]], 1, 1)
        drawn = program.marks(self.layer)
        for a, b in self.grid.links:
            for here, there in zip(has[a], has[b], strict=True):
                program.never((drawn[a, b], here, -there))
                program.never((drawn[a, b], -here, there))
                program.never((-drawn[a, b], here, there))
        self._no_short_cuts(program, has)
        self._corners(program)

    def _no_short_cuts(self, program: Program, has: Mapping[Cell, Sequence[int]]) -> None:
        """No path sees itself across empty cells."""
        used = Visited(self.layer).literals(program)
        for line in self.grid.lines:
            seen: Sequence[int] = [FALSE] * len(has[line[0]])
            for before, cell in pairwise(line):
                onward = program.atoms(len(seen))
                for new, far, near, own in zip(onward, seen, has[before], has[cell], strict=True):
                    program.never((far, own))
                    program.derive(new, (far, -used[cell]))
                    program.derive(new, (near, -used[cell]))
                seen = onward

    def _corners(self, program: Program) -> None:
        used, meeting = Visited(self.layer).literals(program), drawn_at(program, self.layer)
        for a, b, c, d in self.grid.blocks():
            program.count([meeting[x][y] for x, y in ((a, b), (a, c), (b, d), (c, d))], 0, 2)
            for corner, *arms, inside in ((a, b, c, d), (b, a, d, c), (c, a, d, b), (d, b, c, a)):
                if inside in self.labels:
                    continue
                turns = [meeting[corner][arm] for arm in arms]
                if corner < inside and corner not in self.labels:
                    program.never([*turns, -used[inside]])
                # It follows that a path inside a corner turns the same way; saying so saves search.
                away = [link for other, link in meeting[inside].items() if other not in arms]
                for link in away if len(away) == 2 else [FALSE]:
                    program.never([*turns, used[inside], -link])


def one_move_from(solution: Answer, layer: Layer) -> Rule:
    """Lets each path use only its own cells and the empty ones."""
    neighbours = joined_by(solution[layer.name])
    path = {cell: n for n, cells in enumerate(areas(neighbours, neighbours)) for cell in cells}
    between = (link for link in layer.sites if len({path[c] for c in link if c in path}) == 2)
    return Never(Marked(layer), between)
