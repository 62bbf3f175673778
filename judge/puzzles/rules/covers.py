"""Rules by which the marked cells are made up of sets that share no cell."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set

from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Candidates, Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


def is_made_of(marked: Set[Cell], groups: Iterable[Sequence[frozenset[Cell]]]) -> bool:
    """Whether one set from each group, with no cell in two, gives just these cells."""
    left = {frozenset(marked)}
    for group in groups:
        fitting = [cells for cells in group if cells <= marked]
        left = {rest - cells for rest in left for cells in fitting if cells <= rest}
    return frozenset() in left


def cover(program: Program, marked: Marked, chosen: Iterable[tuple[Set[Cell], int]]) -> None:
    """Each marked cell is in one of the sets whose literal holds, and no other cell is in any."""
    covering = defaultdict(list)
    for cells, literal in chosen:
        for cell in cells:
            covering[cell].append(literal)
    literals = marked.literals(program)
    for site in marked.layer.sites:
        program.count([-literals[site], *covering.get(site, ())], 1, 1)  # type: ignore[arg-type]


class OneOfEach(Rule):
    """The marked cells are one set from each group. A group's sets are all of one size."""

    name = "one-of-each"
    message = "the marks are not where they can be"

    def __init__(self, marked: Marked, groups: Iterable[Iterable[Iterable[Cell]]]) -> None:
        self.marked = marked
        self.groups = [list(dict.fromkeys(map(frozenset, group))) for group in groups]
        self.possible = {cell for group in self.groups for cells in group for cell in cells}

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marked = self.marked.sites(answer)
        size = sum(len(group[0]) for group in self.groups if group)
        if len(marked) != size or not is_made_of(marked, self.groups):
            yield self.fault(sorted(marked - self.possible or marked))

    def rule_out(self, candidates: Candidates) -> None:
        sites = self.marked.layer.sites
        self.marked.rule_out(candidates, (site for site in sites if site not in self.possible))

    def encode(self, program: Program) -> None:
        chosen: list[tuple[frozenset[Cell], int]] = []
        for group in self.groups:
            literals = program.choices(len(group))
            program.count(literals, 1, 1)
            chosen += zip(group, literals, strict=True)
        cover(program, self.marked, chosen)
