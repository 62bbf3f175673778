"""All the scores of one round. A verdict changes one round, so the others' are kept."""

from collections.abc import Collection, Mapping
from dataclasses import fields
from fractions import Fraction
from operator import attrgetter
from typing import NamedTuple

from judge.results.round_score import Scorer
from judge.results.rules import TotalRules
from judge.rounds.booklet import Booklet
from judge.rounds.round import Round

_RECORD = "scans", "entries", "decisions"  # They reach a score only through the marks.
_scored_by = attrgetter(*(it.name for it in fields(Booklet) if it.name not in _RECORD))


class Scoresheet(NamedTuple):
    """By entrant, for those who have a score."""

    scores: Mapping[int, Fraction]
    counted: Mapping[int, Fraction]
    """Scaled and weighted."""
    bonuses: Mapping[int, tuple[Fraction, ...]]


_kept: dict[str, tuple[object, Scoresheet]] = {}
"""By round, with a copy of all that it was worked out from. So no event has to outdate it."""


def scoresheet(round_: Round, entrants: Collection[int], rules: TotalRules) -> Scoresheet:
    field = set(entrants)
    sat = [
        it
        for number, it in round_.booklets.items()
        if number in field and (it.marks or (it.used and not it.absent))
    ]
    if round_.floor.runs:  # Its bonuses follow from more than the booklets.
        return _worked_out(round_, sat, rules)
    whole = round_.plan, round_.length_ms, round_.rulings, round_.disqualified, rules
    basis = [
        whole,
        tuple(map(attrgetter("entrant"), sat)),
        *map(_scored_by, round_.booklets.values()),
    ]
    kept = _kept.get(round_.plan.id)
    if not kept or kept[0] != basis:
        copy = [tuple([it.copy() if type(it) is dict else it for it in each]) for each in basis]
        kept = _kept[round_.plan.id] = copy, _worked_out(round_, sat, rules)
    return kept[1]


def _worked_out(round_: Round, sat: list[Booklet], rules: TotalRules) -> Scoresheet:
    key, scorer, scores, bonuses = round_.plan.id, Scorer(round_), {}, {}
    for booklet in sat:
        score = scorer.score(booklet)
        scores[booklet.entrant] = score.total
        if score.total is not score.points:  # Comparing fractions is slow.
            bonuses[booklet.entrant] = score.bonus, score.floor_bonus
    if not (rules.scale_to or key in rules.weights):
        return Scoresheet(scores, scores, bonuses)
    fair = (it for number, it in scores.items() if number not in round_.disqualified)
    best = max(fair, default=Fraction(0))
    counted = {number: rules.counted(key, it, best) for number, it in scores.items()}
    return Scoresheet(scores, counted, bonuses)
