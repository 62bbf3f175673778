"""When a heat ends by itself. Hands that are already up are still judged, each for its minute."""

from judge.playoff.heat import Ending, Heat
from judge.playoff.ranking import finish_ms


def ending(heat: Heat) -> tuple[Ending, int | None] | None:
    """Why the heat will end as things stand, and at what race time; None for a time means now."""
    limit = heat.settings.time_limit_ms
    lanes = heat.lanes.values()
    racing = [lane for lane in lanes if not lane.withdrawn and heat.puzzle_of(lane) is not None]
    finishes = sorted(ms for lane in lanes if (ms := finish_ms(heat, lane)) is not None)

    if len(finishes) >= heat.settings.finishers:
        # Someone with over a minute's credit can raise a hand later and still take a place,
        # and so can anyone while a finisher's penalty runs.
        to_beat = finishes[heat.settings.finishers - 1]
        grace = max((lane.allowance_ms for lane in racing), default=0) - heat.settings.minute_ms
        penalised = any(lane.penalty_ms for lane in lanes)
        if not racing or (grace <= 0 and not penalised):
            return Ending.FINISHERS, None
        if limit is None or to_beat + grace < limit:
            return Ending.FINISHERS, to_beat + grace
    if not racing:
        return Ending.NOBODY_LEFT, None
    return None if limit is None else (Ending.TIME_LIMIT, limit)
