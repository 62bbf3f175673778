"""What waits for the director, each with the commands that answer it."""

from collections.abc import Iterator
from itertools import groupby

from display.feed import View
from judge.championship.messages import Command
from judge.championship.organising.outages import SettleOutage
from judge.championship.playoff.advancing import drawn_lineups
from judge.championship.playoff.hands import SettleTap
from judge.championship.playoff.heats import OpenPuzzles
from judge.championship.playoff.lanes import CreditTime, DecideTie
from judge.championship.playoff.qualifying import outdated
from judge.championship.rounds.round_clock import SettleRoundOutage
from judge.championship.state import State
from judge.playoff.heat import Heat
from judge.playoff.ranking import standings


def command_json(command: Command) -> View:
    return {"kind": command.kind, **command.model_dump(mode="json")}


def questions(state: State, heat: Heat | None, now: int) -> Iterator[View]:
    for key, round_ in state.rounds.items():
        if round_.outage:
            down = _seconds(round_.outage.until_at - round_.outage.from_at)
            yield _question(
                f"The server was down for {down} in {round_.plan.name}. Did the hall play on?",
                ("It played on", SettleRoundOutage(round=key, played_on=True)),
                ("It paused", SettleRoundOutage(round=key, played_on=False)),
            )
    if heat:
        yield from _heat(state, heat, now)
    for earlier in state.heats.values():
        if earlier is not heat and earlier.ended_at is not None:
            for tie in _ties(state, earlier, now):
                yield tie | {"text": f"{earlier.name}: {tie['text']}"}


def _heat(state: State, heat: Heat, now: int) -> Iterator[View]:
    if heat.outage:
        down = _seconds(heat.outage.until_at - heat.outage.from_at)
        yield _question(
            f"The server was down for {down}. Did the hall play on?",
            ("It played on", SettleOutage(heat=heat.id, played_on=True)),
            ("It paused", SettleOutage(heat=heat.id, played_on=False)),
        )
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


def _playoff(state: State, heat: Heat) -> Iterator[View]:
    if heat.drawn and outdated(state):
        yield _question("Qualifying has changed since the draw. The Play-offs page shows how.")
    if heat.ended_at is None:
        return
    for lineup in drawn_lineups(state):
        later = state.heats.get(lineup.match.id)
        if later and later.started_at is None and not (later.awaited or lineup.decided):
            answer = "Go on, and open its puzzles", OpenPuzzles(heat=later.id)
            yield _question(f"{later.name} has its line-up.", answer)


def _ties(state: State, heat: Heat, now: int) -> Iterator[View]:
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


def _question(text: str, *answers: tuple[str, Command]) -> View:
    return {
        "text": text,
        "answers": [{"label": label, "command": command_json(it)} for label, it in answers],
    }


def _seconds(ms: int) -> str:
    return f"{round(ms / 1000, 1):g} s"
