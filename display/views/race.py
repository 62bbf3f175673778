"""The race as anyone may see it. Only released verdicts are read here."""

from typing import Literal, get_args

from typing_extensions import TypedDict

from display.views.desks import StaffLane
from judge.engine.clock import Phase
from judge.playoff.decisions import VerdictWord, verdict_word
from judge.playoff.heat import Heat, Lane, Status
from judge.playoff.ranking import Standing, settled, standings
from judge.state import State

_Status = Literal["ready", "solving", "judging", "finished", "withdrawn", "stopped"]
_STATUSES: dict[str, _Status] = {it: it for it in get_args(_Status)}


class Released(TypedDict):
    """A verdict that the solver has been told."""

    submission: int
    """The hand's number, unique in the event."""
    puzzle: int
    """An index into the heat's puzzles."""
    verdict: VerdictWord
    at: int


class LaneJson(StaffLane):
    """One competitor's race."""

    competitor: int
    name: str
    country: str
    seed: int
    desk: int
    stagger_ms: int
    """How long after the heat's start this lane starts."""
    starts_at: int | None
    """Null until the heat is started."""
    status: _Status
    """`solving` from the heat's start, so count down while `starts_at` is ahead.
    `stopped` is unfinished when the heat ended."""
    solved: int
    on: int
    """The index of the current puzzle, or the number of puzzles once all are solved."""
    returns: list[int]
    """Sheets handed back, for each puzzle."""
    splits: list[int | None]
    """When each solved puzzle's minute ended. Null for one that must be solved again."""
    hand_at: int | None
    """Null unless a sheet is being judged."""
    release_at: int | None
    """When its verdict is due. Once this is past, the judges are late."""
    last: Released | None
    penalty_ms: int
    """Added to the finish time."""
    finished_at: int | None
    rank: int
    """The order of the race now. Ties share it."""
    place: int | None
    """Set on finishing, and for all at the end."""
    provisional: bool
    """Whether the place may still change."""
    tied: bool


class HeatPuzzle(TypedDict):
    title: str


class HeatJson(TypedDict):
    """A play-off race. Resuming moves all its times, so any less `started_at` is race time."""

    id: str
    name: str
    phase: Phase
    settled: bool
    """Whether it is over and every place is final."""
    started_at: int | None
    """When the countdown reaches zero."""
    paused_at: int | None
    """While this is set, use it in place of the time."""
    ends_at: int | None
    """The time limit."""
    ended_at: int | None
    judging_ms: int
    """From a raised hand to its verdict."""
    finishers: int
    """So many finishers end the heat."""
    puzzles: list[HeatPuzzle]
    lanes: list[LaneJson]
    """In order of seed."""


class SideBySide(TypedDict):
    """Matches that are played at once, each on its own desks and by its own clock."""

    name: str
    heats: list[HeatJson]
    """In the order of their desks."""


def current_heat(state: State) -> Heat | None:
    """The heat in play; else one opened to the judges; else the last played; else the first."""
    heats = list(state.heats.values())
    started = [heat for heat in heats if heat.started_at is not None]
    started.sort(key=lambda heat: heat.ended_at or heat.started_at or 0, reverse=True)
    playing = [heat for heat in started if heat.phase is not Phase.ENDED or heat.open_attempts()]
    playing.sort(key=lambda heat: bool(heat.turn) and heat.phase is Phase.ENDED)
    opened = [heat for heat in heats if heat.phase is Phase.READY and heat.opened]
    byes = {it.match.id for it in state.playoff.lineups(state.heats) if it.decided}
    opened = [heat for heat in opened if not heat.awaited and heat.id not in byes]
    heats.sort(key=lambda heat: bool(heat.awaited) or heat.id in byes)
    return next(iter(playing + opened + started + heats), None)


def shown_heat(state: State) -> Heat | None:
    """The public's heat. In a freeze, an unannounced draw would give the standings away."""
    heat = current_heat(state)
    unannounced = heat and heat.drawn and heat.started_at is None and not heat.opened
    return None if unannounced and state.frozen else heat


def abreast(state: State, heat: Heat | None) -> list[Heat]:
    """It and those that are played side by side with it. They are opened and started as one."""
    return heat.alongside(state) if heat else []


def heat_view(state: State, heat: Heat, now: int) -> HeatJson:
    rows = {row.competitor: row for row in standings(heat, now)}
    ended_ms = None if heat.ended_at is None else heat.played_ms(heat.ended_at)
    return {
        "id": heat.id,
        "name": heat.name,
        "phase": heat.phase,
        "settled": settled(heat, now),
        "started_at": heat.shown_at(0),
        "paused_at": heat.paused_at,
        "ends_at": heat.shown_at(heat.limit_ms),
        "ended_at": heat.shown_at(ended_ms),
        "judging_ms": heat.settings.minute_ms,
        "finishers": heat.settings.finishers,
        "puzzles": [{"title": state.puzzles[number].title} for number in heat.puzzles],
        "lanes": [_lane(state, heat, lane, rows[n], now) for n, lane in heat.lanes.items()],
    }


def _lane(state: State, heat: Heat, lane: Lane, standing: Standing, now: int) -> LaneJson:
    competitor = state.competitors.get(lane.competitor) or state.teams[lane.competitor]
    hand = lane.open_attempt
    released = [attempt for attempt in lane.attempts if not attempt.open]
    splits = {heat.place_of(it.puzzle): heat.due_ms(it) for it in released if it.correct}
    # A reserve starts with none.
    back = [it for it in released if not it.correct]
    back = [it for it in back if it.puzzle in heat.puzzles or heat.place_of(it.puzzle) in splits]
    placed = standing.finish_ms is not None or heat.ended_at is not None
    return {
        "competitor": lane.competitor,
        "name": competitor.name,
        "country": competitor.country,
        "seed": lane.seed,
        "desk": lane.desk,
        "stagger_ms": lane.start_ms,
        "starts_at": heat.shown_at(lane.start_ms),
        "status": _status(heat, lane, now),
        "solved": lane.solved,
        "on": heat.place_reached(lane),
        "returns": [
            sum(heat.place_of(it.puzzle) == place for it in back)
            for place in range(len(heat.puzzles))
        ],
        "splits": [heat.shown_at(splits.get(it)) for it in range(max(splits, default=-1) + 1)],
        "hand_at": heat.shown_at(heat.played_ms(hand.hand_at)) if hand else None,
        "release_at": heat.shown_at(heat.release_ms(hand)) if hand else None,
        "last": {
            "submission": released[-1].number,
            "puzzle": heat.place_of(released[-1].puzzle),
            "verdict": verdict_word(released[-1].correct),
            "at": heat.shown_at(heat.played_ms(released[-1].released_at or 0)) or 0,
        }
        if released
        else None,
        "penalty_ms": lane.penalty_ms,
        "finished_at": heat.shown_at(standing.finish_ms),
        "rank": standing.place,
        "place": standing.place if placed else None,
        "provisional": placed and standing.provisional,
        "tied": standing.tied,
    }


def _status(heat: Heat, lane: Lane, now: int) -> _Status:
    """Pages count down to a lane's start themselves, so no message need mark it."""
    status = heat.status(lane, now)
    if status is Status.WAITING:
        return "ready" if heat.started_at is None else "solving"
    return _STATUSES[status]
