"""A heat that went on by stopwatch: the proctors' cards are entered afterwards, all at once."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from judge.engine.actors import Actor
from judge.engine.clock import IN_PLAY, Ended, Ending, Phase, face
from judge.engine.fold import enact
from judge.engine.journal import Edit, Step
from judge.engine.messages import Command, Event, Flag, Model, Number
from judge.playoff.heat import Attempt, Decision, Heat, Lane, OnHeat
from judge.refusal import Refusal

if TYPE_CHECKING:
    from judge.state import State

LONGEST_RACE_MS = 12 * 3_600_000


class Line(Model):
    hand_ms: Annotated[int, Field(ge=0, le=LONGEST_RACE_MS, strict=True)]
    """Race time: from the first start, without pauses."""
    correct: Flag | None
    """None for a sheet that is still with the judges."""


class Card(Model):
    competitor: Number
    hands: tuple[Line, ...] = Field(max_length=500)
    """Every hand from the start, with those that the server knows."""


class TimedHand(Model):
    attempt: int
    competitor: int
    puzzle: int
    hand_ms: int
    correct: bool | None


class StopwatchEntered(OnHeat, Event):
    kind = "stopwatch_entered"
    hands: tuple[TimedHand, ...]
    """Those that are new or changed."""
    dropped: tuple[int, ...]
    over: bool
    started_at: int | None = None
    """Set if the server's clock never got as far as the stopwatches. Times played are kept."""
    ended: Ended | None = None

    def told(self, state: State) -> str:
        return f"Stopwatch times were entered: {len(self.hands)} new or changed"

    def apply(self, state: State, edit: Edit) -> None:
        heat = state.heats[self.heat]
        if self.started_at is not None:
            _move_start(edit, heat, self.started_at)
        if self.over:
            edit.set(heat, opened=True, outage=None)
            for lane in (it for it in heat.lanes.values() if it.silent_at is not None):
                edit.set(lane, silent_at=None)
        for number in self.dropped:
            edit.set(state.attempts[number], void=True)
        for hand in self.hands:
            hand_at = heat.clock_at(hand.hand_ms)
            assert hand_at is not None
            if hand.attempt not in state.attempts:
                whose = hand.attempt, self.heat, hand.competitor, hand.puzzle
                Attempt(*whose, hand_at, edit.at, heat.settings.minute_ms, edit.seq).add_to(
                    state, edit
                )
            attempt = state.attempts[hand.attempt]
            edit.set(attempt, hand_at=hand_at, claimed_at=None, correct=None, released_at=None)
            edit.set(attempt, overdue=False, lost_ms=0)  # The proctor kept the minute.
            if hand.correct is not None:
                edit.set(attempt, decision=Decision(hand.correct, edit.actor, edit.at))
                if heat.due_ms(attempt) <= heat.played_ms(edit.at):
                    edit.set(attempt, correct=hand.correct, released_at=heat.due_at(attempt))
        if self.ended:
            self.ended.apply(state, edit)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        heat = state.heat(self.heat)
        if any(lane.raised_since(step.seq) for lane in heat.lanes.values()):
            raise Refusal("a hand has been raised since; enter the cards again instead")
        if self.ended and step.before(heat, "ended_at") is None:
            raise Refusal("the race is over; enter the cards again instead")


def _move_start(edit: Edit, heat: Heat, started_at: int) -> None:
    def moved(at: int | None) -> int | None:
        return None if at is None else started_at + heat.played_ms(at)

    for it in (hand for lane in heat.lanes.values() for hand in lane.hands):
        times = {
            name: moved(getattr(it, name)) for name in ("hand_at", "claimed_at", "released_at")
        }
        edit.set(it, **times)
    edit.set(heat, started_at=started_at, pauses=(), outage=None)


