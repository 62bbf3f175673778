"""The standings, worked out from the marks each time they are asked for."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm

from judge.championship.state import State
from judge.people.competitor import Competitor
from judge.people.team import Team
from judge.rounds.round import Round
from judge.scoring.ranks import Row, shared_ranks
from judge.scoring.round_score import Scorer
from judge.scoring.tie_breaks import separate


@dataclass(slots=True)
class _Tally:
    rounds: dict[str, Fraction] = field(default_factory=dict)
    bonuses: list[Fraction] = field(default_factory=list)


def standings(
    state: State, *, teams: bool = False, rounds: Mapping[str, Round] | None = None
) -> list[Row]:
    """Competitors or teams, best first and the disqualified last. A freeze does not touch it.

    `rounds` stands in for the state's own: some of them, or altered copies for a preview.
    """
    rounds = state.rounds if rounds is None else rounds
    people = _tallies(state.competitors, rounds, teams=False)
    if teams:
        return _rows(state, state.teams, _team_tallies(state, rounds, people), list(rounds))
    return _rows(state, state.competitors, people, list(rounds))


def both_standings(state: State, rounds: Mapping[str, Round]) -> tuple[list[Row], list[Row]]:
    """Competitors' and teams', for the price of one."""
    people = _tallies(state.competitors, rounds, teams=False)
    return (
        _rows(state, state.competitors, people, list(rounds)),
        _rows(state, state.teams, _team_tallies(state, rounds, people), list(rounds)),
    )


def _tallies(
    entrants: Collection[int], rounds: Mapping[str, Round], teams: bool
) -> dict[int, _Tally]:
    tallies = {number: _Tally() for number in entrants}
    for key, round_ in rounds.items():
        if round_.plan.teams == teams:
            scorer = Scorer(round_)
            for number, script in round_.scripts.items():
                if number in tallies and (script.marks or not script.absent):
                    score = scorer.score(script)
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
