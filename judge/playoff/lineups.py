"""A drawn play-off as it goes on: each heat's line-up, its winner, and the final ranking."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from judge.playoff.draw import Draw
from judge.playoff.heat import Heat
from judge.playoff.plan import Awaited, Entrant, Match, PlayoffPlan, matches
from judge.playoff.ranking import standings
from judge.playoff.starts import round_half_up


@dataclass(slots=True)
class Lineup:
    match: Match
    entrants: tuple[Entrant, ...]
    awaited: tuple[Awaited, ...]
    decided: bool = False
    winner: int | None = None
    """None in a decided heat from which everyone withdrew."""
    places: dict[int, int] | None = None
    """Once they are all final."""

    @property
    def bye(self) -> bool:
        return not self.awaited and len(self.entrants) < 2


def lineups(plan: PlayoffPlan, draw: Draw, heats: Mapping[str, Heat]) -> list[Lineup]:
    found: dict[str, Lineup] = {}
    for match in matches(plan):
        lineup = _line_up(plan, draw, match, [found[key] for key in match.feeders])
        _take_result(lineup, heats.get(match.id))
        found[match.id] = lineup
    return list(found.values())


def ranking(played: list[Lineup]) -> dict[int, int]:
    """Places by competitor, empty until all are final. A later heat's losers rank higher."""
    places: dict[int, int] = {}
    seeds = {it.competitor: it.seed for lineup in played for it in lineup.entrants}
    for _, stage in groupby(reversed(played), key=lambda lineup: lineup.match.stage.id):
        out: list[tuple[int, int, int]] = []
        for lineup in stage:
            if lineup.places is None:
                return {}
            out += [(p, seeds.get(n, 0), n) for n, p in lineup.places.items() if n not in places]
        for *_, number in sorted(out):
            places[number] = len(places) + 1
    return places


def _line_up(plan: PlayoffPlan, draw: Draw, match: Match, feeders: list[Lineup]) -> Lineup:
    seeds = {seat.competitor: seed for seed, seat in enumerate(draw.seats, 1)}
    # Each desk has the seed whose start it takes, and its competitor or the heat that they are in.
    desks: list[tuple[int | None, int | Match | None]] = [
        (seed, draw.seats[seed - 1].competitor) for seed in match.seeds if seed <= len(draw.seats)
    ]
    for feeder in feeders:
        if feeder.decided and feeder.winner is None:
            continue
        seed: int | None = feeder.match.stage.best_seed
        if plan.format == "bracket":
            seed = seeds[feeder.winner] if feeder.decided else None
        desks.append((seed, feeder.winner or feeder.match))

    behind = [draw.behind_s(seed, plan.spread_s) if seed else None for seed, _ in desks]
    zero = min((it for it in behind if it is not None), default=Fraction(0))
    entrants, awaited = [], []
    for desk, ((_, who), delay) in enumerate(zip(desks, behind, strict=True), 1):
        if delay is None:
            start_ms = None
        elif plan.format == "heat":  # As the Grand Prix: from first place, in whole seconds.
            start_ms = round_half_up(delay) * 1000
        else:
            start_ms = round_half_up((delay - zero) * 1000)
        if isinstance(who, Match):
            awaited.append(Awaited(heat=who.name, desk=desk, start_ms=start_ms))
        elif who is not None:
            entrant = Entrant(competitor=who, seed=seeds[who], desk=desk, start_ms=start_ms or 0)
            entrants.append(entrant)
    return Lineup(match, tuple(sorted(entrants, key=lambda it: it.seed)), tuple(awaited))


def _take_result(lineup: Lineup, heat: Heat | None) -> None:
    if heat and heat.started_at is not None:
        if heat.ended_at is None:
            return
        rows = standings(heat, heat.ended_at)
        lineup.decided = not rows[0].provisional
        if lineup.decided and not heat.lanes[rows[0].competitor].withdrawn:
            lineup.winner = rows[0].competitor
        if not any(row.provisional for row in rows):
            lineup.places = {row.competitor: row.place for row in rows}
    elif not lineup.awaited:
        gone = {number for number, lane in heat.lanes.items() if lane.withdrawn} if heat else ()
        left = [it.competitor for it in lineup.entrants if it.competitor not in gone]
        if len(left) < 2:  # A bye or a walkover.
            lineup.decided, lineup.winner = True, left[0] if left else None
            lineup.places = {it.competitor: 1 + (it.competitor in gone) for it in lineup.entrants}


@dataclass(frozen=True, slots=True)
class Playoff:
    plan: PlayoffPlan | None = None
    """None until each of its heats has a puzzle."""
    draw: Draw | None = None
    withdrawn: Mapping[int, str] = field(default_factory=dict)
    """Qualifiers who will not play, with the reason."""
    tie_orders: tuple[tuple[int, ...], ...] = ()

    def lineups(self, heats: Mapping[str, Heat]) -> list[Lineup]:
        return lineups(self.plan, self.draw, heats) if self.plan and self.draw else []

    def ranking(self, heats: Mapping[str, Heat]) -> dict[int, int]:
        """Each qualifier's place. Empty until the play-off is decided."""
        return ranking(self.lineups(heats))
