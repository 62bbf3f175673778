"""The play-off's heats, as anyone may see it."""

from collections.abc import Sequence
from typing import Literal

from typing_extensions import TypedDict

from judge.playoff.lineups import Lineup, ranking
from judge.playoff.plan import Format, Match, matches
from judge.playoff.wording import stakes
from judge.playoff.written import entering, title
from judge.state import State

_Phase = Literal["undrawn", "bye", "ready", "running", "paused", "ended"]


class Seat(TypedDict):
    name: str
    country: str
    seed: int
    stagger_ms: int
    place: int | None
    won: bool
    wins: int
    """Games, in a best of N."""


class MatchJson(TypedDict):
    id: str
    name: str
    feeders: list[str]
    """The ids of the heats that it takes players from."""
    phase: _Phase
    """`undrawn` also while a freeze hides the draw."""
    seeds: list[int]
    """Who will join, while it is undrawn."""
    seats: list[Seat]
    awaited: list[str]
    """The names of the heats whose players have yet to join."""
    open: list[str]
    """Every seat that is not yet filled, in words: "seed 3", "loser of Semi-final 1"."""
    stakes: str
    """As "for 3rd", if nobody goes on from it."""
    best_of: int


class StageJson(TypedDict):
    name: str
    heats: list[MatchJson]


class Placed(TypedDict):
    place: int
    name: str
    country: str


class Ladder(TypedDict):
    format: Format
    stages: list[StageJson]
    ranking: list[Placed]
    """Empty until every place is final."""


def ladder_view(state: State) -> Ladder | None:
    plan = state.playoff.plan
    if plan is None:
        return None
    every, played = matches(plan), state.playoff.lineups(state.heats)
    series: dict[str, list[Lineup]] = {}
    for lineup in played:
        series.setdefault(lineup.match.series, []).append(lineup)
    final = ranking(played)
    stages: dict[str, StageJson] = {it.id: {"name": it.name, "heats": []} for it in plan.stages}
    for match in (it for it in every if it.game == 1):
        shown = _undrawn(match, every, plan.qualifiers)
        games = series.get(match.id)
        # In a freeze, its seeds and starts would give the standings away.
        if games and not (state.frozen and not _announced(state, games[0])):
            shown = _drawn(state, games, shown, entering(match, every))
        stages[match.stage.id]["heats"].append(shown)
    return {
        "format": plan.format,
        "stages": list(stages.values()),
        "ranking": [
            {"place": place, "name": state.name_of(n), "country": _country(state, n)}
            for n, place in final.items()
            if not state.frozen
        ],
    }


def _country(state: State, number: int) -> str:
    return getattr(state.entrant(number), "country", "")


def _announced(state: State, lineup: Lineup) -> bool:
    """Whether the stage has had its line-up."""
    heat = state.heats.get(lineup.match.id)
    if heat is None:
        return False
    return heat.started_at is not None or (heat.opened and not heat.awaited and not lineup.decided)


def _undrawn(match: Match, every: Sequence[Match], qualifiers: int) -> MatchJson:
    """From the plan alone."""
    entries = zip(match.entries, entering(match, every), strict=True)
    return {
        "id": match.id,
        "name": title(match),
        "feeders": list(match.feeders),
        "phase": "undrawn",
        "seeds": [seed for seed in match.seeds if seed <= qualifiers],
        "seats": [],
        "awaited": [],
        "open": [words for entry, words in entries if entry.seed <= qualifiers],
        "stakes": "if needed" if match.pairing.rematch else stakes(match),
        "best_of": match.stage.best_of,
    }


def _drawn(state: State, games: list[Lineup], undrawn: MatchJson, who: list[str]) -> MatchJson:
    first = games[0]
    # A heat that has started keeps its lanes, whatever has been corrected since.
    seated = state.heats.get(first.match.id) or first
    over = all(it.decided for it in games)
    last = next((it for it in reversed(games) if it.entrants), first)
    places = last.places or {} if over else {}
    seats: list[Seat] = [
        {
            "name": state.name_of(it.competitor),
            "country": _country(state, it.competitor),
            "seed": it.seed,
            "stagger_ms": it.start_ms,
            "place": places.get(it.competitor),
            "won": over and it.competitor == last.winner,
            "wins": sum(game.winner == it.competitor for game in games),
        }
        for it in seated.entrants
    ]
    heats = (state.heats.get(it.match.id) for it in games)
    phases: list[_Phase] = [it.phase.value for it in heats if it and it.started_at is not None]
    phase: _Phase = phases[-1] if phases else "bye" if first.decided else "ready"
    between_games = phase == "ended" and not over and len(games) > 1
    desks = dict(zip(first.match.desks, who, strict=True))
    return undrawn | {
        "phase": "ready" if between_games else phase,
        "seeds": [],
        "seats": seats,
        "awaited": [it.heat for it in seated.awaited],
        "open": [desks.get(it.desk, it.holder) for it in seated.awaited],
    }