class EnterStopwatch(OnHeat, Command):
    """Each card replaces its finalist's hands, so a slip is mended by entering it again."""

    kind = "enter_stopwatch"
    cards: tuple[Card, ...] = Field(min_length=1, max_length=200)
    over: Flag = True
    """If not, the server's clock has kept pace with the stopwatches, and the race goes on."""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        heat = state.heat(self.heat)
        if not self.over:
            heat.require(*IN_PLAY)
            heat.require_no_outage()
        elif heat.phase is Phase.READY:
            heat.check_start(state)
        if len({card.competitor for card in self.cards}) < len(self.cards):
            raise Refusal("give one card for each finalist")

        hands: list[TimedHand] = []
        dropped: list[int] = []
        fresh = iter(range(len(state.attempts) + 1, 2**31))
        for card in self.cards:
            lane = state.lane(self.heat, card.competitor)
            same = _lines_known(heat, lane, card)
            self._check_times(state, lane, card, same, now)
            changed = list(_timed(state, heat, lane, card, same, fresh))
            reused = {it.attempt for it in changed}
            dropped += [it.number for it in lane.attempts[same:] if it.number not in reused]
            hands += changed
        entered = StopwatchEntered(
            heat=self.heat, hands=tuple(hands), dropped=tuple(dropped), over=self.over
        )
        if not hands and not dropped and (not self.over or heat.ended_at is not None):
            return []
        if heat.phase is Phase.READY and not hands:
            raise Refusal("the cards have no hand on them")

        # Tried with a clock that is long past every minute, to see how the race came out.
        with state.journal.transaction(keep=False):
            enact(state, [entered.model_copy(update={"started_at": 0})], actor, 3 * LONGEST_RACE_MS)
            won_ms, ruled = _won_ms(heat), heat.rightful_end()
            last_due_ms = max(map(heat.due_ms, heat.attempts), default=0)
        for hand in hands:
            if won_ms is not None and hand.hand_ms >= won_ms:
                raise Refusal(
                    f"{state.name_of(hand.competitor)}'s hand at {face(hand.hand_ms)} came after "
                    f"the heat was over, at {face(won_ms)}; check the times, or leave it out"
                )
        if not self.over:
            return [entered]
        why, ruled_ms = ruled or (Ending.DIRECTOR, None)
        end_ms = max(ruled_ms or 0, won_ms or 0) or last_due_ms
        last_ms, started_at, ended_at = max(end_ms, last_due_ms), None, heat.clock_at(end_ms)
        if ended_at is None or heat.played_ms(now) < last_ms:
            started_at = now - last_ms
            ended_at = started_at + end_ms
        ended = Ended(heat=heat.id, ending=why, ended_at=ended_at)
        return [entered.model_copy(update={"started_at": started_at, "ended": ended})]

    def _check_times(self, state: State, lane: Lane, card: Card, same: int, now: int) -> None:
        heat = state.heats[self.heat]
        limit, minute_ms = heat.limit_ms, heat.settings.minute_ms
        for index, line in list(enumerate(card.hands))[same:]:
            before = card.hands[index - 1] if index else None
            if line.hand_ms < lane.start_ms:
                fault = f"is before their start, at {face(lane.start_ms)}"
            elif before and line.hand_ms < before.hand_ms + minute_ms:
                fault = f"is before the verdict on their hand at {face(before.hand_ms)}"
            elif limit is not None and line.hand_ms >= limit:
                fault = f"is after the time limit, {face(limit)}"
            elif not self.over and line.hand_ms > heat.played_ms(now):
                fault = f"is still to come: the clock shows {face(heat.played_ms(now))}"
            elif line.correct is None and (self.over or index < len(card.hands) - 1):
                fault = "needs its verdict: right or wrong"
            else:
                continue
            name = state.name_of(card.competitor)
            raise Refusal(f"{name}'s hand at {face(line.hand_ms)} {fault}")


def _lines_known(heat: Heat, lane: Lane, card: Card) -> int:
    """How many of a card's first lines say just what the server has released."""
    same = 0
    for line, it in zip(card.hands, lane.attempts, strict=False):
        known = (heat.played_ms(it.hand_at), it.correct)
        if it.open or it.claimed_at is not None or (line.hand_ms, line.correct) != known:
            break
        same += 1
    return same


def _timed(
    state: State, heat: Heat, lane: Lane, card: Card, same: int, fresh: Iterator[int]
) -> Iterator[TimedHand]:
    """A hand that the server has for the same puzzle is corrected, and so keeps its scans."""
    solved = {heat.place_of(it.puzzle) for it in lane.attempts[:same] if it.correct}
    known = lane.attempts[same:]
    for line in card.hands[same:]:
        place = next((it for it in range(len(heat.puzzles)) if it not in solved), None)
        if place is None:
            name = state.name_of(card.competitor)
            raise Refusal(f"{name} had solved every puzzle before {face(line.hand_ms)}")
        if known and heat.place_of(known[0].puzzle) == place:
            old = known.pop(0)
            number, puzzle = old.number, old.puzzle
        else:
            known, number, puzzle = [], next(fresh), heat.puzzles[place]
        if line.correct:
            solved.add(place)
        yield TimedHand(
            attempt=number, competitor=card.competitor, puzzle=puzzle, **line.model_dump()
        )


def _won_ms(heat: Heat) -> int | None:
    """When enough had finished, and no credit or penalty could still let another pass."""
    lanes = [it for it in heat.lanes.values() if not it.withdrawn]
    crossed = {
        it.competitor: ms + it.allowance_ms
        for it in lanes
        if (ms := heat.finish_ms(it)) is not None
    }
    ends, needed = [], heat.settings.finishers
    for at in sorted(crossed.values())[needed - 1 :]:
        home = {number for number, ms in crossed.items() if ms <= at}
        to_beat = sorted(crossed[it] - heat.lanes[it].allowance_ms for it in home)[needed - 1]
        chances = [to_beat + it.allowance_ms for it in lanes if it.competitor not in home]
        ends.append(max([at, *(ms - heat.settings.minute_ms for ms in chances)]))
    return min(ends, default=None)
