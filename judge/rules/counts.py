"""Rules that count marks."""

from collections.abc import Collection, Iterable, Iterator
from itertools import combinations

from judge.boards.layers import Answer
from judge.boards.sites import Site
from judge.rules.program import Program
from judge.rules.rule import Rule
from judge.rules.where import Where
from judge.verdict import Fault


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

    def encode(self, program: Program) -> None:
        marked = self.where.predicate(program)
        for group, allowed in self.groups:
            atoms = [f"{marked}({site})" for site in group]
            low, high = allowed.start, allowed.stop - 1
            if low > min(high, len(atoms)):
                program.forbid([])
            elif len(atoms) <= 4:  # Plain clauses are quicker to ground and to learn from.
                for some in combinations(atoms, high + 1):
                    program.forbid(some)
                for some in combinations(atoms, len(atoms) - low + 1):
                    program.forbid(f"not {atom}" for atom in some)
            else:
                program.add(f":- not {low} {{{';'.join(atoms)}}} {high}.")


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
        marked = self.where.predicate(program)
        for group in self.groups:
            program.forbid(f"{marked}({site})" for site in group)


class Never(NotAll):
    name = "never"
    message = "this may not be marked"

    def __init__(self, where: Where, sites: Iterable[Site]) -> None:
        super().__init__(where, ([site] for site in sites))


class Always(Counts):
    name = "always"
    message = "this must be marked"

    def __init__(self, where: Where, sites: Iterable[Site]) -> None:
        super().__init__(where, (([site], 1) for site in sites))
