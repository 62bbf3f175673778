"""Sheets of the puzzles that players pick from. They name a desk and nobody, so any round can
use them, and they can be printed before the draw."""

from collections import Counter, defaultdict

from judge.playoff.plan import matches, pool_of
from judge.state import State


def pooled(state: State) -> dict[int, list[int]]:
    """The desks that each puzzle may be needed at. One is listed again for each further match."""
    plan = state.playoff.plan
    if plan is None:
        return {}
    turns: dict[tuple[tuple[int, ...], str], Counter[int]] = defaultdict(Counter)
    for match in (it for it in matches(plan) if it.stage.picked_by):
        pool = pool_of(plan, match.stage)
        turns[(*pool.puzzles, *(match.stage.reserves or pool.reserves)), match.turn].update(
            match.desks
        )
    most: dict[int, Counter[int]] = defaultdict(Counter)
    for (puzzles, _), desks in turns.items():
        for puzzle in puzzles:
            most[puzzle] |= desks
    return {puzzle: sorted(desks.elements()) for puzzle, desks in most.items()}
