"""The director's control of a heat: open, start, pause, resume and end."""

from pydantic import Field

from judge.championship.messages import Event, Millis, Text
from judge.championship.playoff.qualifying import outdated
from judge.championship.playoff.subjects import HeatCommand
from judge.championship.state import State
from judge.playoff.ending import ending
from judge.playoff.heat import Ending, Heat, Pause, Phase
from judge.refusal import Refusal
from judge.roles import Actor

_PHASES = {
    Phase.READY: "has not started",
    Phase.RUNNING: "is running",
    Phase.PAUSED: "is paused",
    Phase.ENDED: "has ended",
}


def require_phase(heat: Heat, *phases: Phase) -> None:
    if heat.phase not in phases:
        raise Refusal(f"{heat.name} {_PHASES[heat.phase]}")


def _require_no_question(heat: Heat) -> None:
    if heat.outage:
        raise Refusal("first say whether the hall played on while the server was down")


class PuzzlesOpened(Event):
    kind = "puzzles_opened"
    heat: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.heats[self.heat].opened = True


class HeatStarted(Event):
    kind = "heat_started"
    heat: str
    started_at: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.heats[self.heat].started_at = self.started_at


class StartUndone(Event):
    kind = "start_undone"
    heat: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        heat = state.heats[self.heat]
        heat.started_at, heat.pauses, heat.outage = None, [], None


class HeatPaused(Event):
    kind = "heat_paused"
    heat: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.heats[self.heat].pauses.append(Pause(at))


class HeatResumed(Event):
    kind = "heat_resumed"
    heat: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.heats[self.heat].pauses[-1].until_at = at


class HeatEnded(Event):
    kind = "heat_ended"
    heat: str
    ending: Ending
    ended_at: int
    reason: str = ""

    def apply(self, state: State, actor: Actor, at: int) -> None:
        heat = state.heats[self.heat]
        heat.ended_at, heat.ending = self.ended_at, self.ending
        if heat.paused:
            heat.pauses[-1].until_at = at  # The last minutes have to run out.


class HeatReopened(Event):
    """The heat is paused from the moment at which it ended, since the solvers stopped then."""

    kind = "heat_reopened"
    heat: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        heat = state.heats[self.heat]
        assert heat.ended_at is not None
        # Verdicts released since the end had their minutes, so that time is not taken back.
        releases = [it.released_at or 0 for lane in heat.lanes.values() for it in lane.attempts]
        resumptions = [pause.until_at or 0 for pause in heat.pauses]
        heat.pauses.append(Pause(max(heat.ended_at, *releases, *resumptions, 0)))
        heat.ended_at = heat.ending = None


class OpenPuzzles(HeatCommand):
    """Let the judges see the heat's puzzles, and so judge its sheets."""

    kind = "open_puzzles"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        return [] if state.heat(self.heat).opened else [PuzzlesOpened(heat=self.heat)]


class StartHeat(HeatCommand):
    kind = "start_heat"
    countdown_ms: Millis | None = Field(default=None, le=3_600_000)

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        heat = state.heat(self.heat)
        require_phase(heat, Phase.READY)
        if heat.awaited:
            raise Refusal(f"{heat.name} waits for the winner of {heat.awaited[0].heat}")
        if heat.drawn and outdated(state):
            raise Refusal("qualifying has changed since the draw; draw the play-off again")
        racing = {number for number, lane in heat.lanes.items() if not lane.withdrawn}
        if not racing:
            raise Refusal(f"everyone has withdrawn from {heat.name}")
        for other in state.heats.values():
            if other.phase in (Phase.RUNNING, Phase.PAUSED) and (both := racing & {*other.lanes}):
                raise Refusal(f"{state.name_of(min(both))} is still playing in {other.name}")
        countdown = heat.settings.countdown_ms if self.countdown_ms is None else self.countdown_ms
        return [HeatStarted(heat=self.heat, started_at=now + countdown)]


class UndoStart(HeatCommand):
    kind = "undo_start"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        heat = state.heat(self.heat)
        require_phase(heat, Phase.RUNNING, Phase.PAUSED)
        if any(attempt.heat == self.heat for attempt in state.attempts.values()):
            raise Refusal("a hand has been raised, so the start can no longer be undone")
        return [StartUndone(heat=self.heat)]


class PauseHeat(HeatCommand):
    kind = "pause_heat"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        require_phase(state.heat(self.heat), Phase.RUNNING)
        return [HeatPaused(heat=self.heat)]


class ResumeHeat(HeatCommand):
    kind = "resume_heat"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        heat = state.heat(self.heat)
        require_phase(heat, Phase.PAUSED)
        _require_no_question(heat)
        return [HeatResumed(heat=self.heat)]


class EndHeat(HeatCommand):
    kind = "end_heat"
    reason: Text = ""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        heat = state.heat(self.heat)
        require_phase(heat, Phase.RUNNING, Phase.PAUSED)
        _require_no_question(heat)
        return [HeatEnded(heat=self.heat, ending=Ending.DIRECTOR, ended_at=now, reason=self.reason)]


class UndoEnd(HeatCommand):
    """Take back an early end. The heat is left paused."""

    kind = "undo_end"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        heat = state.heat(self.heat)
        require_phase(heat, Phase.ENDED)
        end = ending(heat)
        if heat.ending is not Ending.DIRECTOR or (end and end[1] is None):
            raise Refusal(f"{heat.name} is over by its own rules")
        return [HeatReopened(heat=self.heat)]
