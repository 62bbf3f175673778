"""Rules that count marks."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell, Site
from judge.puzzles.geometries.grid import Grid, Step
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Candidates, Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked, Where


class Counts(Rule):
    """Each group of sites has its number of marks, or a number in its range."""

    name = "count"
    message = "a count does not match its clue"

    def __init__(
        self, where: Where, groups: Iterable[tuple[Collection[Site], int | range]]
    ) -> None:
        self.where = where
        self.groups = [(g, range(n, n + 1) if isinstance(n, int) else n) for g, n in groups]

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marked = self.where.sites(answer)
        for group, allowed in self.groups:
            if len([site for site in group if site in marked]) not in allowed:
                yield self.fault(group, at_points=self.where.at_points)

    def rule_out(self, candidates: Candidates) -> None:
        empty = (site for group, allowed in self.groups if allowed.stop == 1 for site in group)
        self.where.rule_out(candidates, empty)

    def encode(self, program: Program) -> None:
        marked = self.where.literals(program)
        for group, allowed in self.groups:
            program.count([marked[site] for site in group], allowed.start, allowed.stop - 1)


class LineCounts(Counts):
    """Rows and columns, by their index, have their numbers of marks. Below 0 is any number."""

    name = "line-count"
    message = "a row or column does not match its number"

    def __init__(
        self, where: Where, grid: Grid, rows: Mapping[int, int], columns: Mapping[int, int]
    ) -> None:
        across = [(grid.rows[r], n) for r, n in rows.items() if n >= 0]
        down = [(grid.columns[c], n) for c, n in columns.items() if n >= 0]
        super().__init__(where, across + down)


class CountsAround(Rule):
    """A clue counts the marked cells that are one of these steps away. Below 0 is any number."""

    name = "count"
    message = "a count does not match its clue"

    def __init__(self, where: Where, clues: Mapping[Cell, int], steps: Sequence[Step]) -> None:
        self.where = where
        self.clues = [(r, c, n) for (r, c), n in clues.items() if n >= 0]
        self.steps = steps

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marked = self.where.sites(answer)
        for r, c, n in self.clues:
            found = [cell for i, j in self.steps if (cell := (r + i, c + j)) in marked]
            if len(found) != n:
                yield self.fault([(r, c), *found])

    def rule_out(self, candidates: Candidates) -> None:
        empty = ((r + i, c + j) for r, c, n in self.clues if n == 0 for i, j in self.steps)
        self.where.rule_out(candidates, empty)

    def encode(self, program: Program) -> None:
        marked = self.where.literals(program)
        for r, c, n in self.clues:
            program.count([marked[r + i, c + j] for i, j in self.steps], n, n)


class NotAll(Rule):
    """No group is marked throughout: no 2x2 block, no three in a row, no touching pair."""

    name = "not-all"
    message = "these may not all be marked alike"

    def __init__(self, where: Where, groups: Iterable[Collection[Site]]) -> None:
        self.where = where
        self.groups = list(groups)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marked = set(self.where.sites(answer))
        for group in filter(marked.issuperset, self.groups):
            yield self.fault(group, at_points=self.where.at_points)

    def encode(self, program: Program) -> None:
        marked = self.where.literals(program)
        for group in self.groups:
            program.never([marked[site] for site in group])


class Never(NotAll):
    name = "never"
    message = "this may not be marked"

    def __init__(self, where: Where, sites: Iterable[Site]) -> None:
        super().__init__(where, ([site] for site in sites))

    def rule_out(self, candidates: Candidates) -> None:
        self.where.rule_out(candidates, (site for group in self.groups for site in group))


class Always(Counts):
    name = "always"
    message = "this must be marked"

    def __init__(self, where: Where, sites: Iterable[Site]) -> None:
        super().__init__(where, (([site], 1) for site in sites))


class Something(Counts):
    """For a board without clues, where no other rule would fault a blank answer."""

    name = "something"
    message = "nothing is marked"

    def __init__(self, layer: Layer) -> None:
        super().__init__(Marked(layer), [(layer.sites, range(1, len(layer.sites) + 2))])


class OneOrOther(Rule):
    name = "loop-or-shade"
    message = "a cell must be either on the loop or shaded"

    def __init__(self, one: Where, other: Where, cells: Sequence[Cell]) -> None:
        self.one = one
        self.other = other
        self.cells = cells

    def faults(self, answer: Answer) -> Iterator[Fault]:
        one, other = self.one.sites(answer), self.other.sites(answer)
        return (self.fault([cell]) for cell in self.cells if (cell in one) == (cell in other))

    def encode(self, program: Program) -> None:
        one, other = self.one.literals(program), self.other.literals(program)
        for cell in self.cells:
            program.never((one[cell], other[cell]))
            program.never((-one[cell], -other[cell]))
