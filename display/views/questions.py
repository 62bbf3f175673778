"""What waits for the director, each with the commands that answer it."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby, islice, permutations
from typing import Annotated, Any, NotRequired

from typing_extensions import TypedDict

from judge.engine.actors import Actor
from judge.engine.clock import Outage, SettleOutage, Timed, face
from judge.engine.messages import Command
from judge.engine.referrals import ApplyReferral, DismissReferral, Referral
from judge.playoff.decisions import OpenPuzzles
from judge.playoff.hands import SettleTap
from judge.playoff.heat import Heat
from judge.playoff.lanes import CreditTime, DecideTie
from judge.playoff.picking import PickPuzzle, picks_due
from judge.playoff.qualifying import outdated
from judge.playoff.ranking import standings
from judge.playoff.silence import StopWaiting
from judge.playoff.written import name_of_turn
from judge.refusal import Refusal
from judge.results.silence import GiveUpOnPhone, awaited
from judge.state import State

_MOST_REFERRALS = 20
_MOST_NAMES = 6


class Choice(TypedDict):
    label: str
    command: Annotated[dict[str, Any], Command]


class Question(TypedDict):
    text: str
    answers: list[Choice]
    picture: NotRequired[str]


def command_json(command: Command) -> dict[str, Any]:
    return {"kind": command.kind, **command.model_dump(mode="json")}


def questions(state: State, heat: Heat | None, actor: Actor, now: int) -> Iterator[Question]:
    yield from (_time_down(it, it.outage) for it in state.clocks() if it.outage)
    if heat and heat.started_at is not None and not heat.opened:
        yield _question(
            "The puzzles are still sealed, so the judges cannot judge.",
            ("Open them to the judges", OpenPuzzles(heat=heat.id)),
        )
    for referral in islice(state.referrals.values(), _MOST_REFERRALS):
        yield _referred(state, referral, actor, now)
    yield from _silent_in_rounds(state)
    for played in (it for it in state.heats.values() if it.started_at is not None):
        for question in _heat(state, played, now):
            of = "" if played is heat else f"{played.name}: "
            yield question | {"text": of + question["text"]}
    if heat:
        yield from _playoff(state, heat)
    for pick in picks_due(state):
        yield _question(
            f"{state.name_of(pick.picker)} picks the puzzle for {pick.name}.",
            *((state.puzzles[it].title, PickPuzzle(turn=pick.turn, puzzle=it)) for it in pick.left),
        )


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


def _referred(state: State, referral: Referral, actor: Actor, now: int) -> Question:
    text, answers = referral.of.text, list[tuple[str, Command]]()
    try:
        referral.events(state, actor, now)
        answers.append(("Count it", ApplyReferral(referral=referral.number)))
    except Refusal as refusal:
        if referral.of.request and refusal.cause not in text:
            text += f" It cannot count now: {refusal.cause}."
    question = _question(text, *answers, ("Dismiss it", DismissReferral(referral=referral.number)))
    if referral.of.picture:
        question["picture"] = f"/api/referrals/{referral.number}/photo"
    return question


def _silent_in_rounds(state: State) -> Iterator[Question]:
    for key, round_ in state.rounds.items():
        for grant, since, hopeful in awaited(state, round_):
            names = ", ".join(map(state.name_of, hopeful[:_MOST_NAMES]))
            more = " and others" * (len(hopeful) > _MOST_NAMES)
            yield _question(
                f"{state.grants[grant].actor.name} has been silent since "
                f"{face(round_.round_ms(since))} in {round_.plan.name}. "
                f"It may hold a finish for {names}{more}, so ask its proctor.",
                ("No finish is missing", GiveUpOnPhone(round=key, grant=grant)),
            )


def _heat(state: State, heat: Heat, now: int) -> Iterator[Question]:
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
        if lane.owed_ms:
            credit = partial(CreditTime, heat=heat.id, competitor=lane.competitor)
            yield _question(
                f"{name} lost {_seconds(lane.owed_ms)} waiting for late verdicts.",
                ("Credit it", credit(credit_ms=lane.lost_ms)),
                ("No credit", credit(credit_ms=lane.credit_ms)),
            )
    yield from _ties(state, heat, now)
    silent = [
        it
        for it in heat.lanes.values()
        if it.awaited
        if heat.puzzle_of(it) is not None or (it.silent_at or 0) < it.attempts[-1].hand_at
    ]
    if heat.ended_at is not None and silent:
        since = face(heat.played_ms(min(it.silent_at or 0 for it in silent)))
        yield _question(
            f"A phone for {', '.join(state.name_of(it.competitor) for it in silent)} has been "
            f"silent since {since}. It may hold a hand, so ask its proctor.",
            ("No hand is missing", StopWaiting(heat=heat.id)),
        )


def _playoff(state: State, heat: Heat) -> Iterator[Question]:
    if heat.drawn and outdated(state):
        yield _question("Qualifying has changed since the draw. The Play-offs page shows how.")
    if any(it.ended_at is None for it in heat.alongside(state)):
        return
    offered = set[str]()
    for lineup in state.playoff.lineups(state.heats):
        later = state.heats.get(lineup.match.id)
        if not later or later.started_at is not None or later.awaited or lineup.decided:
            continue
        together = later.alongside(state)
        if later.id not in offered and not any(it.awaited for it in together):
            offered |= {it.id for it in together}
            name = name_of_turn(lineup.match) if together[1:] else later.name
            answer = "Go on, and open its puzzles", OpenPuzzles(heat=later.id)
            yield _question(f"{name} has its line-up.", answer)


def _ties(state: State, heat: Heat, now: int) -> Iterator[Question]:
    tied = [row for row in standings(heat, now) if row.tied]
    for place, rows in groupby(tied, key=lambda row: row.place):
        level = [row.competitor for row in rows]
        orders = [(first, *(it for it in level if it != first)) for first in level]
        if len(level) == 3:
            orders = [*permutations(level)]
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
