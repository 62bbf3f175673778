"""What each simulated finalist does. It follows from the seed and the log, and from nothing else.

That is how a demo that was killed knows, when it starts again, what is on every earlier sheet.
"""

from dataclasses import dataclass
from random import Random

from judge.playoff.heat import Attempt
from judge.state import State

_SLIP_RATE = 0.13
_SOLVING_S = (35, 75)
_MENDING_S = (10, 30)


@dataclass(frozen=True)
class Turn:
    """One finalist's work on one puzzle, up to the next raised hand."""

    competitor: int
    puzzle: int
    work_ms: int
    right: bool
    writer: int
    """Seeds the handwriting, which is the same on all of a finalist's sheets."""
    seed: int


@dataclass(frozen=True)
class Script:
    seed: int

    def turn(self, competitor: int, puzzle: int, earlier_hands: int) -> Turn:
        person = self.dice("finalist", competitor)
        dice = self.dice("turn", competitor, puzzle, earlier_hands)
        if earlier_hands:
            seconds = dice.uniform(*_MENDING_S)
        else:
            seconds = self.dice("puzzle", puzzle).uniform(*_SOLVING_S) * dice.uniform(0.6, 1.4)
        writer, pace = int(person.random() * 2**32), person.uniform(0.9, 1.1)
        right, seed = dice.random() >= _SLIP_RATE, int(dice.random() * 2**32)
        return Turn(competitor, puzzle, round(seconds * pace * 1000), right, writer, seed)

    def next_turn(self, state: State, competitor: int, puzzle: int) -> Turn:
        return self._before(state, len(state.attempts) + 1, competitor, puzzle)

    def turn_of(self, state: State, attempt: Attempt) -> Turn:
        return self._before(state, attempt.number, attempt.competitor, attempt.puzzle)

    def _before(self, state: State, number: int, competitor: int, puzzle: int) -> Turn:
        # Undone hands count too, so that no correction changes what an older sheet held.
        earlier = (state.attempts[n] for n in range(1, number))
        hands = sum((it.competitor, it.puzzle) == (competitor, puzzle) for it in earlier)
        return self.turn(competitor, puzzle, hands)

    def dice(self, *about: object) -> Random:
        return Random(repr((self.seed, *about)))
