"""Saying "finished": tapped in the hall, or typed afterwards from a booklet's cover."""

from judge.championship.messages import Event, Flag, Millis, Number, Text
from judge.championship.rounds.round_clock import require
from judge.championship.rounds.round_subjects import EntrantCommand
from judge.championship.state import State
from judge.playoff.heat import Phase
from judge.refusal import Refusal
from judge.roles import Actor, Role
from judge.rounds.conduct import Conduct
from judge.rounds.finish_time import doubt_about, face, read_time
from judge.rounds.round import Round
from judge.rounds.script import DoubtedTime, Script

_STARTED = (Phase.RUNNING, Phase.PAUSED, Phase.ENDED)


class FinishRecorded(Event):
    kind = "finish_recorded"
    round: str
    entrant: int
    finished_ms: int | None
    """None takes a declaration back."""

    def apply(self, state: State, actor: Actor, at: int) -> None:
        script = state.rounds[self.round].script(self.entrant)
        script.finished_ms, script.doubted = self.finished_ms, None


class FinishDoubted(Event):
    kind = "finish_doubted"
    round: str
    entrant: int
    finished_ms: int
    why: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        script = state.rounds[self.round].script(self.entrant)
        script.doubted = DoubtedTime(self.finished_ms, self.why)


class PhaseHandedIn(Event):
    kind = "phase_handed_in"
    round: str
    entrant: int
    round_ms: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.rounds[self.round].script(self.entrant).handed_ms.append(self.round_ms)


class HandInUndone(Event):
    kind = "hand_in_undone"
    round: str
    entrant: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.rounds[self.round].scripts[self.entrant].handed_ms.pop()


def _require_taking_part(state: State, script: Script, name: str, ms: int) -> None:
    if script.entrant in state.disqualified:
        raise Refusal(f"{name} is disqualified")
    if script.absent:
        raise Refusal(f"{name} is noted as absent")
    if any(it.conduct is Conduct.LEFT and it.round_ms <= ms for it in script.notes.values()):
        raise Refusal(f"{name} left the hall, and takes no further part in this round")


class _Tap(EntrantCommand):
    tapped_at: Millis | None = None
    """When the proctor tapped, on the event's clock."""

    def tapped_ms(self, state: State, round_: Round, script: Script, now: int) -> int:
        """The round time of the tap, if the entrant was solving then."""
        name = state.name_of(self.entrant)
        at = now if self.tapped_at is None else min(self.tapped_at, now)
        if round_.started_at is None or at < round_.started_at:
            raise Refusal(f"{round_.plan.name} had not started")
        ms = round_.round_ms(at)
        if ms >= round_.length_ms or (round_.ended_at is not None and at > round_.ended_at):
            raise Refusal(f"{round_.plan.name} has ended; type the time from the booklet's cover")
        if script.finished_ms is not None:
            raise Refusal(f"{name} already finished, at {face(script.finished_ms)}")
        _require_taking_part(state, script, name, ms)
        return ms


class DeclareFinished(_Tap):
    kind = "declare_finished"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_, script, _ = self.subject(state, actor)
        ms = self.tapped_ms(state, round_, script, now)
        late_ms = 0 if self.tapped_at is None else now - self.tapped_at
        if late_ms > round_.plan.late_tap_ms and actor.role is not Role.DIRECTOR:
            why = f"the tap took {face(late_ms)} to arrive"
            return [FinishDoubted(round=self.round, entrant=self.entrant, finished_ms=ms, why=why)]
        return [FinishRecorded(round=self.round, entrant=self.entrant, finished_ms=ms)]


class EnterFinishTime(EntrantCommand):
    """An impossible time is refused. An outlying one waits for `SettleFinishTime`."""

    kind = "enter_finish_time"
    time: Text
    left: Flag = False
    """Whether the cover gives the time left, not the time used."""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_, script, name = self.subject(state, actor)
        require(round_, *_STARTED)
        typed_ms = read_time(self.time)
        ms = round_.length_ms - typed_ms if self.left else typed_ms
        limit_ms = round_.length_ms if round_.phase is Phase.ENDED else round_.round_ms(now)
        if not 0 < ms <= limit_ms:
            raise Refusal(
                f"{face(typed_ms)} is impossible when the round has run for {face(limit_ms)}: "
                "were seconds typed for minutes?"
            )
        _require_taking_part(state, script, name, ms)
        if script.finished_ms is not None and face(script.finished_ms) == face(ms):
            ms, why = script.finished_ms, None
        else:
            why = doubt_about(round_, self.entrant, self.time, ms)
        if why:
            return [FinishDoubted(round=self.round, entrant=self.entrant, finished_ms=ms, why=why)]
        return [FinishRecorded(round=self.round, entrant=self.entrant, finished_ms=ms)]


class SettleFinishTime(EntrantCommand):
    kind = "settle_finish_time"
    accept: Flag

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        _, script, name = self.subject(state, actor)
        if script.doubted is None:
            raise Refusal(f"{name}'s time is not in question")
        ms = script.doubted.ms if self.accept else script.finished_ms
        return [FinishRecorded(round=self.round, entrant=self.entrant, finished_ms=ms)]


class UndoFinish(EntrantCommand):
    kind = "undo_finish"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_, script, name = self.subject(state, actor)
        if actor.role is Role.PROCTOR:
            require(round_, Phase.RUNNING, Phase.PAUSED)
        if script.finished_ms is None and script.doubted is None:
            raise Refusal(f"{name} has not declared")
        return [FinishRecorded(round=self.round, entrant=self.entrant, finished_ms=None)]


class HandInPhase(_Tap):
    """A team gives up one phase, right or not, and gets the next. The last is "finished"."""

    kind = "hand_in_phase"
    phase: Number

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_, script, name = self.subject(state, actor)
        ms = self.tapped_ms(state, round_, script, now)
        current = len(script.handed_ms) + 1
        if self.phase < current:
            raise Refusal(f"{name} has handed in phase {self.phase}, and cannot return to it")
        if self.phase > current:
            raise Refusal(f"{name} is still on phase {current}")
        if current >= round_.phases:
            raise Refusal("that is the last phase: declare the team finished")
        return [PhaseHandedIn(round=self.round, entrant=self.entrant, round_ms=ms)]


class UndoHandIn(EntrantCommand):
    """For a tap on the wrong table. It is no way back, so a proctor has only a moment."""

    kind = "undo_hand_in"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_, script, name = self.subject(state, actor)
        if not script.handed_ms or script.finished_ms is not None:
            raise Refusal(f"{name}'s last step was not to hand in a phase")
        since_ms = round_.round_ms(now) - script.handed_ms[-1]
        if since_ms > round_.plan.late_tap_ms and actor.role is not Role.DIRECTOR:
            raise Refusal("there is no return to an earlier phase; only the director can undo it")
        return [HandInUndone(round=self.round, entrant=self.entrant)]
