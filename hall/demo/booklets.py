"""What is in each simulated booklet. Like a finalist's turns, it follows from the seed alone."""

from dataclasses import dataclass, replace

from hall.demo.script import Script, Turn
from judge.rounds.round import Round
from judge.state import State

_SCANNED = 4
_TIME_USED = (0.35, 1.1)
_NEARLY = 2
"""In the first round, this competitor finishes early with one mark amiss on the first puzzle."""


@dataclass(frozen=True)
class Booklet:
    turns: tuple[Turn, ...]
    """By item."""
    finished_ms: int | None
    minor: int | None = None
    """The item that the markers put to the director as a minor mistake."""


def booklet(script: Script, state: State, round_: Round, entrant: int) -> Booklet:
    plan = round_.plan
    turns = [script.turn(entrant, item.puzzle, 0) for item in plan.items]
    if entrant == _NEARLY and plan.id == next(iter(state.rounds)):
        turns = [replace(turn, right=True) for turn in turns]
        turns[0] = replace(turns[0], right=False, seed=turns[0].seed & ~1)  # Even: a single slip.
        return Booklet(tuple(turns), plan.length_ms * 45 // 100, minor=1)
    used = script.dice("round", plan.id, entrant).uniform(*_TIME_USED)
    if used < 1:
        return Booklet(tuple(turns), int(used * plan.length_ms))
    return Booklet((*turns[:-1], replace(turns[-1], right=False)), None)


def scanned(state: State, round_: Round) -> list[int]:
    """Whose booklets go through the scanner: other people's each round. The rest go by eye."""
    if round_.plan.teams:
        return []
    first = list(state.rounds).index(round_.plan.id) * _SCANNED
    return sorted(state.competitors)[first : first + _SCANNED]
