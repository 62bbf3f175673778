"""Tents beside trees."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import FALSE
from judge.puzzles.rules.program import Candidates, Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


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
        owner = self.owners(tents)
        if left := (self.pitches.keys() - owner.values()) | (set(tents) - owner.keys()):
            yield self.fault(sorted(left))

    def owners(self, tents: Collection[Cell]) -> dict[Cell, Cell]:
        """Each tent's tree, with as many paired off as can be."""
        owner: dict[Cell, Cell] = {}
        for tree in self.pitches:
            self._pair(tree, tents, owner)
        return owner

    def _pair(self, tree: Cell, tents: Collection[Cell], owner: dict[Cell, Cell]) -> None:
        """Find this tree a tent, moving other trees on to other tents if need be."""
        queue: list[tuple[Cell, dict[Cell, Cell]]] = [(tree, {})]
        seen = set()
        for seeker, moves in queue:
            for tent in self.pitches[seeker]:
                if tent in tents and tent not in seen:
                    if tent not in owner:
                        owner.update({**moves, tent: seeker})
                        return
                    seen.add(tent)
                    queue.append((owner[tent], {**moves, tent: seeker}))

    def rule_out(self, candidates: Candidates) -> None:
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
