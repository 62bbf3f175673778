"""The rounds console: the schedule, and one round's desks. Staff see only the desks they cover."""

from typing_extensions import TypedDict

from display.views.hall_clock import RoundClock, clock_view, current_round
from judge.engine.actors import Actor, Role
from judge.people.entrants import Competitor, Team
from judge.results.round_score import floor_bonus, floor_places
from judge.rounds.booklet import Conduct
from judge.rounds.finish_time import may_leave
from judge.rounds.round import Round
from judge.rounds.team_final import final_of, qualifying
from judge.state import State


class DoubtedTime(TypedDict):
    ms: int
    why: str


class Note(TypedDict):
    undo: str | None
    conduct: Conduct
    reason: str
    by: str
    round_ms: int


class GivenHint(TypedDict):
    item: int
    by: str
    undo: str | None


class Sitter(TypedDict):
    entrant: int
    name: str
    desk: int | None
    phase: int
    finished_ms: int | None
    may_leave: bool
    doubted: DoubtedTime | None
    absent: bool
    disqualified: bool
    notes: list[Note]
    hints: list[GivenHint]
    undo_finish: str | None
    undo_hand_in: str | None
    undo_disqualification: str | None


class FloorQualifier(TypedDict):
    entrant: int
    name: str
    ms: int
    tied: bool


class Session(TypedDict):
    session: int
    started_at: int | None
    over: bool
    undo: str | None


class Run(TypedDict):
    entrant: int
    name: str
    session: int
    steps: int
    undo: str | None
    failed: bool
    over: bool
    ms: int | None
    place: int | None
    bonus: int


class Floor(TypedDict):
    steps: int
    qualifiers: list[FloorQualifier]
    undecided: int
    outdated: bool
    sessions: list[Session]
    runs: list[Run]


class RoundJson(RoundClock):
    phases: int
    hinted: int
    """How many puzzles there are to give a hint on. None, if hints cost nothing."""
    down_guessed: bool
    sat: bool
    down_ms: int | None
    undo_start: str | None
    desks: list[Sitter]
    floor: Floor | None


class ListedRound(RoundClock):
    starts: str
    teams: bool


class Rounds(TypedDict):
    schedule: list[ListedRound]
    round: RoundJson | None


def rounds_view(state: State, actor: Actor, key: str | None) -> Rounds:
    """With no key, the round in play or last played; else the first."""
    first = next(iter(state.rounds.values()), None)
    round_ = state.round(key) if key else current_round(state) or first
    return {
        "schedule": [
            {**clock_view(it), "starts": it.plan.starts, "teams": it.plan.teams}
            for it in state.rounds.values()
        ],
        "round": _round(state, actor, round_) if round_ else None,
    }


def _round(state: State, actor: Actor, round_: Round) -> RoundJson:
    entrants = [it for it in state.entrants(round_).values() if actor.covers(it.desk or 0)]
    entrants.sort(key=lambda it: (it.desk is None, it.desk, it.number))
    # Who qualifies tells who was right, which is not for proctors.
    with_floor = round_.plan.floor_final and actor.role in (Role.JUDGE, Role.DIRECTOR)
    return {
        **clock_view(round_),
        "phases": round_.phases if round_.plan.teams else 1,
        "hinted": len(round_.plan.items) if round_.plan.costs.hint_share else 0,
        "sat": round_.sat,
        "down_ms": round_.outage and round_.outage.until_at - round_.outage.from_at,
        "down_guessed": bool(round_.outage and round_.outage.guessed),
        "undo_start": state.journal.undoing(round_, "started_at"),
        "desks": [_desk(state, round_, entrant) for entrant in entrants],
        "floor": _floor(state, round_) if with_floor else None,
    }


def _desk(state: State, round_: Round, entrant: Competitor | Team) -> Sitter:
    booklet, undoing = round_.booklet(entrant.number), state.journal.undoing
    doubted = booklet.doubted
    return {
        "entrant": entrant.number,
        "name": entrant.name,
        "desk": entrant.desk,
        "phase": len(booklet.handed_ms) + 1,
        "finished_ms": booklet.finished_ms,
        "may_leave": booklet.finished_ms is not None and may_leave(round_, booklet.finished_ms),
        "doubted": doubted and {"ms": doubted.ms, "why": doubted.why},
        "absent": booklet.absent,
        "disqualified": entrant.number in state.disqualified,
        "notes": [
            {
                "undo": undoing(booklet.notes, n),
                "conduct": it.conduct,
                "reason": it.reason,
                "by": it.by,
                "round_ms": it.round_ms,
            }
            for n, it in booklet.notes.items()
        ],
        "hints": [
            {"item": it.item, "by": it.by, "undo": undoing(booklet.hints, n)}
            for n, it in booklet.hints.items()
        ],
        "undo_finish": undoing(booklet, "doubted"),  # Every finish time sets it, doubted or not.
        "undo_hand_in": undoing(booklet, "handed_ms"),
        "undo_disqualification": undoing(state.disqualified, entrant.number),
    }


def _floor(state: State, round_: Round) -> Floor:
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
            {
                "session": it,
                "started_at": floor.started_at.get(it),
                "over": floor.session_over(it),
                "undo": state.journal.undoing(floor.started_at, it),
            }
            for it in sorted({run.session for run in floor.runs.values()})
        ],
        "runs": [
            {
                "entrant": team,
                "name": state.name_of(team),
                "session": run.session,
                "steps": len(run.steps),
                "undo": state.journal.undoing(run, "steps"),
                "failed": run.failed,
                "over": floor.over(run),
                "ms": floor.time_ms(run),
                "place": places.get(team),
                "bonus": floor_bonus(round_, team),
            }
            for team, run in floor.runs.items()
        ],
    }
