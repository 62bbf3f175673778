"""The play-off's ladder or bracket, as anyone may see it."""

from typing import Literal

from typing_extensions import TypedDict

from judge.playoff.lineups import Lineup
from judge.playoff.plan import Format, Match, matches
from judge.state import State


class Seat(TypedDict):
    name: str
    country: str
    seed: int
    stagger_ms: int
    place: int | None
    won: bool


class MatchJson(TypedDict):
    id: str
    name: str
    feeders: list[str]
    """The ids of the heats whose winners join."""
    phase: Literal["undrawn", "bye", "ready", "running", "paused", "ended"]
    """`undrawn` also while a freeze hides the draw."""
    seeds: list[int]
    """Who will join, while it is undrawn."""
    seats: list[Seat]
    awaited: list[str]
    """The names of the heats whose winners have yet to join."""


class StageJson(TypedDict):
    name: str
    heats: list[MatchJson]


class Ladder(TypedDict):
    format: Format
    stages: list[StageJson]


def ladder_view(state: State) -> Ladder | None:
    plan = state.playoff.plan
    if plan is None:
        return None
    drawn = {it.match.id: it for it in state.playoff.lineups(state.heats)}
    stages: dict[str, StageJson] = {it.id: {"name": it.name, "heats": []} for it in plan.stages}
    for match in matches(plan):
        lineup = drawn.get(match.id)
        if lineup and state.frozen and not _announced(state, lineup):
            lineup = None  # Its seeds and starts would give the standings away.
        shown = _undrawn(match, plan.qualifiers)
        stages[match.stage.id]["heats"].append(_drawn(state, lineup, shown) if lineup else shown)
    return {"format": plan.format, "stages": list(stages.values())}


def _announced(state: State, lineup: Lineup) -> bool:
    """Whether the stage has had its line-up."""
    heat = state.heats.get(lineup.match.id)
    if heat is None:
        return False
    return heat.started_at is not None or (heat.opened and not heat.awaited and not lineup.decided)


def _undrawn(match: Match, qualifiers: int) -> MatchJson:
    """From the plan alone."""
    return {
        "id": match.id,
        "name": match.name,
        "feeders": list(match.feeders),
        "phase": "undrawn",
        "seeds": [seed for seed in match.seeds if seed <= qualifiers],
        "seats": [],
        "awaited": [],
    }


def _drawn(state: State, lineup: Lineup, undrawn: MatchJson) -> MatchJson:
    heat = state.heats.get(lineup.match.id)
    # A heat that has started keeps its lanes, whatever has been corrected since.
    seated = heat or lineup
    places = lineup.places or {}
    seats: list[Seat] = [
        {
            "name": state.name_of(it.competitor),
            "country": getattr(state.competitors.get(it.competitor), "country", ""),
            "seed": it.seed,
            "stagger_ms": it.start_ms,
            "place": places.get(it.competitor),
            "won": it.competitor == lineup.winner,
        }
        for it in seated.entrants
    ]
    played = heat is not None and heat.started_at is not None
    return undrawn | {
        "phase": heat.phase.value if heat and played else "bye" if lineup.decided else "ready",
        "seeds": [],
        "seats": seats,
        "awaited": [it.heat for it in seated.awaited],
    }
