"""The event's clock in the log, and time during which the server was down."""

from judge.championship.messages import Command, Event, Flag, Millis
from judge.championship.playoff.subjects import HeatCommand
from judge.championship.rounds.round_clock import RoundOutageNoticed
from judge.championship.state import State
from judge.playoff.heat import Outage, Pause, Phase
from judge.refusal import Refusal
from judge.roles import Actor


class ClockAnchored(Event):
    """A sign of life. Its place in the log ties the event's clock to the wall clock."""

    kind = "clock_anchored"

    def apply(self, state: State, actor: Actor, at: int) -> None:
        """Only the record's time matters."""


class OutageNoticed(Event):
    kind = "outage_noticed"
    heat: str
    from_at: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        heat = state.heats[self.heat]
        heat.outage = Outage(self.from_at, at)
        heat.pauses.append(Pause(self.from_at))


class OutageSettled(Event):
    kind = "outage_settled"
    heat: str
    played_on: bool

    def apply(self, state: State, actor: Actor, at: int) -> None:
        heat = state.heats[self.heat]
        heat.outage = None
        if self.played_on:
            heat.pauses.pop()


class AnchorClock(Command):
    kind = "anchor_clock"
    down_since: Millis | None = None
    """After a restart, the last moment at which the server is known to have run."""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        events: list[Event] = [ClockAnchored()]
        if self.down_since is not None:
            events += [
                OutageNoticed(heat=heat.id, from_at=self.down_since)
                for heat in state.heats.values()
                if heat.phase is Phase.RUNNING and now - self.down_since > heat.settings.outage_ms
            ]
            events += [
                RoundOutageNoticed(round=key, from_at=self.down_since)
                for key, it in state.rounds.items()
                if it.phase is Phase.RUNNING and now - self.down_since > it.plan.outage_ms
            ]
        return events


class SettleOutage(HeatCommand):
    """If the hall played on, the time down counts. If not, the heat stays paused until resumed."""

    kind = "settle_outage"
    played_on: Flag

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        if state.heat(self.heat).outage is None:
            raise Refusal("there is no time down to settle")
        return [OutageSettled(heat=self.heat, played_on=self.played_on)]
