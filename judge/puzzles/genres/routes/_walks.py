"""A route that may use a step many times, of which only the set of steps is drawn."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Edge
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program, atom
from judge.puzzles.rules.rule import Cut, Rule

Move = tuple[Any, Edge, Any]
"""A state of the walker, a link that it may take, and the state in which that leaves it."""


def _reached(start: Any, onward: Mapping[Any, Iterable[Any]], among: Collection[Any]) -> list[Any]:
    """The states among these that can be reached, each after all that lie deeper on its way."""
    seen, finished, stack = {start}, [], [(start, iter(onward.get(start, ())))]
    while stack:
        for state in stack[-1][1]:
            if state not in seen and state in among:
                seen.add(state)
                stack.append((state, iter(onward.get(state, ()))))
                break
        else:
            finished.append(stack.pop()[0])
    return finished


def _circuits(moves: Iterable[Move], start: Any) -> dict[Any, int]:
    """Numbers the states, alike where each leads to the other. No move leads to a lower number."""
    onward: dict[Any, list[Any]] = {}
    back: dict[Any, list[Any]] = {}
    for before, _, after in moves:
        onward.setdefault(before, []).append(after)
        back.setdefault(after, []).append(before)
    order = _reached(start, onward, back)
    left, circuit = set(order), dict[Any, int]()
    for number, state in enumerate(reversed(order)):
        if state in left:
            circuit.update(dict.fromkeys(together := _reached(state, back, left), number))
            left.difference_update(together)
    return circuit


class Walked(Rule):
    """Some walk from the start to the finish takes every drawn link, and no other."""

    name = "route"
    message = "no route that keeps the rules takes just these steps"

    def __init__(self, layer: Layer, moves: Iterable[Move], start: Any, finish: Any) -> None:
        self.layer = layer
        self.moves = list(moves)
        self.start = start
        self.finish = finish

    def faults(self, answer: Answer) -> Iterator[Fault]:
        drawn = answer[self.layer.name]
        moves = [move for move in self.moves if move[1] in drawn]
        circuit = _circuits(moves, self.start)
        moves = [move for move in moves if move[0] in circuit]
        stranded = sorted(drawn.keys() - {link for _, link, _ in moves})
        if stranded or self.finish not in circuit or not self._covered(moves, circuit):
            yield self.fault(stranded)

    def _covered(self, moves: list[Move], circuit: Mapping[Any, int]) -> bool:
        """A walk can take all the moves within a circuit, but only one of those that leave it."""
        bit = {link: 1 << n for n, link in enumerate({link for _, link, _ in moves})}
        within = dict.fromkeys(sorted(circuit.values()), 0)
        exits: dict[int, list[tuple[int, int]]] = {number: [] for number in within}
        for before, link, after in moves:
            if circuit[before] == circuit[after]:
                within[circuit[before]] |= bit[link]
            else:
                exits[circuit[before]].append((bit[link], circuit[after]))
        ahead = {circuit[self.finish]: 0}  # The links that lie on some way on to the finish.
        for here in reversed(within):
            for taken, there in exits[here]:
                if there in ahead:
                    ahead[here] = ahead.get(here, 0) | within[here] | taken | ahead[there]
        stack = [(circuit[self.start], sum(bit.values()))]
        tried = set(stack)
        while stack:
            here, owed = stack.pop()
            if here in ahead and not owed & ~ahead[here]:
                if not owed:
                    return True
                onward = {(there, owed & ~within[here] & ~taken) for taken, there in exits[here]}
                stack += onward - tried
                tried |= onward
        return False

    def encode(self, program: Program) -> None:
        """Each drawn link is on some walk. `cuts` sees that one walk takes them all."""
        drawn = program.marks(self.layer)
        states = dict.fromkeys([self.start, self.finish, *(s for m in self.moves for s in m[::2])])
        reached, leads = (dict(zip(states, program.atoms(len(states)), strict=True)) for _ in "ab")
        program.derive(reached[self.start], ())
        program.derive(leads[self.finish], ())
        program.either([reached[self.finish]])
        uses: dict[Any, list[int]] = {link: [] for link in self.layer.sites}
        for before, link, after in self.moves:
            program.derive(reached[after], (reached[before], drawn[link]))
            program.derive(leads[before], (leads[after], drawn[link]))
            uses[link].append(program.all_of((reached[before], leads[after])))
        for link, ways in uses.items():
            program.either([-drawn[link], *ways])

    def cuts(self, answer: Answer) -> Iterator[Cut]:
        drawn = answer[self.layer.name]
        for _ in self.faults(answer):
            yield [(atom(self.layer, link), link in drawn) for link in self.layer.sites]
