"""What the director may rule on in a heat."""

from typing_extensions import TypedDict

from display.views.race import HeatJson, heat_view
from judge.engine.clock import IN_PLAY, exact_face
from judge.playoff.decisions import VerdictWord, verdict_word
from judge.playoff.heat import Heat
from judge.state import State


class JudgedSheet(TypedDict):
    submission: int
    competitor: int
    title: str
    handed_in: str
    verdict: VerdictWord


class TimedHand(TypedDict):
    hand_ms: int
    correct: bool | None


class LaneCard(TypedDict):
    competitor: int
    hands: list[TimedHand]
    lost_ms: int
    credit_ms: int


class Rulings(TypedDict):
    opened: bool
    sheets: list[JudgedSheet]
    cards: list[LaneCard]
    start: str | None
    extra_ms: int | None
    """Null for a heat with no time limit."""
    withdrawals: dict[str, str | None]
    puzzles: list[int]
    reserves: list[str]


class EarlierHeat(TypedDict):
    heat: HeatJson
    rulings: Rulings


def earlier_heats(state: State, staged: list[Heat], now: int) -> list[EarlierHeat]:
    """Those that have left the stage, until the heat that their winner joins has started."""
    if any(it.phase in IN_PLAY for it in state.heats.values()):
        return []
    begun = {key for key, it in state.heats.items() if it.started_at is not None}
    matches = (it.match for it in state.playoff.lineups(state.heats))
    built_on = {feeder for it in matches if it.id in begun for feeder in it.feeders}
    return [
        {"heat": heat_view(state, it, now), "rulings": rulings_view(state, it)}
        for key, it in state.heats.items()
        if key in begun - built_on - {each.id for each in staged}
    ]


def rulings_view(state: State, heat: Heat) -> Rulings:
    return {
        "opened": heat.opened,
        "sheets": [
            {
                "submission": it.number,
                "competitor": it.competitor,
                "title": state.puzzles[it.puzzle].title,
                "handed_in": exact_face(heat.played_ms(it.hand_at)),
                "verdict": verdict_word(it.correct),
            }
            for lane in heat.lanes.values()
            for it in lane.attempts
            if not it.open
        ],
        "cards": [
            {
                "competitor": lane.competitor,
                "lost_ms": lane.lost_ms,
                "credit_ms": lane.credit_ms,
                "hands": [
                    {"hand_ms": heat.played_ms(it.claimed_at or it.hand_at), "correct": it.correct}
                    for it in lane.attempts
                ],
            }
            for lane in heat.lanes.values()
        ],
        "start": state.journal.undoing(heat, "started_at"),
        "extra_ms": None if heat.limit_ms is None else heat.extra_ms,
        "withdrawals": {
            str(n): state.journal.undoing(it, "withdrawn") for n, it in heat.lanes.items()
        },
        "puzzles": list(heat.puzzles),
        "reserves": [state.puzzles[number].title for number in heat.unused_reserves],
    }
