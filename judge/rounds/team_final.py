"""The team final: who plays in which of its two sessions, and each team's steps."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import Field

from judge.engine.actors import JUDGES, Actor
from judge.engine.clock import Phase, face
from judge.engine.journal import Edit, Step
from judge.engine.messages import Action, Command, Event, Flag, Millis, Number, Text
from judge.puzzles import formats
from judge.puzzles.boards.sites import Cell, parse_cell
from judge.puzzles.genres.stickers.counter_games import CounterGames
from judge.refusal import Refusal
from judge.rounds.booklet import RIGHT, WRONG
from judge.rounds.finish_time import read_time
from judge.rounds.floor import Floor, Move, Run
from judge.rounds.plan import FloorFinal
from judge.rounds.round import OnBooklet, OnRound, Round

if TYPE_CHECKING:
    from judge.state import State


class Qualifying(NamedTuple):
    times: dict[int, int]
    """The A-teams with everything right, the quickest first."""
    undecided: list[int]
    """Those that could still qualify, once they are marked or their time is confirmed."""
    tied: list[int]
    """Those with one time, of whom only some have a place."""


def final_of(round_: Round) -> FloorFinal:
    if round_.plan.floor_final is None:
        raise Refusal(f"{round_.plan.name} has no final")
    return round_.plan.floor_final


def floor_game(state: State, round_: Round) -> CounterGames | None:
    """None for a puzzle of another genre, which is one step on a judge's word."""
    set_puzzle = state.puzzles[final_of(round_).puzzle]
    puzzle = formats.parse(set_puzzle.text).puzzle if set_puzzle.genre == CounterGames.id else None
    return puzzle if isinstance(puzzle, CounterGames) else None


def qualifying(state: State, round_: Round) -> Qualifying:
    right: dict[int, int] = {}
    unmarked: dict[int, int] = {}
    for number, team in state.teams.items():
        booklet = round_.booklet(number)
        if team.kind != "A" or number in state.disqualified or booklet.zeroed or booklet.absent:
            continue
        marks = [booklet.marks.get(item) for item in round_.marked_items]
        if booklet.typed:
            marks = [RIGHT if booklet.typed.all_right else WRONG]
        if any(mark and not mark.right for mark in marks):
            continue
        # A team that never declared handed in at the end.
        ms = round_.length_ms if booklet.finished_ms is None else booklet.finished_ms
        if booklet.doubted:
            unmarked[number] = min(ms, booklet.doubted.ms)
        else:
            (right if booklet.handed_in and all(marks) else unmarked)[number] = ms

    places, times = len(final_of(round_).bonuses), sorted(right.values())
    cut_ms = times[places - 1] if len(times) >= places else round_.length_ms
    split = len(times) > places and times[places] == cut_ms
    return Qualifying(
        times=dict(sorted(right.items(), key=lambda it: it[1])),
        undecided=[team for team, ms in unmarked.items() if ms <= cut_ms],
        tied=[team for team, ms in right.items() if split and ms == cut_ms],
    )


class FloorFinalDrawn(OnRound, Event):
    """A team that is drawn again keeps the run that it has begun."""

    kind = "floor_final_drawn"
    steps: int
    sessions: tuple[tuple[int, int], ...]
    """Each team and its session, the quickest first."""

    def told(self, state: State) -> str:
        return f"The final of {self.round_name(state)} was drawn"

    def apply(self, state: State, edit: Edit) -> None:
        floor = state.rounds[self.round].floor
        begun = {
            team: run
            for team, run in floor.runs.items()
            if run.session in floor.started_at or run.stopwatch_ms is not None
        }
        runs = {team: begun.get(team) or Run(session) for team, session in self.sessions}
        edit.set(floor, steps=self.steps, runs=runs)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        floor = state.round(self.round).floor
        if floor.started_at or any(run.stopwatch_ms for run in floor.runs.values()):
            raise Refusal("the final has begun; draw it again instead")


