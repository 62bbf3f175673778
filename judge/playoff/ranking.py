"""Places in a heat.

Finishers come first, in order of finish. The others follow by puzzles solved, then by the earlier
last correct hand, then by seed. Those who withdrew come last, in that same order.
"""

from dataclasses import dataclass
from itertools import groupby

from judge.playoff.heat import Heat, Lane


@dataclass(frozen=True, slots=True)
class Standing:
    competitor: int
    place: int
    solved: int
    finish_ms: int | None
    provisional: bool
    """Whether the place can still change without a correction by the director."""
    tied: bool
    """Whether it shares its finish time, and its place, until the director decides."""


def earliest_finish_ms(heat: Heat, lane: Lane, now: int) -> int | None:
    """The best finish time still open to a lane, whatever any unreleased verdict is."""
    if lane.withdrawn:
        return None
    left = len(heat.puzzles) - lane.solved
    if lane.open_attempt or not left:
        last = lane.attempts[-1]
        hand_at = last.hand_at if last.claimed_at is None else last.claimed_at
        if left <= 1:
            return heat.played_ms(hand_at) + last.minute_ms - lane.allowance_ms
        left -= 1
    if heat.ended_at is not None:
        return None
    return heat.played_ms(now) + left * heat.settings.minute_ms - lane.allowance_ms


def standings(heat: Heat, now: int) -> list[Standing]:
    """Every lane, best first. It uses released verdicts only, so anyone may see it."""
    finishes = {number: heat.finish_ms(lane) for number, lane in heat.lanes.items()}
    hopes = {number: earliest_finish_ms(heat, lane, now) for number, lane in heat.lanes.items()}
    rows: list[Standing] = []

    finishers = sorted((ms, number) for number, ms in finishes.items() if ms is not None)
    for ms, group in groupby(finishers, key=lambda finisher: finisher[0]):
        level = [number for _, number in group]
        order = next((o for o in reversed(heat.tie_orders) if set(level) <= set(o)), None)
        tied = len(level) > 1 and order is None
        first = len(rows) + 1
        level.sort(key=order.index if order else lambda number: heat.lanes[number].seed)
        for index, number in enumerate(level):
            contested = any(
                _may_pass(hopes[other], finishes[other], ms)
                or _may_pass(hopes[number], ms, finishes[other])
                for other in heat.lanes
                if other != number
            )
            place = first if tied else first + index
            rows.append(Standing(number, place, len(heat.puzzles), ms, tied or contested, tied))

    others = [lane for number, lane in heat.lanes.items() if finishes[number] is None]
    in_play = heat.ended_at is None or any(
        lane.open_attempt or (lane.last_correct and lane.last_correct.claimed_at is not None)
        for lane in others
    )
    for lane in sorted(others, key=lambda lane: _progress(heat, lane)):
        rows.append(Standing(lane.competitor, len(rows) + 1, lane.solved, None, in_play, False))
    return rows


def settled(heat: Heat, now: int) -> bool:
    """Whether the heat is over and every place is final."""
    return heat.ended_at is not None and not any(row.provisional for row in standings(heat, now))


def _may_pass(hope: int | None, finish: int | None, rival: int | None) -> bool:
    """Whether a lane that is not yet ahead of a rival's finish time could still reach it."""
    if hope is None or rival is None or hope == finish:
        return False
    return hope <= rival and (finish is None or rival <= finish)


def _progress(heat: Heat, lane: Lane) -> tuple[bool, int, int, int]:
    last = lane.last_correct
    hand_ms = heat.played_ms(last.hand_at) - lane.allowance_ms if last else 0
    return lane.withdrawn, -lane.solved, hand_ms, lane.seed
