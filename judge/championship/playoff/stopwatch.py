"""A heat that went on by stopwatch: the proctors' cards are entered afterwards, all at once."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from judge.championship.messages import Event, Flag, Number
from judge.championship.playoff.heats import HeatEnded, HeatStarted, StartHeat, require_phase
from judge.championship.playoff.subjects import HeatCommand
from judge.championship.state import State
from judge.playoff.attempt import Attempt, Decision
from judge.playoff.ending import ending
from judge.playoff.heat import Ending, Heat, Lane, Phase
from judge.playoff.ranking import finish_ms
from judge.refusal import Refusal
from judge.roles import Actor

LONGEST_RACE_MS = 12 * 3_600_000


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Line(_Part):
    hand_ms: Annotated[int, Field(ge=0, le=LONGEST_RACE_MS, strict=True)]
    """Race time: from the first start, without pauses."""
    correct: Flag | None
    """None for a sheet that is still with the judges."""


class Card(_Part):
    competitor: Number
    hands: tuple[Line, ...] = Field(max_length=500)
    """Every hand from the start, with those that the server knows."""


class TimedHand(_Part):
    attempt: int
    competitor: int
    puzzle: int
    hand_ms: int
    correct: bool | None


class StopwatchEntered(Event):
    kind = "stopwatch_entered"
    heat: str
    hands: tuple[TimedHand, ...]
    """Those that are new or changed."""
    dropped: tuple[int, ...]
    over: bool
    started_at: int | None = None
    """Set if the server's clock never got as far as the stopwatches. Race times are kept."""

    def apply(self, state: State, actor: Actor, at: int) -> None:
        heat = state.heats[self.heat]
        if self.started_at is not None:
            _move_start(state, heat, self.started_at)
        if self.over:
            heat.opened, heat.outage = True, None
        for number in self.dropped:
            state.attempts[number].void = True
        for lane in heat.lanes.values():
            lane.attempts = [it for it in lane.attempts if not it.void]
        for hand in self.hands:
            hand_at = heat.clock_at(hand.hand_ms)
            assert hand_at is not None
            if (attempt := state.attempts.get(hand.attempt)) is None:
                minute_ms = heat.settings.minute_ms
                attempt = Attempt(
                    hand.attempt, self.heat, hand.competitor, hand.puzzle, hand_at, at, minute_ms
                )
                state.attempts[hand.attempt] = attempt
                heat.lanes[hand.competitor].attempts.append(attempt)
            attempt.hand_at, attempt.claimed_at = hand_at, None
            attempt.correct = attempt.released_at = None
            attempt.overdue, attempt.lost_ms = False, 0  # The proctor kept the minute.
            if hand.correct is not None:
                attempt.decision = Decision(hand.correct, actor, at)
                if heat.due_ms(attempt) <= heat.race_ms(at):
                    attempt.correct, attempt.released_at = hand.correct, heat.due_at(attempt)


def _move_start(state: State, heat: Heat, started_at: int) -> None:
    def moved(at: int | None) -> int | None:
        return None if at is None else started_at + heat.race_ms(at)

    for it in state.attempts.values():
        if it.heat == heat.id:
            it.hand_at = started_at + heat.race_ms(it.hand_at)
            it.claimed_at, it.released_at = moved(it.claimed_at), moved(it.released_at)
    heat.started_at, heat.pauses = started_at, []


