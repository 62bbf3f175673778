from collections import Counter
from collections.abc import Collection, Iterator

from judge.puzzles.boards.areas import areas
from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.clue import Option
from judge.puzzles.genres.symbols.tents import Tents
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.counts import LineCounts, Never
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.tents import Pitched
from judge.puzzles.rules.where import Marked


class Camp:
    """Which tree each tent belongs to is not drawn, so the rules that depend on it share this.

    Tents that touch form a huddle, which belongs to one tree. A tree has one huddle, or two lone
    tents on opposite sides. The rules hold together: each takes the earlier ones for granted.
    """

    def __init__(self, tents: Marked, trees: Collection[Cell], grid: Grid) -> None:
        self.tents = tents
        self.pitches = Pitched(tents, trees, grid.neighbours).pitches
        cells = sorted({cell for cells in self.pitches.values() for cell in cells})
        self.trees = {cell: [t for t in grid.neighbours[cell] if t in trees] for cell in cells}
        self.touching = {c: [o for o in grid.touching(c) if o in self.trees] for c in cells}

    def huddles(self, answer: Answer) -> list[tuple[list[Cell], set[Cell]]]:
        """Each with the trees that it could belong to."""
        found = areas(self.trees.keys() & self.tents.sites(answer), self.touching)
        return [(h, set.intersection(*(set(self.trees[tent]) for tent in h))) for h in found]

    def bare(self, answer: Answer) -> list[Cell]:
        """The trees that are left over when as many as can be have a huddle each."""
        choices: dict[Cell, list[Cell]] = {tree: [] for tree in self.pitches}
        huddles = self.huddles(answer)
        for huddle, trees in huddles:
            for tree in trees:
                choices[tree].append(huddle[0])
        owners = Pitched(self.tents, choices, choices).owners({h[0] for h, _ in huddles})
        return sorted(choices.keys() - owners.values())

    def ties(self, program: Program) -> dict[Cell, dict[Cell, int]]:
        """For each pitch, the literal that a tent there belongs to each tree beside it."""
        tent = self.tents.literals(program)

        def first_tie(cell: Cell) -> int:
            chosen = program.choices(len(self.trees[cell]))
            program.count([-tent[cell], *chosen], 1, 1)
            return chosen.start

        first = program.shared("ties", first_tie)
        return {c: {t: first[c] + i for i, t in enumerate(ts)} for c, ts in self.trees.items()}


class _Camping(Rule):
    def __init__(self, camp: Camp) -> None:
        self.camp = camp

    def families(self, program: Program) -> list[list[int]]:
        ties = self.camp.ties(program)
        return [[ties[cell][tree] for cell in cells] for tree, cells in self.camp.pitches.items()]


class StrangersApart(_Camping):
    name = "apart"
    message = "tents of different trees touch"

    def faults(self, answer: Answer) -> Iterator[Fault]:
        return (self.fault(huddle) for huddle, trees in self.camp.huddles(answer) if not trees)

    def encode(self, program: Program) -> None:
        tent, ties = self.camp.tents.literals(program), self.camp.ties(program)
        for cell, others in self.camp.touching.items():
            for other in others:
                for tree, tie in ties[cell].items():
                    shared = [-ties[other][tree]] if tree in ties[other] else []
                    program.never([tie, tent[other], *shared])


class NoBareTree(_Camping):
    name = "bare"
    message = "a tree has no tent of its own"

    def faults(self, answer: Answer) -> Iterator[Fault]:
        if all(trees for _, trees in self.camp.huddles(answer)) and (
            bare := self.camp.bare(answer)
        ):
            yield self.fault(bare)

    def encode(self, program: Program) -> None:
        for family in self.families(program):
            program.either(family)


class EverySize(_Camping):
    name = "families"
    message = "a size of family is missing"

    def __init__(self, camp: Camp, sizes: range) -> None:
        super().__init__(camp)
        self.sizes = sizes

    def faults(self, answer: Answer) -> Iterator[Fault]:
        huddles = self.camp.huddles(answer)
        if all(trees for _, trees in huddles) and not self.camp.bare(answer):
            found = Counter(len(huddle) for huddle, _ in huddles)
            # However the tents are shared out, each spare huddle makes a pair of two lone tents.
            pairs = len(huddles) - len(self.camp.pitches)
            found.update({1: -2 * pairs, 2: pairs})
            for size in (size for size in self.sizes if not found[size]):
                yield Fault(self.name, f"no tree has a family of just {size}", ())

    def encode(self, program: Program) -> None:
        families = [[(tie, 1) for tie in family] for family in self.families(program)]
        for size in self.sizes:
            program.either(
                program.all_of((program.at_least(size, ties), -program.at_least(size + 1, ties)))
                for ties in families
            )


class FamilyTents(Tents):
    id = "family-tents"
    name = "Family Tents"
    text = """
        Put tents in some empty cells. Each tent belongs to one tree that shares a side with it, and
        every tree has at least one. Tents of different trees never touch, not even at a corner.
        For each number from 1 to {largest}, some tree has just that many tents. A number counts the
        tents in its row or column. Any one sign, used throughout, counts as a tent. You need not
        show which tree it belongs to.
    """

    largest = Option(4, "families of every size up to this must occur", 1, 4)

    def validate(self) -> None:
        super().validate()
        if len(self.cells) < self.largest:
            raise BadClue("cells", f"has too few trees for {self.largest} sizes of family")

    def make_rules(self) -> Iterator[Rule]:
        tents = Marked(self.layers["symbol"])
        camp = Camp(tents, self.cells, self.grid)
        yield Never(tents, (cell for cell in self.grid.cells if cell not in camp.trees)).called(
            "beside", "a tent is not in an empty cell beside a tree"
        )
        yield StrangersApart(camp)
        yield NoBareTree(camp)
        yield EverySize(camp, range(1, self.largest + 1))
        yield LineCounts(tents, self.grid, self.left, self.top)