class DrawFloorFinal(OnRound, Command):
    kind = "draw_floor_final"
    tie_order: Annotated[tuple[Number, ...], Field(max_length=500)] = ()
    """The director's order for teams with equal times."""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_ = state.round(self.round)
        round_.require(Phase.ENDED)
        final = final_of(round_)
        times, undecided, tied = qualifying(state, round_)
        if undecided:
            names = ", ".join(map(state.name_of, undecided[:8]))
            raise Refusal(f"these teams could still qualify, and are not fully marked: {names}")
        if not set(tied) <= set(self.tie_order):
            names = ", ".join(f"{state.name_of(team)} ({team})" for team in tied)
            raise Refusal(f"these teams tie for the last place, so give their order: {names}")
        if not times:
            raise Refusal("no A-team has everything right")
        given = {team: place for place, team in enumerate(self.tie_order)}
        order = sorted(times, key=lambda team: (times[team], given.get(team, len(given))))
        places = len(final.bonuses)
        # Once the first session has begun, a team that is drawn anew can only join the second.
        later = places if round_.floor.started_at else places - final.first_session
        sessions = tuple(
            (team, 2 if place <= later else 1) for place, team in enumerate(order[:places], 1)
        )
        game = floor_game(state, round_)
        steps = len(game.goals) if game else 1
        return [FloorFinalDrawn(round=self.round, steps=steps, sessions=sessions)]


def session_deadlines(state: State) -> list[tuple[int, str, int]]:
    """When each open session's time is up, with its round and its number."""
    return [
        (at + final.length_ms, key, session)
        for key, round_ in state.rounds.items()
        if (final := round_.plan.floor_final)
        for session, at in round_.floor.started_at.items()
        if session not in round_.floor.closed
    ]


def sessions_due(state: State, now: int) -> list[Event]:
    due = (it for it in session_deadlines(state) if it[0] <= now)
    return [EndFloorSession(round=key, session=session) for _, key, session in due]


class _OnSession(OnRound, Action):
    session: int = Field(ge=1, le=2, strict=True)


class StartFloorSession(_OnSession):
    kind = "start_floor_session"

    def check(self, state: State, actor: Actor, now: int) -> None:
        floor = state.round(self.round).floor
        if not any(run.session == self.session for run in floor.runs.values()):
            raise Refusal(f"no team has been drawn for session {self.session}")
        if self.session in floor.started_at:
            raise Refusal(f"session {self.session} has already started")
        if self.session == 2 and not floor.session_over(1):
            raise Refusal("the slower qualifiers play first, and their session is not over")

    def told(self, state: State) -> str:
        return f"Session {self.session} of the team final was started"

    def apply(self, state: State, edit: Edit) -> None:
        floor = state.rounds[self.round].floor
        edit.put(floor.started_at, self.session, edit.at)
        edit.derive(_reopen_unstarted, floor)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        runs = state.round(self.round).floor.runs.values()
        if any(run.steps for run in runs if run.session == self.session):
            raise Refusal("undo the steps of this session first")


def _reopen_unstarted(edit: Edit, floor: Floor) -> None:
    edit.set(floor, closed=floor.closed.intersection(floor.started_at))


class EndFloorSession(_OnSession):
    """When its time is up, or sooner if the teams that are left give up."""

    kind = "end_floor_session"

    def check(self, state: State, actor: Actor, now: int) -> None:
        floor = state.round(self.round).floor
        if self.session not in floor.started_at or self.session in floor.closed:
            raise Refusal(f"session {self.session} is not running")

    def told(self, state: State) -> str:
        return f"Session {self.session} of the team final ended"

    def apply(self, state: State, edit: Edit) -> None:
        floor = state.rounds[self.round].floor
        edit.set(floor, closed=floor.closed | {self.session})

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        round_ = state.round(self.round)
        if now >= round_.floor.started_at[self.session] + final_of(round_).length_ms:
            raise Refusal("its time is up")


class _OnRun(OnBooklet):
    def run(self, state: State) -> tuple[Round, Run]:
        round_ = state.round(self.round)
        if self.entrant not in round_.floor.runs:
            raise Refusal(f"{state.name_of(self.entrant)} is not in the final")
        return round_, round_.floor.runs[self.entrant]


