"""The rounds console: the schedule, and one round's desks. Staff see only the desks they cover."""

from display.feed import View
from display.views.hall_clock import clock_view, current_round
from judge.championship.rounds.floor_draw import final_of, qualifying
from judge.championship.state import State
from judge.people.competitor import Competitor
from judge.people.team import Team
from judge.roles import Actor, Role
from judge.rounds.finish_time import may_leave
from judge.rounds.round import Round
from judge.rounds.script import Script
from judge.scoring.floor_bonus import floor_bonus, floor_places


def rounds_view(state: State, actor: Actor, key: str | None) -> View:
    """With no key, the round in play or last played; else the first."""
    first = next(iter(state.rounds.values()), None)
    round_ = state.round(key) if key else current_round(state) or first
    return {
        "schedule": [
            clock_view(it) | {"starts": it.plan.starts, "teams": it.plan.teams}
            for it in state.rounds.values()
        ],
        "round": round_ and _round(state, actor, round_),
    }


def _round(state: State, actor: Actor, round_: Round) -> View:
    entrants = [it for it in state.entrants(round_).values() if actor.covers(it.desk or 0)]
    entrants.sort(key=lambda it: (it.desk is None, it.desk, it.number))
    # Who qualifies tells who was right, which is not for proctors.
    with_floor = round_.plan.floor_final and actor.role in (Role.JUDGE, Role.DIRECTOR)
    return clock_view(round_) | {
        "phases": round_.phases if round_.plan.teams else 1,
        "down_ms": round_.outage and round_.outage.until_at - round_.outage.from_at,
        "desks": [_desk(state, round_, entrant) for entrant in entrants],
        "floor": _floor(state, round_) if with_floor else None,
    }


def _desk(state: State, round_: Round, entrant: Competitor | Team) -> View:
    script = round_.scripts.get(entrant.number) or Script(entrant.number)
    return {
        "entrant": entrant.number,
        "name": entrant.name,
        "desk": entrant.desk,
        "phase": len(script.handed_ms) + 1,
        "finished_ms": script.finished_ms,
        "may_leave": script.finished_ms is not None and may_leave(round_, script.finished_ms),
        "doubted": script.doubted and script.doubted._asdict(),
        "absent": script.absent,
        "disqualified": entrant.number in state.disqualified,
        "notes": [{"note": number, **note._asdict()} for number, note in script.notes.items()],
    }


def _floor(state: State, round_: Round) -> View:
    floor, final, places = round_.floor, final_of(round_), floor_places(round_)
    times, undecided, tied = qualifying(state, round_)
    ought = set(list(times)[: len(final.bonuses)]) - set(tied)
    return {
        "steps": floor.steps,
        "qualifiers": [
            {"entrant": team, "name": state.name_of(team), "ms": ms, "tied": team in tied}
            for team, ms in times.items()
            if team in ought or team in tied
        ],
        "undecided": len(undecided),
        "outdated": bool(floor.runs) and not ought <= set(floor.runs) <= ought | set(tied),
        "sessions": [
            {"session": it, "started_at": floor.started_at.get(it), "over": floor.session_over(it)}
            for it in sorted({run.session for run in floor.runs.values()})
        ],
        "runs": [
            {
                "entrant": team,
                "name": state.name_of(team),
                "session": run.session,
                "steps": len(run.steps),
                "failed": run.failed,
                "over": floor.over(run),
                "ms": floor.time_ms(run),
                "place": places.get(team),
                "bonus": floor_bonus(round_, team),
            }
            for team, run in floor.runs.items()
        ],
    }
