"""Everyone's total in a round, quickly enough to work the standings out at every verdict."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from judge.rounds.round import Round
from judge.rounds.script import Mark
from judge.scoring.round_score import round_score

_whole = lru_cache(8192)(Fraction)


def round_totals(round_: Round) -> Iterator[tuple[int, Fraction, Fraction | None]]:
    """Each entrant who sat it, with the total of `round_score` and the bonuses in that, if any."""
    worth = [0, *(item.points for item in round_.plan.items)]
    right, ruled, finalists = Mark.RIGHT, round_.rulings, round_.floor.runs
    for entrant, script in round_.scripts.items():
        marks = script.marks
        if script.absent and not marks:
            continue
        if script.finished_ms is not None or script.zeroed or ruled or entrant in finalists:
            score = round_score(round_, entrant)
            has_bonus = score.bonus or score.floor_bonus
            yield entrant, score.total, score.total - score.points if has_bonus else None
        else:  # Nearly everyone: their puzzles' points and nothing else.
            yield entrant, _whole(sum([worth[at] for at in marks if marks[at] is right])), None
