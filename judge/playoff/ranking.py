"""Places in a heat.

Finishers come first, in order of finish. The others follow by puzzles solved, then by the earlier
last correct hand, then by seed. Those who withdrew come last, in that same order.
"""

from dataclasses import dataclass
from itertools import groupby

from judge.playoff.heat import Attempt, Heat, Lane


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
    left, hand = len(heat.puzzles) - lane.solved, lane.open_attempt
    if hand or not left:
        last = lane.attempts[-1]
        if left <= 1:
            off_ms = lane.allowance_ms + _hoped_ms(lane, lane.attempts[:-1])
            # A silent phone may have tapped this hand long before someone else recorded it.
            hand_at = min(last.claimed_at or last.hand_at, lane.silent_at or last.hand_at)
            return heat.played_ms(hand_at) + last.minute_ms - off_ms
        left -= 1
    if heat.ended_at is not None and not lane.awaited:
        return None
    from_ms = heat.played_ms(min(now, lane.silent_at or now))
    if hand:  # Its wait for a late verdict may be credited.
        from_ms = min(from_ms, heat.due_ms(hand))
    off_ms = lane.allowance_ms + _hoped_ms(lane, lane.attempts)
    return from_ms + left * heat.settings.minute_ms - off_ms


def _hoped_ms(lane: Lane, hands: list[Attempt]) -> int:
    """The most that its credit may grow by. A late tap that is confirmed makes its verdict late."""
    late_ms = sum(it.hand_at - it.claimed_at for it in hands if it.claimed_at is not None)
    return max(0, lane.lost_ms + late_ms - lane.credit_ms) if late_ms else lane.owed_ms


def standings(heat: Heat, now: int) -> list[Standing]:
    """Every lane, best first. It uses released verdicts only, so anyone may see it."""
    finishes = {number: heat.finish_ms(lane) for number, lane in heat.lanes.items()}
    hopes = {number: earliest_finish_ms(heat, lane, now) for number, lane in heat.lanes.items()}
    in_question = bool(heat.referrals or heat.outage)
    rows: list[Standing] = []

    finishers = sorted((ms, number) for number, ms in finishes.items() if ms is not None)
    for ms, group in groupby(finishers, key=lambda finisher: finisher[0]):
        level = [number for _, number in group]
        order = next((o for o in reversed(heat.tie_orders) if set(level) <= set(o)), None)
        tied = len(level) > 1 and order is None
        first = len(rows) + 1
        level.sort(key=order.index if order else lambda number: heat.lanes[number].seed)
        for index, number in enumerate(level):
            contested = in_question or any(
                _may_pass(hopes[other], finishes[other], ms)
                or _may_pass(hopes[number], ms, finishes[other])
                for other in heat.lanes
                if other != number
            )
            place = first if tied else first + index
            rows.append(Standing(number, place, len(heat.puzzles), ms, tied or contested, tied))

    others = [lane for number, lane in heat.lanes.items() if finishes[number] is None]
    in_play = in_question or heat.ended_at is None or any(map(_may_have_more, others))
    for lane in sorted(others, key=lambda lane: _progress(heat, lane)):
        rivals = (it for it in others if it is not lane)
        open_ = in_play or any(
            _may_swap(heat, lane, it) or _may_swap(heat, it, lane) for it in rivals
        )
        rows.append(Standing(lane.competitor, len(rows) + 1, lane.solved, None, open_, False))
    return rows


def settled(heat: Heat, now: int) -> bool:
    """Whether the heat is over and every place is final."""
    return heat.ended_at is not None and not any(row.provisional for row in standings(heat, now))


def _may_pass(hope: int | None, finish: int | None, rival: int | None) -> bool:
    """Whether a lane that is not yet ahead of a rival's finish time could still reach it."""
    if hope is None or rival is None or hope == finish:
        return False
    return hope <= rival and (finish is None or rival <= finish)


def _may_have_more(lane: Lane) -> bool:
    """Whether it may yet prove to have solved more, or sooner."""
    late_tap = lane.last_correct and lane.last_correct.claimed_at is not None
    return bool(lane.open_attempt or late_tap or lane.awaited)


def _may_swap(heat: Heat, lane: Lane, rival: Lane) -> bool:
    """Whether the credit that a lane may yet get would take it past a rival."""
    best = _progress(heat, lane, _hoped_ms(lane, lane.attempts))
    return best < _progress(heat, rival) < _progress(heat, lane)


def _progress(heat: Heat, lane: Lane, more_ms: int = 0) -> tuple[bool, int, int, int]:
    last = lane.last_correct
    hand_ms = heat.played_ms(last.hand_at) - lane.allowance_ms - more_ms if last else 0
    return lane.withdrawn, -lane.solved, hand_ms, lane.seed
