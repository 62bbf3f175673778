"""From the scores of rounds to each competitor's and team's total, with its working."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING

from judge.results.ranks import Adjustment, Working
from judge.results.rules import TotalRules, beyond_best
from judge.results.scoresheet import scoresheet
from judge.rounds.round import Round

if TYPE_CHECKING:
    from judge.state import State

_NONE = Fraction(0)


@dataclass(slots=True)
class Tally:
    rounds: dict[str, Fraction] = field(default_factory=dict)
    counted: dict[str, Fraction] = field(default_factory=dict)
    bonuses: dict[str, tuple[Fraction, ...]] = field(default_factory=dict)
    dropped: tuple[str, ...] = ()
    carried: Fraction = _NONE
    adjustments: tuple[Adjustment, ...] = ()
    members: tuple[Tally, ...] = ()
    benched: tuple[str, ...] = ()
    total: Fraction = _NONE

    def kept(self) -> dict[str, Fraction]:
        kept = self.counted.copy() if self.dropped else self.counted
        for key in self.dropped:
            del kept[key]
        return kept

    def close(self) -> None:
        adjusted = [it.points for it in self.adjustments]
        self.total = add_up([*self.kept().values(), self.carried, *adjusted])

    def bonus(self) -> Fraction:
        """The part of the total that came from bonuses."""
        parts = [it.bonus() for it in self.members]
        for key, bonuses in self.bonuses.items():
            score, counted = self.rounds[key], self.counted[key]
            if key not in self.dropped:
                parts.append(add_up(bonuses) * (counted / score if score else 1))
        return add_up(parts)

    def working(self) -> Working:
        return Working(self.counted, self.dropped, self.carried, self.adjustments, self.benched)


def add_up(points: Iterable[Fraction]) -> Fraction:
    """As `sum`, but several times quicker, since points share a few small denominators."""
    top, bottom = 0, 1
    for value in points:
        numerator, denominator = value.as_integer_ratio()
        if bottom % denominator:
            top, bottom = top * denominator, bottom * denominator
        top += numerator * (bottom // denominator)
    return Fraction(top, bottom)


def of_people(state: State, rounds: Mapping[str, Round], rules: TotalRules) -> dict[int, Tally]:
    tallies = _scored(state, rounds, rules, teams=False)
    for number, tally in tallies.items():
        if rules.carried_in and (points := state.competitors[number].points):
            tally.carried = rules.carried(points)
        tally.dropped = tuple(beyond_best(tally.counted, rules.best_rounds))
        tally.close()
    return tallies


def of_teams(
    state: State, rounds: Mapping[str, Round], rules: TotalRules, people: Mapping[int, Tally]
) -> dict[int, Tally]:
    """A team has all that its members' totals are made of."""
    members: dict[int | None, dict[int, Fraction]] = {}
    for number, person in state.competitors.items():
        if number not in state.disqualified:
            members.setdefault(person.team, {})[number] = people[number].total
    tallies = _scored(state, rounds, rules, teams=True)
    for number, tally in tallies.items():
        totals = members.get(number, {})
        benched = beyond_best(totals, rules.best_members)
        own = {n: people[n] for n in totals if n not in benched}
        tally.members, tally.benched = tuple(own.values()), tuple(map(state.name_of, benched))
        kept = [it.kept() for it in tally.members]
        for key in rounds:
            if points := [it[key] for it in kept if key in it]:
                tally.rounds[key] = tally.counted[key] = add_up(points)
        tally.carried = add_up(it.carried for it in tally.members)
        tally.adjustments += tuple(
            Adjustment(it.points, f"{state.name_of(n)}: {it.reason}")
            for n, member in own.items()
            for it in member.adjustments
        )
        tally.close()
    return tallies


def _scored(
    state: State, rounds: Mapping[str, Round], rules: TotalRules, teams: bool
) -> dict[int, Tally]:
    tallies = {number: Tally() for number in (state.teams if teams else state.competitors)}
    for key, round_ in rounds.items():
        if round_.plan.teams != teams:
            continue
        scores, counted, bonuses = scoresheet(round_, state.entrants(round_), rules)
        for number, score in scores.items():
            tally = tallies[number]
            tally.rounds[key], tally.counted[key] = score, counted[number]
        for number, bonus in bonuses.items():
            tallies[number].bonuses[key] = bonus
    for adjusted in state.adjustments.values():
        adjustment = Adjustment(Fraction(adjusted.points), adjusted.reason)
        for number in tallies.keys() & adjusted.entrants:
            tallies[number].adjustments += (adjustment,)
    return tallies
