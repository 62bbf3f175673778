"""Raised hands, and taps that reach the server late."""

from __future__ import annotations

from typing import TYPE_CHECKING

from judge.engine.actors import PROCTORS, Actor, Role
from judge.engine.clock import IN_PLAY, Phase
from judge.engine.journal import Edit, Step
from judge.engine.messages import Command, Event, Flag, Millis, Number
from judge.playoff.heat import Attempt, Heat, Lane, OnAttempt, OnLane
from judge.refusal import Needless, Refusal

if TYPE_CHECKING:
    from judge.state import State


class RaiseHand(OnLane, Command):
    kind = "raise_hand"
    roles = PROCTORS
    tapped_at: Millis | None = None
    """When the proctor tapped, on the event's clock. A director's time counts, however old."""
    puzzle: Number | None = None
    """The puzzle that the proctor's page showed, so that a stale tap cannot land on the next."""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        heat, lane, name = state.heat(self.heat), self.lane(state), state.name_of(self.competitor)
        heat.require(*IN_PLAY, Phase.ENDED)
        puzzle, directed = heat.puzzle_of(lane), actor.role is Role.DIRECTOR
        tapped_at = now if self.tapped_at is None else min(self.tapped_at, now)
        if lane.withdrawn:
            raise Refusal(f"{name} has withdrawn")
        if not directed and (known := self._known(heat, lane, tapped_at)):
            if (known.claimed_at or known.hand_at) - tapped_at <= heat.settings.late_tap_ms:
                if known.open:
                    raise Needless(f"{name}'s hand is already up, and the sheet is being judged")
                raise Needless(f"{name}'s last sheet was still being judged at that time")
            _check_solving(heat, lane, name, tapped_at, lane.attempts[: lane.attempts.index(known)])
            return [TapClaimed(attempt=known.number, claimed_at=tapped_at)]
        if puzzle is None:
            raise Refusal(f"{name} has finished")
        if lane.open_attempt:
            raise Refusal(f"{name}'s hand is already up, and the sheet is being judged")
        if self.puzzle not in (None, puzzle):
            place = heat.place_of(puzzle) + 1
            raise Refusal(f"{name} is on puzzle {place}, and this tap was for another")

        _check_solving(heat, lane, name, tapped_at, lane.attempts, directed)
        counts = directed or now - tapped_at <= heat.settings.late_tap_ms
        if not counts and heat.ended_at is not None:
            raise Refusal(f"{heat.name} had ended by the time it came")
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

    def _known(self, heat: Heat, lane: Lane, at: int) -> Attempt | None:
        """The same hand, if another device has recorded it."""
        hand = next((it for it in lane.attempts if heat.played_ms(at) < heat.due_ms(it)), None)
        return hand if hand and self.puzzle in (None, hand.puzzle) else None


def _check_solving(
    heat: Heat, lane: Lane, name: str, at: int, earlier: list[Attempt], directed: bool = False
) -> None:
    """Refuse a hand at a moment when the competitor was not solving.

    The director may count one from a pause, which its desk may not have heard of.
    """
    if heat.ended_at is not None and at >= heat.ended_at:
        raise Refusal(f"{heat.name} has ended")
    for pause in () if directed else heat.pauses:
        if pause.from_at <= at and (pause.until_at is None or at < pause.until_at):
            raise Refusal(f"{heat.name} {'is' if pause.until_at is None else 'was'} paused")
    played_ms = heat.played_ms(at)
    if played_ms < lane.start_ms:
        raise Refusal(f"{name} has not started yet")
    if heat.limit_ms is not None and played_ms >= heat.limit_ms:
        raise Refusal("the time limit has passed")
    for last in earlier[-1:]:
        # A director entering stopwatch times afterwards is bound by the minute, not the release.
        if played_ms < heat.due_ms(last) or (not directed and at < (last.released_at or 0)):
            raise Refusal(f"{name}'s last sheet was still being judged at that time")


class HandRaised(OnLane, Event):
    """Its deadline is `minute_ms` of play after `hand_at`."""

    kind = "hand_raised"
    undoers = PROCTORS
    attempt: int
    puzzle: int
    tapped_at: int
    hand_at: int
    """The tap's time if that counts; otherwise the server's, until the director confirms."""
    minute_ms: int

    def told(self, state: State) -> str:
        title = state.puzzles[self.puzzle].title
        return f"Hand raised on {state.name_of(self.competitor)}'s {title}"

    def apply(self, state: State, edit: Edit) -> None:
        Attempt(
            self.attempt,
            **self.model_dump(exclude={"attempt", "tapped_at"}),
            received_at=edit.at,
            seq=edit.seq,
            claimed_at=self.tapped_at if self.tapped_at < self.hand_at else None,
        ).add_to(state, edit)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        attempt = state.attempts[self.attempt]
        if not attempt.open and actor.role is not Role.DIRECTOR:
            raise Refusal("its verdict is out, so only the director can undo that hand")
        if self.lane(state).attempts[-1] is not attempt:
            raise Refusal("undo this competitor's later hands first")


class TapClaimed(OnAttempt, Event):
    """A phone that was offline had tapped a hand well before someone else recorded it."""

    kind = "tap_claimed"
    undoers = PROCTORS
    claimed_at: int

    def told(self, state: State) -> str:
        return f"An earlier tap came for {self.sheet(state)}"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(state.attempts[self.attempt], claimed_at=self.claimed_at)


class SettleTap(OnAttempt, Command):
    """Say whether a late tap counts from when it was made, or from when it arrived."""

    kind = "settle_tap"
    accept: Flag

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        attempt = state.attempts[self.attempt]
        if attempt.claimed_at is None or attempt.void:
            raise Refusal("that hand has no late tap to settle")
        hand_at = attempt.claimed_at if self.accept else attempt.hand_at
        return [TapSettled(attempt=self.attempt, hand_at=hand_at)]


class TapSettled(OnAttempt, Event):
    kind = "tap_settled"
    hand_at: int

    def told(self, state: State) -> str:
        return f"The late tap on {self.sheet(state)} was settled"

    def apply(self, state: State, edit: Edit) -> None:
        attempt = state.attempts[self.attempt]
        edit.set(attempt, hand_at=self.hand_at, claimed_at=None)
        if attempt.released_at is None:  # It may have been released by the time of an undo.
            edit.derive(_recount_loss, state.heats[attempt.heat], attempt)
        else:
            _recount_loss(edit, state.heats[attempt.heat], attempt)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        attempt = self.counting(state)
        heat = state.heats[attempt.heat]
        minute_from = heat.played_ms(step.before(attempt, "hand_at"))
        if (
            attempt.released_at
            and heat.played_ms(attempt.released_at) < minute_from + attempt.minute_ms
        ):
            raise Refusal("its verdict has gone out by the earlier time")


def _recount_loss(edit: Edit, heat: Heat, attempt: Attempt) -> None:
    if attempt.released_at is not None:
        edit.set(attempt, lost_ms=heat.lost_ms(attempt, bool(attempt.correct), attempt.released_at))
