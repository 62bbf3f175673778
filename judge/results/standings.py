"""The standings, worked out from the marks each time they are asked for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import lcm
from typing import TYPE_CHECKING

from judge.people.entrants import Competitor, Team
from judge.results.ranks import Column, Results, Row, shared_ranks
from judge.results.round_score import Scorer
from judge.results.tie_breaks import separate
from judge.rounds.round import Round

if TYPE_CHECKING:
    from judge.state import State


@dataclass(slots=True)
class _Tally:
    rounds: dict[str, Fraction] = field(default_factory=dict)
    bonuses: list[Fraction] = field(default_factory=list)


def results(state: State) -> Results:
    """The one table that standings, exports, previews and seeding all come from.

    It has the rounds that are over, since marks in a running round would be hints.
    """
    rounds = {key: it for key, it in state.rounds.items() if it.over}
    tallies = _tallies(state.competitors, rounds, teams=False)
    people = _rows(state, state.competitors, tallies, list(rounds))
    teams = _rows(state, state.teams, _team_tallies(state, rounds, tallies), list(rounds))
    if places := state.playoff.ranking(state.heats):
        if places.keys() <= state.teams.keys():
            teams = _with_final_ranks(teams, places)
        else:
            people = _with_final_ranks(people, places)
    columns = (
        Column(key, it.plan.name, it.plan.teams, not state.is_final(it), it.plan.label)
        for key, it in rounds.items()
    )
    return Results(tuple(columns), tuple(people), tuple(teams), state.tie_breaks)


def _with_final_ranks(rows: list[Row], places: Mapping[int, int]) -> list[Row]:
    """The play-off's places, and then the other official competitors in their order."""
    played = {
        it.entrant: (0, places[it.entrant]) for it in rows if it.rank and it.entrant in places
    }
    rest = {it.entrant: (1, it.official_rank) for it in rows if it.official_rank}
    ranks = shared_ranks({n: (-group, -place) for n, (group, place) in (rest | played).items()})
    return [replace(it, final_rank=ranks.get(it.entrant)) for it in rows]


def _tallies(
    entrants: Collection[int], rounds: Mapping[str, Round], teams: bool
) -> dict[int, _Tally]:
    tallies = {number: _Tally() for number in entrants}
    for key, round_ in rounds.items():
        if round_.plan.teams == teams:
            scorer = Scorer(round_)
            for number, booklet in round_.booklets.items():
                if number in tallies and (booklet.marks or (booklet.used and not booklet.absent)):
                    score = scorer.score(booklet)
                    tallies[number].rounds[key] = score.total
                    if score.total is not score.points:  # Comparing fractions is slow.
                        tallies[number].bonuses += score.bonus, score.floor_bonus
    return tallies


def _team_tallies(
    state: State, rounds: Mapping[str, Round], people: Mapping[int, _Tally]
) -> dict[int, _Tally]:
    members: dict[int | None, list[_Tally]] = {}
    for number, person in state.competitors.items():
        if number not in state.disqualified:
            members.setdefault(person.team, []).append(people[number])
    tallies = _tallies(state.teams, rounds, teams=True)
    for number, tally in tallies.items():
        own = members.get(number, [])
        tally.bonuses += [bonus for member in own for bonus in member.bonuses]
        for key in rounds:
            if points := [member.rounds[key] for member in own if key in member.rounds]:
                tally.rounds[key] = _sum(points)
    return tallies


def _sum(points: Iterable[Fraction]) -> Fraction:
    """As `sum`, but several times quicker, since nearly all points are whole."""
    whole, parts = 0, []
    for value in points:
        numerator, denominator = value.as_integer_ratio()
        if denominator == 1:
            whole += numerator
        else:
            parts.append(value)
    return sum(parts, Fraction(whole))


def _rows(
    state: State,
    entrants: Mapping[int, Competitor | Team],
    tallies: Mapping[int, _Tally],
    schedule: Sequence[str],
) -> list[Row]:
    totals = {number: _sum(tally.rounds.values()) for number, tally in tallies.items()}
    scale = lcm(*(total.denominator for total in totals.values()))  # Whole numbers sort quickly.
    scaled = {
        number: total.numerator * scale // total.denominator
        for number, total in totals.items()
        if number not in state.disqualified
    }
    level = Counter(scaled.values())
    merits = {
        number: (
            total,
            [
                separate(name, tallies[number].rounds, schedule, _sum(tallies[number].bonuses))
                for name in (state.tie_breaks if level[total] > 1 else ())
            ],
        )
        for number, total in scaled.items()
    }
    ranks = shared_ranks(merits)
    official = shared_ranks({n: -rank for n, rank in ranks.items() if _official(entrants[n])})
    rows = []
    for number in sorted(entrants, key=lambda n: (ranks.get(n, len(entrants) + 1), n)):
        who = entrants[number]
        if isinstance(who, Team):
            team, categories = str(who.kind), tuple[str, ...]()
        else:
            team, categories = state.name_of(who.team) if who.team else "", who.categories
        rows.append(
            Row(
                number,
                who.name,
                who.country,
                team,
                categories,
                totals[number],
                tallies[number].rounds,
                ranks.get(number),
                official.get(number),
            )
        )
    return rows


def _official(who: Competitor | Team) -> bool:
    return who.kind == "A" if isinstance(who, Team) else who.official
