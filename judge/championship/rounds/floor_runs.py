"""Playing the team final: two sessions, in which each team's steps are judged as it takes them."""

from typing import Literal

from judge.championship.messages import Event, Flag, Millis, Number, Text
from judge.championship.rounds.floor_draw import final_of, floor_game
from judge.championship.rounds.round_subjects import EntrantCommand, RoundCommand
from judge.championship.state import State
from judge.puzzles.boards.sites import Cell, parse_cell
from judge.refusal import Refusal
from judge.roles import Actor
from judge.rounds.finish_time import face, read_time
from judge.rounds.floor import Run, Step
from judge.rounds.round import Round


class FloorSessionStarted(Event):
    kind = "floor_session_started"
    round: str
    session: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.rounds[self.round].floor.started_at[self.session] = at


class FloorSessionUndone(Event):
    kind = "floor_session_undone"
    round: str
    session: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        floor = state.rounds[self.round].floor
        del floor.started_at[self.session]
        floor.closed.discard(self.session)


class FloorSessionClosed(Event):
    kind = "floor_session_closed"
    round: str
    session: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.rounds[self.round].floor.closed.add(self.session)


class FloorStepJudged(Event):
    kind = "floor_step_judged"
    round: str
    entrant: int
    correct: bool
    ms: int
    cells: tuple[Cell, ...]

    def apply(self, state: State, actor: Actor, at: int) -> None:
        run = state.rounds[self.round].floor.runs[self.entrant]
        run.steps.append(Step(self.correct, self.ms, self.cells))


class FloorStepUndone(Event):
    kind = "floor_step_undone"
    round: str
    entrant: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.rounds[self.round].floor.runs[self.entrant].steps.pop()


class FloorRunTimed(Event):
    kind = "floor_run_timed"
    round: str
    entrant: int
    ms: int | None

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.rounds[self.round].floor.runs[self.entrant].stopwatch_ms = self.ms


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
    return [FloorSessionClosed(round=key, session=session) for _, key, session in due]


class _SessionCommand(RoundCommand):
    session: Literal[1, 2]


class StartFloorSession(_SessionCommand):
    kind = "start_floor_session"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        floor = state.round(self.round).floor
        if not any(run.session == self.session for run in floor.runs.values()):
            raise Refusal(f"no team has been drawn for session {self.session}")
        if self.session in floor.started_at:
            raise Refusal(f"session {self.session} has already started")
        if self.session == 2 and not floor.session_over(1):
            raise Refusal("the slower qualifiers play first, and their session is not over")
        return [FloorSessionStarted(round=self.round, session=self.session)]


class UndoFloorSession(_SessionCommand):
    kind = "undo_floor_session"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        floor = state.round(self.round).floor
        if self.session not in floor.started_at:
            raise Refusal(f"session {self.session} has not started")
        if any(run.steps for run in floor.runs.values() if run.session == self.session):
            raise Refusal("undo the steps of this session first")
        return [FloorSessionUndone(round=self.round, session=self.session)]


class EndFloorSession(_SessionCommand):
    """Before its time, when the teams that are left give up."""

    kind = "end_floor_session"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        floor = state.round(self.round).floor
        if self.session not in floor.started_at or self.session in floor.closed:
            raise Refusal(f"session {self.session} is not running")
        return [FloorSessionClosed(round=self.round, session=self.session)]


class _RunCommand(EntrantCommand):
    def run(self, state: State) -> tuple[Round, Run]:
        round_ = state.round(self.round)
        if self.entrant not in round_.floor.runs:
            raise Refusal(f"{state.name_of(self.entrant)} is not in the final")
        return round_, round_.floor.runs[self.entrant]


class JudgeFloorStep(_RunCommand):
    """Give either the judge's word or the cells. One wrong step ends the run."""

    kind = "judge_floor_step"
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
        who = {"round": self.round, "entrant": self.entrant}
        return [
            FloorStepJudged.model_validate({**who, "correct": correct, "ms": ms, "cells": cells})
        ]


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


class UndoFloorStep(_RunCommand):
    kind = "undo_floor_step"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        if not self.run(state)[1].steps:
            raise Refusal(f"{state.name_of(self.entrant)} has taken no step")
        return [FloorStepUndone(round=self.round, entrant=self.entrant)]


class TimeFloorRun(_RunCommand):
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
