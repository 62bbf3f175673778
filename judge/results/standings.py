"""The standings, worked out from the marks each time they are asked for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile
from math import lcm
from typing import TYPE_CHECKING

from judge.people.entrants import Competitor, Team
from judge.results.ranks import Column, Results, Row, shared_ranks
from judge.results.tie_breaks import separate
from judge.results.totals import Tally, of_people, of_teams
from judge.results.working import stated
from judge.rounds.round import Round

if TYPE_CHECKING:
    from judge.state import State


def results(state: State, *, before: str | None = None, best_rounds: int | None = None) -> Results:
    """The one table that standings, exports, previews, cuts and seeding all come from.

    It has the rounds that are over, since marks in a running round would be hints. A cut takes
    only those `before` its round, and a play-off may count its own number of `best_rounds`.
    """
    rules, schedule = state.programme.totals, state.programme.rounds
    if best_rounds:
        rules = rules.model_copy(update={"best_rounds": best_rounds})
    rounds = {key: it for key, it in rounds_before(state, before).items() if it.over}
    cuts = [key for key in takewhile(lambda it: it != before, schedule) if key in state.cuts]
    of_kind = [[key for key in cuts if schedule[key].teams == it] for it in (False, True)]
    tallies = of_people(state, rounds, rules)
    people = _rows(state, state.competitors, tallies, list(rounds), of_kind[0])
    tallies = of_teams(state, rounds, rules, tallies)
    teams = _rows(state, state.teams, tallies, list(rounds), of_kind[1])
    if places := state.playoff.ranking(state.heats):
        if places.keys() <= state.teams.keys():
            teams = _with_final_ranks(teams, places)
        else:
            people = _with_final_ranks(people, places)
    columns = (
        Column(key, it.plan.name, it.plan.teams, not state.is_final(it), it.plan.label)
        for key, it in rounds.items()
    )
    said, adjusted = tuple(words for _, words in stated(rules, schedule)), bool(state.adjustments)
    return Results(tuple(columns), tuple(people), tuple(teams), state.tie_breaks, said, adjusted)


def rounds_before(state: State, key: str | None) -> dict[str, Round]:
    earlier = takewhile(lambda it: it != key, state.programme.rounds)
    return {it: state.rounds[it] for it in earlier if it in state.rounds}


def _with_final_ranks(rows: list[Row], places: Mapping[int, int]) -> list[Row]:
    """The play-off's places, and then the other official competitors in their order."""
    played = {
        it.entrant: (0, places[it.entrant]) for it in rows if it.rank and it.entrant in places
    }
    rest = {it.entrant: (1, it.official_rank) for it in rows if it.official_rank}
    ranks = shared_ranks({n: (-group, -place) for n, (group, place) in (rest | played).items()})
    return [replace(it, final_rank=ranks.get(it.entrant)) for it in rows]


def _rows(
    state: State,
    entrants: Mapping[int, Competitor | Team],
    tallies: Mapping[int, Tally],
    schedule: Sequence[str],
    cuts: Sequence[str],
) -> list[Row]:
    reached = dict.fromkeys(entrants, len(cuts))
    for stage, key in reversed([*enumerate(cuts)]):
        reached |= dict.fromkeys(entrants.keys() - state.cuts[key], stage)
    cut_before = [*(state.programme.rounds[key].name for key in cuts), ""]
    scale = lcm(*(it.total.denominator for it in tallies.values()))  # Whole numbers sort quickly.
    scaled = {
        number: (reached[number], it.total.numerator * scale // it.total.denominator)
        for number, it in tallies.items()
        if number not in state.disqualified
    }
    level = Counter(scaled.values())

    def parted(tally: Tally) -> list[list[Fraction]]:
        return [separate(name, tally.counted, schedule, tally.bonus) for name in state.tie_breaks]

    merits = {
        number: (*total, parted(tallies[number]) if level[total] > 1 else [])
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
                tallies[number].total,
                tallies[number].rounds,
                ranks.get(number),
                official.get(number),
                tallies[number].working(),
                cut_before[reached[number]],
            )
        )
    return rows


def _official(who: Competitor | Team) -> bool:
    return who.kind == "A" if isinstance(who, Team) else who.official
