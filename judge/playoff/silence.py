"""A proctor's phone that is out of touch may hold a hand, so the places that it could take wait."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from judge.engine.actors import SERVERS, Actor
from judge.engine.clock import Phase
from judge.engine.journal import Edit
from judge.engine.messages import Action, Millis
from judge.playoff.heat import Heat, OnHeat, OnLane
from judge.refusal import Refusal

if TYPE_CHECKING:
    from judge.state import State


def _may_hold(heat: Heat, since: int) -> bool:
    """Silence takes some seconds to tell, and the heat may have ended in those."""
    return heat.in_play_at(since) and (heat.ended_at is None or heat.ended_at != heat.asked_at_end)


class NoteSilence(OnLane, Action):
    kind = "note_silence"
    roles = SERVERS
    irreversible = "it follows from the phones"
    since: Millis | None
    """None once the desk's phones are back, and have sent all that they held."""

    def in_effect(self, state: State) -> bool:
        return self.lane(state).silent_at == self.since

    def check(self, state: State, actor: Actor, now: int) -> None:
        heat = state.heat(self.heat)
        if self.since is not None and not _may_hold(heat, self.since):
            raise Refusal(f"{heat.name} does not wait for a phone that fell silent then")

    def told(self, state: State) -> str:
        return ""

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(self.lane(state), silent_at=self.since)


def silences(
    state: State, lost: Mapping[int, int], clear: Mapping[int, bool]
) -> Iterator[NoteSilence]:
    """By proctors' grants: when each lost one was last heard, and which others have sent it all."""
    for heat in state.heats.values():
        if (zero := heat.started_at) is None:
            continue
        told_at = zero - heat.timing.countdown_ms  # A phone that heard the countdown plays on.
        for number, lane in heat.lanes.items():
            own = [n for n in (*lost, *clear) if state.grants[n].actor.covers(lane.desk)]
            since = [max(lost[n], zero) for n in own if n in lost and lost[n] >= told_at]
            back = [clear[n] for n in own if n in clear]
            if lane.silent_at is None and since and _may_hold(heat, min(since)):
                yield NoteSilence(heat=heat.id, competitor=number, since=min(since))
            elif lane.silent_at is not None and not since and back and all(back):
                yield NoteSilence(heat=heat.id, competitor=number, since=None)


class StopWaiting(OnHeat, Action):
    """The director has asked at the desks. A hand that comes all the same is still referred."""

    kind = "stop_waiting"

    def in_effect(self, state: State) -> bool:
        return all(lane.silent_at is None for lane in state.heat(self.heat).lanes.values())

    def check(self, state: State, actor: Actor, now: int) -> None:
        if state.heat(self.heat).phase is not Phase.ENDED:
            raise Refusal("the heat has not ended, so its phones may yet come back")

    def told(self, state: State) -> str:
        return f"{state.heats[self.heat].name} no longer waits for its phones"

    def apply(self, state: State, edit: Edit) -> None:
        heat = state.heats[self.heat]
        edit.set(heat, asked_at_end=heat.ended_at)
        for lane in heat.lanes.values():
            edit.set(lane, silent_at=None)
