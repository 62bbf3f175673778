"""The play-off's ladder or bracket, as anyone may see it."""

from display.feed import View
from judge.playoff.lineups import Lineup
from judge.playoff.plan import Match, matches
from judge.state import State


def ladder_view(state: State) -> View | None:
    plan = state.playoff.plan
    if plan is None:
        return None
    drawn = {it.match.id: it for it in state.playoff.lineups(state.heats)}
    stages: dict[str, View] = {it.id: {"name": it.name, "heats": []} for it in plan.stages}
    for match in matches(plan):
        lineup = drawn.get(match.id)
        if lineup and state.frozen and not _announced(state, lineup):
            lineup = None  # Its seeds and starts would give the standings away.
        shown = _drawn(state, lineup) if lineup else _undrawn(match, plan.qualifiers)
        stages[match.stage.id]["heats"].append(
            {"id": match.id, "name": match.name, "feeders": list(match.feeders), **shown}
        )
    return {"format": plan.format, "stages": list(stages.values())}


def _announced(state: State, lineup: Lineup) -> bool:
    """Whether the stage has had its line-up."""
    heat = state.heats.get(lineup.match.id)
    if heat is None:
        return False
    return heat.started_at is not None or (heat.opened and not heat.awaited and not lineup.decided)


def _undrawn(match: Match, qualifiers: int) -> View:
    """From the plan alone."""
    seeds = [seed for seed in match.seeds if seed <= qualifiers]
    return {"phase": "undrawn", "seeds": seeds, "seats": [], "awaited": []}


def _drawn(state: State, lineup: Lineup) -> View:
    heat = state.heats.get(lineup.match.id)
    # A heat that has started keeps its lanes, whatever has been corrected since.
    seated = heat or lineup
    places = lineup.places or {}
    seats = [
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
    return {
        "phase": heat.phase.value if heat and played else "bye" if lineup.decided else "ready",
        "seeds": [],
        "seats": seats,
        "awaited": [it.heat for it in seated.awaited],
    }
