from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from judge.boards.drawing import BLACK, GREY, MEDIUM, XY, Circle, Shape, Stroke
from judge.boards.layers import Answer, Layer, one_symbol
from judge.boards.sites import Cell, site_name
from judge.clues.outside import Outside
from judge.clues.placed import InCells
from judge.clues.signs import Number, Symbol
from judge.puzzle import BadClue, Puzzle
from judge.rules.counts import LineCounts
from judge.rules.ground import FALSE
from judge.rules.patterns import Apart
from judge.rules.program import Candidates, Program
from judge.rules.rule import Rule
from judge.rules.where import Marked
from judge.verdict import Fault


class Tree(Symbol):
    def __init__(self) -> None:
        super().__init__(tree="t")

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        x, y = at
        yield Stroke(((x, y), (x, y + 0.34)), 0.11)
        yield Circle((x, y - 0.11), 0.26, GREY, BLACK, MEDIUM)


class Pitched(Rule):
    """Trees and tents pair off, each tent beside its own tree and on no tree."""

    name = "pairs"
    message = "trees and tents do not pair off"

    def __init__(
        self, tents: Marked, trees: Collection[Cell], neighbours: Mapping[Cell, Sequence[Cell]]
    ) -> None:
        self.tents = tents
        self.pitches = {tree: [c for c in neighbours[tree] if c not in trees] for tree in trees}

    def faults(self, answer: Answer) -> Iterator[Fault]:
        tents = self.tents.sites(answer)
        owner: dict[Cell, Cell] = {}
        bare = [tree for tree in self.pitches if not self._pair(tree, tents, owner)]
        if left := [*bare, *(tent for tent in tents if tent not in owner)]:
            yield self.fault(sorted(set(left)))

    def _pair(self, tree: Cell, tents: Collection[Cell], owner: dict[Cell, Cell]) -> bool:
        """Find this tree a tent, moving other trees on to other tents if need be."""
        queue: list[tuple[Cell, dict[Cell, Cell]]] = [(tree, {})]
        seen = set()
        for seeker, moves in queue:
            for tent in self.pitches[seeker]:
                if tent in tents and tent not in seen:
                    if tent not in owner:
                        owner.update({**moves, tent: seeker})
                        return True
                    seen.add(tent)
                    queue.append((owner[tent], {**moves, tent: seeker}))
        return False

    def narrow(self, candidates: Candidates) -> None:
        pitches = {cell for cells in self.pitches.values() for cell in cells}
        self.tents.rule_out(candidates, set(self.tents.layer.sites) - pitches)

    def encode(self, program: Program) -> None:
        tent = self.tents.literals(program)
        seekers = Counter(cell for cells in self.pitches.values() for cell in cells)
        ties: dict[Cell, list[int]] = defaultdict(list)
        for cells in self.pitches.values():
            shared = [cell for cell in cells if seekers[cell] > 1 and tent[cell] != FALSE]
            chosen = dict(zip(shared, program.choices(len(shared)), strict=True))
            program.count([chosen.get(cell) or tent[cell] for cell in cells], 1, 1)
            for cell, tie in chosen.items():
                ties[cell].append(tie)
        for cell, literals in ties.items():
            program.count([-tent[cell], *literals], 1, 1)
        program.count([tent[cell] for cell in self.tents.layer.sites if cell not in seekers], 0, 0)


class Tents(Puzzle):
    id = "tents"
    name = "Tents"
    pzpr = "tents"
    text = """
        Give each tree a tent of its own in an empty cell that shares a side with it. Tents never
        touch each other, not even at a corner. A number counts the tents in its row or column.
        Draw a tent as a triangle. You need not show which tree it belongs to.
    """

    cells = InCells(Tree())
    top = Outside("top", Number(0, unknown=True))
    left = Outside("left", Number(0, unknown=True))

    def validate(self) -> None:
        Tents.top.at_most((self.rows + 1) // 2, self)
        Tents.left.at_most((self.columns + 1) // 2, self)
        for tree in self.cells:
            if all(cell in self.cells for cell in self.grid.neighbours[tree]):
                raise BadClue("cells", f"{site_name(tree)} has no room for its tent", tree[0])

    def make_layers(self) -> Iterator[Layer]:
        yield one_symbol(self.grid.cells, "triangle")

    def make_rules(self) -> Iterator[Rule]:
        tents = Marked(self.layers["symbol"])
        yield Pitched(tents, self.cells, self.grid.neighbours)
        yield Apart(tents).called("apart", "two tents touch")
        yield LineCounts(tents, self.grid, self.left, self.top)
