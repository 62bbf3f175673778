"""Saying "finished": tapped in the hall, or typed afterwards from a booklet's cover."""

from __future__ import annotations

from typing import TYPE_CHECKING

from judge.engine.actors import JUDGES, PROCTORS, Actor, Role
from judge.engine.clock import IN_PLAY, Phase, face
from judge.engine.journal import Edit, Step
from judge.engine.messages import Command, Event, Flag, Millis, Number, Text
from judge.refusal import Needless, Refusal
from judge.rounds.booklet import Booklet, Conduct, DoubtedTime
from judge.rounds.finish_time import doubt_about, read_time
from judge.rounds.round import OnBooklet, Round

if TYPE_CHECKING:
    from judge.state import State


class FinishRecorded(OnBooklet, Event):
    kind = "finish_recorded"
    undoers = JUDGES | PROCTORS
    finished_ms: int | None
    """None where the only time given was discarded."""
    why: str = ""
    """Why it does not count until a judge confirms it, if it does not."""

    def told(self, state: State) -> str:
        if self.finished_ms is None:
            return f"{self.whose(state)}: no finish time"
        return f"{self.whose(state)}: finished at {face(self.finished_ms)}" + "?" * bool(self.why)

    def apply(self, state: State, edit: Edit) -> None:
        booklet = self.opened(state, edit)
        if self.why and self.finished_ms is not None:
            edit.set(booklet, doubted=DoubtedTime(self.finished_ms, self.why))
        else:
            edit.set(booklet, finished_ms=self.finished_ms, doubted=None)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        round_, booklet, name = self.subject(state, actor)
        if actor.role is Role.PROCTOR:
            round_.require(*IN_PLAY)
        if round_.finalised and step.before(booklet, "doubted"):
            raise Refusal(f"that would put {name}'s time in question; reopen the marking first")


def _check_taking_part(state: State, booklet: Booklet, ms: int) -> None:
    name = state.name_of(booklet.entrant)
    if booklet.entrant in state.disqualified:
        raise Refusal(f"{name} is disqualified")
    if booklet.absent:
        raise Refusal(f"{name} is noted as absent")
    if any(it.conduct is Conduct.LEFT and it.round_ms <= ms for it in booklet.notes.values()):
        raise Refusal(f"{name} left the hall, and takes no further part in this round")


class _Finishing(OnBooklet, Command):
    def finish(self, ms: int | None, why: str = "") -> list[Event]:
        return [FinishRecorded(round=self.round, entrant=self.entrant, finished_ms=ms, why=why)]


class _Tap(_Finishing):
    roles = PROCTORS
    tapped_at: Millis | None = None
    """When the proctor tapped, on the event's clock."""

    def tapped_ms(self, state: State, round_: Round, booklet: Booklet, now: int) -> int:
        """The round time of the tap, if the entrant was solving then."""
        at = now if self.tapped_at is None else min(self.tapped_at, now)
        if round_.started_at is None or at < round_.started_at:
            raise Refusal(f"{round_.plan.name} had not started")
        ms = round_.round_ms(at)
        if ms >= round_.length_ms or (round_.ended_at is not None and at > round_.ended_at):
            raise Refusal(f"{round_.plan.name} has ended; type the time from the booklet's cover")
        if booklet.finished_ms is not None:
            name = state.name_of(self.entrant)
            same = ms >= booklet.finished_ms - round_.plan.late_tap_ms
            refusal = Needless if same else Refusal
            raise refusal(f"{name} already finished, at {face(booklet.finished_ms)}")
        _check_taking_part(state, booklet, ms)
        return ms


class DeclareFinished(_Tap):
    kind = "declare_finished"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_, booklet, _ = self.subject(state, actor)
        ms = self.tapped_ms(state, round_, booklet, now)
        late_ms = 0 if self.tapped_at is None else now - self.tapped_at
        if late_ms > round_.plan.late_tap_ms and actor.role is not Role.DIRECTOR:
            return self.finish(ms, f"the tap took {face(late_ms)} to arrive")
        return self.finish(ms)


class EnterFinishTime(_Finishing):
    """An impossible time is refused. An outlying one waits for `SettleFinishTime`."""

    kind = "enter_finish_time"
    roles = JUDGES
    time: Text
    left: Flag = False
    """Whether the cover gives the time left, not the time used."""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_, booklet, _ = self.subject(state, actor)
        if not round_.sat:  # Marks show that it was timed by another clock.
            round_.require(*IN_PLAY, Phase.ENDED)
        typed_ms = read_time(self.time)
        ms = round_.length_ms - typed_ms if self.left else typed_ms
        limit_ms = round_.round_ms(now) if round_.phase in IN_PLAY else round_.length_ms
        if not 0 < ms <= limit_ms:
            raise Refusal(
                f"{face(typed_ms)} is impossible when the round has run for {face(limit_ms)}: "
                "were seconds typed for minutes?"
            )
        _check_taking_part(state, booklet, ms)
        if booklet.finished_ms is not None and face(booklet.finished_ms) == face(ms):
            return self.finish(booklet.finished_ms) if booklet.doubted else []
        if round_.finalised:  # The director has seen a preview, and what is final holds no doubt.
            return self.finish(ms)
        return self.finish(ms, doubt_about(round_, self.entrant, self.time, ms) or "")


class SettleFinishTime(_Finishing):
    kind = "settle_finish_time"
    roles = JUDGES
    accept: Flag

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        _, booklet, name = self.subject(state, actor)
        if booklet.doubted is None:
            raise Refusal(f"{name}'s time is not in question")
        return self.finish(booklet.doubted.ms if self.accept else booklet.finished_ms)


class HandInPhase(_Tap):
    """A team gives up one phase, right or not, and gets the next. The last is "finished"."""

    kind = "hand_in_phase"
    phase: Number

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_, booklet, name = self.subject(state, actor)
        ms = self.tapped_ms(state, round_, booklet, now)
        current = len(booklet.handed_ms) + 1
        if self.phase < current:
            raise Needless(f"{name} has handed in phase {self.phase}, and cannot return to it")
        if self.phase > current:
            raise Refusal(f"{name} is still on phase {current}")
        if current >= round_.phases:
            raise Refusal("that is the last phase: declare the team finished")
        return [PhaseHandedIn(round=self.round, entrant=self.entrant, round_ms=ms)]


class PhaseHandedIn(OnBooklet, Event):
    kind = "phase_handed_in"
    undoers = PROCTORS
    round_ms: int

    def told(self, state: State) -> str:
        return f"{self.whose(state)}: a phase was handed in at {face(self.round_ms)}"

    def apply(self, state: State, edit: Edit) -> None:
        booklet = self.opened(state, edit)
        edit.set(booklet, handed_ms=(*booklet.handed_ms, self.round_ms))

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        """For a tap on the wrong table. It is no way back, so a proctor has only a moment."""
        round_, booklet, name = self.subject(state, actor)
        if booklet.finished_ms is not None:
            raise Refusal(f"{name}'s last step was not to hand in a phase")
        since_ms = round_.round_ms(now) - self.round_ms
        if since_ms > round_.plan.late_tap_ms and actor.role is not Role.DIRECTOR:
            raise Refusal("there is no return to an earlier phase; only the director can undo it")
