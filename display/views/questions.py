"""What waits for the director, each with the commands that answer it."""

from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, Any

from typing_extensions import TypedDict

from judge.engine.clock import Outage, SettleOutage, Timed
from judge.engine.messages import Command
from judge.playoff.decisions import OpenPuzzles
from judge.playoff.hands import SettleTap
from judge.playoff.heat import Heat
from judge.playoff.lanes import CreditTime, DecideTie
from judge.playoff.qualifying import outdated
from judge.playoff.ranking import standings
from judge.state import State


class Choice(TypedDict):
    label: str
    command: Annotated[dict[str, Any], Command]


class Question(TypedDict):
    text: str
    answers: list[Choice]


def command_json(command: Command) -> dict[str, Any]:
    return {"kind": command.kind, **command.model_dump(mode="json")}


def questions(state: State, heat: Heat | None, now: int) -> Iterator[Question]:
    yield from (_time_down(it, it.outage) for it in state.clocks() if it.outage)
    if heat:
        yield from _heat(state, heat, now)
    for earlier in state.heats.values():
        if earlier is not heat and earlier.ended_at is not None:
            for tie in _ties(state, earlier, now):
                yield tie | {"text": f"{earlier.name}: {tie['text']}"}


def _time_down(timed: Timed, outage: Outage) -> Question:
    down, name = _seconds(outage.until_at - outage.from_at), timed.timing.name
    played = SettleOutage(**timed.address, played_on=True)
    paused = "It paused", SettleOutage(**timed.address, played_on=False)
    if not outage.guessed:
        asked = f"The server was down for {down} in {name}. Did the hall play on?"
        return _question(asked, ("It played on", played), paused)
    return _question(
        f"The server was down in {name}: for {down} by this computer's clock, which may be wrong. "
        "Did the hall play on? If so, hold the time on the screens against a stopwatch.",
        ("It played on, and the screens are not ahead", played),
        ("It played on; leave the time down out", played.model_copy(update={"counted": False})),
        paused,
    )


def _heat(state: State, heat: Heat, now: int) -> Iterator[Question]:
    if heat.started_at is not None and not heat.opened:
        yield _question(
            "The puzzles are still sealed, so the judges cannot judge.",
            ("Open them to the judges", OpenPuzzles(heat=heat.id)),
        )
    for lane in heat.lanes.values():
        name = state.name_of(lane.competitor)
        for attempt in lane.attempts:
            if attempt.claimed_at is not None:
                late = _seconds(attempt.hand_at - attempt.claimed_at)
                yield _question(
                    f"The tap for {name}'s hand reached the server {late} late. Which time counts?",
                    ("The tap", SettleTap(attempt=attempt.number, accept=True)),
                    ("Its arrival", SettleTap(attempt=attempt.number, accept=False)),
                )
        if (owed := lane.lost_ms - lane.credit_ms) > 0:
            credit = CreditTime(heat=heat.id, competitor=lane.competitor, credit_ms=lane.lost_ms)
            yield _question(
                f"{name} lost {_seconds(owed)} waiting for late verdicts.", ("Credit it", credit)
            )
    yield from _ties(state, heat, now)
    yield from _playoff(state, heat)


def _playoff(state: State, heat: Heat) -> Iterator[Question]:
    if heat.drawn and outdated(state):
        yield _question("Qualifying has changed since the draw. The Play-offs page shows how.")
    if heat.ended_at is None:
        return
    for lineup in state.playoff.lineups(state.heats):
        later = state.heats.get(lineup.match.id)
        if later and later.started_at is None and not (later.awaited or lineup.decided):
            answer = "Go on, and open its puzzles", OpenPuzzles(heat=later.id)
            yield _question(f"{later.name} has its line-up.", answer)


def _ties(state: State, heat: Heat, now: int) -> Iterator[Question]:
    tied = [row for row in standings(heat, now) if row.tied]
    for place, rows in groupby(tied, key=lambda row: row.place):
        level = [row.competitor for row in rows]
        orders = [(first, *(it for it in level if it != first)) for first in level]
        yield _question(
            f"{' and '.join(map(state.name_of, level))} are tied for place {place}.",
            *(
                (", then ".join(map(state.name_of, order)), DecideTie(heat=heat.id, order=order))
                for order in orders
            ),
        )


def _question(text: str, *answers: tuple[str, Command]) -> Question:
    return {
        "text": text,
        "answers": [{"label": label, "command": command_json(it)} for label, it in answers],
    }


def _seconds(ms: int) -> str:
    return f"{round(ms / 1000, 1):g} s"