class FloorStepJudged(_OnRun, Event):
    kind = "floor_step_judged"
    undoers = JUDGES
    correct: bool
    ms: int
    cells: tuple[Cell, ...]

    def told(self, state: State) -> str:
        return f"{self.whose(state)}: a step was {'right' if self.correct else 'wrong'}"

    def apply(self, state: State, edit: Edit) -> None:
        _, run = self.run(state)
        edit.set(run, steps=(*run.steps, Move(self.correct, self.ms, self.cells)))


class FloorRunTimed(_OnRun, Event):
    kind = "floor_run_timed"
    ms: int | None

    def told(self, state: State) -> str:
        return f"{self.whose(state)}: the run's time is {face(self.ms) if self.ms else 'withdrawn'}"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(self.run(state)[1], stopwatch_ms=self.ms)


class JudgeFloorStep(_OnRun, Command):
    """Give either the judge's word or the cells. One wrong step ends the run."""

    kind = "judge_floor_step"
    roles = JUDGES
    step: Number
    correct: Flag | None = None
    cells: Text = ""
    """Where the players stand: `r1c2 r3c4 r5c2 r3c1`."""
    tapped_at: Millis | None = None
    """When their hands went up."""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_, run = self.run(state)
        floor, name = round_.floor, state.name_of(self.entrant)
        if (self.correct is None) == (not self.cells):
            raise Refusal("give either the cells, or whether the step is correct")
        if run.session not in floor.started_at:
            raise Refusal(f"{name}'s session has not started")
        ms = min(now if self.tapped_at is None else self.tapped_at, now)
        ms -= floor.started_at[run.session]
        # A tap made in time still counts if it arrives after the time is up.
        length_ms = final_of(round_).length_ms
        ended_early = (
            run.session in floor.closed and now < floor.started_at[run.session] + length_ms
        )
        if run.failed or floor.time_ms(run) is not None or ended_early or ms >= length_ms:
            raise Refusal(f"{name}'s run is over")
        if self.step != len(run.steps) + 1:
            raise Refusal(f"{name} is on step {len(run.steps) + 1}")
        if ms < (run.steps[-1].ms if run.steps else 0):
            raise Refusal(f"{name} had not reached that step at that time")
        cells = _four_cells(self.cells) if self.cells else ()
        correct = _check(state, round_, run, cells) if self.correct is None else self.correct
        whose = self.model_dump(include={"round", "entrant"})
        return [FloorStepJudged(**whose, correct=correct, ms=ms, cells=cells)]


def _four_cells(typed: str) -> tuple[Cell, ...]:
    """A slip of the judge's fingers must not end a team's run."""
    try:
        cells = tuple(map(parse_cell, typed.replace(",", " ").replace(";", " ").split()))
    except ValueError as error:
        raise Refusal(str(error)) from None
    if len(cells) != 4 or len(set(cells)) != 4:
        raise Refusal("give four different cells, as in r1c2 r3c4 r5c2 r3c1")
    return cells


def _check(state: State, round_: Round, run: Run, cells: tuple[Cell, ...]) -> bool:
    game = floor_game(state, round_)
    if game is None or len(game.goals) != round_.floor.steps:
        raise Refusal("this puzzle's steps can only be taken on a judge's word")
    if not all(cell in game.grid for cell in cells):
        raise Refusal("one of those cells is outside the grid")
    if all(step.cells for step in run.steps):
        return not game.check_step([*(step.cells for step in run.steps), cells])
    # Where an earlier step ended is not known, so any position that can be reached will do.
    return frozenset(cells) in game.positions[len(run.steps) + 1]


class TimeFloorRun(_OnRun, Command):
    """A whole correct run, from a stopwatch. An empty time takes that back."""

    kind = "time_floor_run"
    time: Text

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_, run = self.run(state)
        ms, length_ms = read_time(self.time) if self.time else None, final_of(round_).length_ms
        if ms is not None and run.failed:
            raise Refusal(f"{state.name_of(self.entrant)} took a wrong step; undo that first")
        if ms is not None and not 0 < ms <= length_ms:
            raise Refusal(f"{face(ms)} is impossible in a session of {face(length_ms)}")
        return [FloorRunTimed(round=self.round, entrant=self.entrant, ms=ms)]