class EnterStopwatch(HeatCommand):
    """Each card replaces its finalist's hands, so a slip is mended by entering it again."""

    kind = "enter_stopwatch"
    cards: tuple[Card, ...] = Field(min_length=1, max_length=200)
    over: Flag = True
    """If not, the server's clock has kept pace with the stopwatches, and the race goes on."""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        heat = state.heat(self.heat)
        if not self.over:
            require_phase(heat, Phase.RUNNING, Phase.PAUSED)
            if heat.outage:
                raise Refusal("first say whether the hall played on while the server was down")
        elif heat.phase is Phase.READY:
            StartHeat(heat=self.heat).decide(state, actor, now)  # For its refusals.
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

        # On a copy whose clock is long past every minute, to see how the race came out.
        heats, attempts = deepcopy((state.heats, state.attempts))
        trial = replace(state, heats=heats, attempts=attempts)
        entered.model_copy(update={"started_at": 0}).apply(trial, actor, 3 * LONGEST_RACE_MS)
        raced = trial.heats[self.heat]
        won_ms = _won_ms(raced)
        for hand in hands:
            if won_ms is not None and hand.hand_ms >= won_ms:
                raise Refusal(
                    f"{state.name_of(hand.competitor)}'s hand at {_shown(hand.hand_ms)} came after "
                    f"the heat was over, at {_shown(won_ms)}; check the times, or leave it out"
                )
        return _with_end(heat, raced, entered, now) if self.over else [entered]

    def _check_times(self, state: State, lane: Lane, card: Card, same: int, now: int) -> None:
        heat = state.heats[self.heat]
        limit, minute_ms = heat.settings.time_limit_ms, heat.settings.minute_ms
        for index, line in list(enumerate(card.hands))[same:]:
            before = card.hands[index - 1] if index else None
            if line.hand_ms < lane.start_ms:
                fault = f"is before their start, at {_shown(lane.start_ms)}"
            elif before and line.hand_ms < before.hand_ms + minute_ms:
                fault = f"is before the verdict on their hand at {_shown(before.hand_ms)}"
            elif limit is not None and line.hand_ms >= limit:
                fault = f"is after the time limit, {_shown(limit)}"
            elif not self.over and line.hand_ms > heat.race_ms(now):
                fault = f"is still to come: the clock shows {_shown(heat.race_ms(now))}"
            elif line.correct is None and (self.over or index < len(card.hands) - 1):
                fault = "needs its verdict: right or wrong"
            else:
                continue
            name = state.name_of(card.competitor)
            raise Refusal(f"{name}'s hand at {_shown(line.hand_ms)} {fault}")


def _lines_known(heat: Heat, lane: Lane, card: Card) -> int:
    """How many of a card's first lines say just what the server has released."""
    same = 0
    for line, it in zip(card.hands, lane.attempts, strict=False):
        known = (heat.race_ms(it.hand_at), it.correct)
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
            raise Refusal(f"{name} had solved every puzzle before {_shown(line.hand_ms)}")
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
        if (ms := finish_ms(heat, it)) is not None
    }
    ends, needed = [], heat.settings.finishers
    for at in sorted(crossed.values())[needed - 1 :]:
        home = {number for number, ms in crossed.items() if ms <= at}
        to_beat = sorted(crossed[it] - heat.lanes[it].allowance_ms for it in home)[needed - 1]
        chances = [to_beat + it.allowance_ms for it in lanes if it.competitor not in home]
        ends.append(max([at, *(ms - heat.settings.minute_ms for ms in chances)]))
    return min(ends, default=None)


def _with_end(heat: Heat, raced: Heat, entered: StopwatchEntered, now: int) -> list[Event]:
    dues = [raced.due_ms(it) for lane in raced.lanes.values() for it in lane.attempts]
    why, ruled_ms = ending(raced) or (Ending.DIRECTOR, None)
    end_ms = max(ruled_ms or 0, _won_ms(raced) or 0) or max(dues, default=0)
    last_ms = max([end_ms, *dues])
    events: list[Event] = []
    ended_at = heat.clock_at(end_ms)
    if ended_at is None or heat.race_ms(now) < last_ms:
        started_at = now - last_ms
        entered = entered.model_copy(update={"started_at": started_at})
        ended_at = started_at + end_ms
        if heat.phase is Phase.READY:
            events.append(HeatStarted(heat=heat.id, started_at=started_at))
    return [*events, entered, HeatEnded(heat=heat.id, ending=why, ended_at=ended_at)]


def _shown(ms: int) -> str:
    seconds = max(ms, 0) // 1000
    return f"{seconds // 60}:{seconds % 60:02}"
