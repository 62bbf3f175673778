"""Raised hands: recording one, taking it back, and taps that reach the server late."""

from judge.championship.messages import Event, Flag, Millis, Number
from judge.championship.playoff.heats import require_phase
from judge.championship.playoff.subjects import AttemptCommand, LaneCommand
from judge.championship.state import State
from judge.playoff.attempt import Attempt
from judge.playoff.heat import Heat, Lane, Phase
from judge.playoff.minute import lost_ms
from judge.refusal import Refusal
from judge.roles import Actor, Role


class HandRaised(Event):
    """Its deadline is `minute_ms` of race time after `hand_at`."""

    kind = "hand_raised"
    attempt: int
    heat: str
    competitor: int
    puzzle: int
    tapped_at: int
    hand_at: int
    """The tap's time if that counts; otherwise the server's, until the director confirms."""
    minute_ms: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        attempt = Attempt(
            self.attempt, self.heat, self.competitor, self.puzzle, self.hand_at, at, self.minute_ms
        )
        if self.tapped_at < self.hand_at:
            attempt.claimed_at = self.tapped_at
        state.attempts[self.attempt] = attempt
        state.lane_of(attempt).attempts.append(attempt)


class HandUndone(Event):
    kind = "hand_undone"
    attempt: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.lane_of(state.attempts[self.attempt]).attempts.pop().void = True


class TapSettled(Event):
    kind = "tap_settled"
    attempt: int
    hand_at: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        attempt = state.attempts[self.attempt]
        attempt.hand_at, attempt.claimed_at = self.hand_at, None
        if attempt.released_at is not None:
            heat = state.heats[attempt.heat]
            attempt.lost_ms = lost_ms(heat, attempt, bool(attempt.correct), attempt.released_at)


class RaiseHand(LaneCommand):
    kind = "raise_hand"
    tapped_at: Millis | None = None
    """When the proctor tapped, on the event's clock. A director's time counts, however old."""
    puzzle: Number | None = None
    """The puzzle that the proctor's page showed, so that a stale tap cannot land on the next."""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        heat, lane = state.heat(self.heat), state.lane(self.heat, self.competitor)
        name = state.name_of(self.competitor)
        require_phase(heat, Phase.RUNNING, Phase.PAUSED, Phase.ENDED)
        puzzle = heat.puzzle_of(lane)
        if lane.withdrawn:
            raise Refusal(f"{name} has withdrawn")
        if puzzle is None:
            raise Refusal(f"{name} has finished")
        if lane.open_attempt:
            raise Refusal(f"{name}'s hand is already up, and the sheet is being judged")
        if self.puzzle not in (None, puzzle):
            place = heat.place_of(puzzle) + 1
            raise Refusal(f"{name} is on puzzle {place}, and this tap was for another")

        directed = actor.role is Role.DIRECTOR
        tapped_at = now if self.tapped_at is None else min(self.tapped_at, now)
        _check_solving(heat, lane, name, tapped_at, directed)
        counts = directed or now - tapped_at <= heat.settings.late_tap_ms
        if not counts and heat.ended_at is not None:
            raise Refusal(f"{heat.name} has ended; the director can still enter this hand")
        return [
            HandRaised(
                attempt=len(state.attempts) + 1,
                heat=self.heat,
                competitor=self.competitor,
                puzzle=puzzle,
                tapped_at=tapped_at,
                hand_at=tapped_at if counts else now,
                minute_ms=heat.settings.minute_ms,
            )
        ]


def _check_solving(heat: Heat, lane: Lane, name: str, at: int, directed: bool) -> None:
    """Refuse a hand at a moment when the competitor was not solving."""
    if heat.ended_at is not None and at >= heat.ended_at:
        raise Refusal(f"{heat.name} has ended")
    # After an outage the hall may well be playing on, so that pause takes hands.
    for pause in heat.pauses[:-1] if heat.outage else heat.pauses:
        if pause.from_at <= at and (pause.until_at is None or at < pause.until_at):
            raise Refusal(f"{heat.name} {'is' if pause.until_at is None else 'was'} paused")
    played_ms = heat.race_ms(at)
    if heat.outage:
        played_ms += max(0, at - heat.outage.from_at)
    if played_ms < lane.start_ms:
        raise Refusal(f"{name} has not started yet")
    if heat.settings.time_limit_ms is not None and played_ms >= heat.settings.time_limit_ms:
        raise Refusal("the time limit has passed")
    if lane.attempts:
        last = lane.attempts[-1]
        # A director entering stopwatch times afterwards is bound by the minute, not the release.
        if played_ms < heat.due_ms(last) or (not directed and at < (last.released_at or 0)):
            raise Refusal(f"{name}'s last sheet was still being judged at that time")


class UndoHand(AttemptCommand):
    kind = "undo_hand"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        attempt = state.attempt(self.attempt)
        if attempt.void:
            raise Refusal("that hand no longer counts")
        if not attempt.open and actor.role is not Role.DIRECTOR:
            raise Refusal("its verdict is out, so only the director can undo that hand")
        if state.lane_of(attempt).attempts[-1] is not attempt:
            raise Refusal("undo this competitor's later hands first")
        return [HandUndone(attempt=self.attempt)]


class SettleTap(AttemptCommand):
    """Say whether a late tap counts from when it was made, or from when it arrived."""

    kind = "settle_tap"
    accept: Flag

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        attempt = state.attempt(self.attempt)
        if attempt.claimed_at is None or attempt.void:
            raise Refusal("that hand has no late tap to settle")
        hand_at = attempt.claimed_at if self.accept else attempt.hand_at
        return [TapSettled(attempt=self.attempt, hand_at=hand_at)]
