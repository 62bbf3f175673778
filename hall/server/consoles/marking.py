"""The marking desk: judges fetch a round's queue and its scans."""

import asyncio
from dataclasses import replace
from itertools import islice

from aiohttp import web
from typing_extensions import TypedDict

from display.views import marking as views
from display.views.answer import SecondAnswer, answer_view
from display.views.evidence import may_see_round, scan_path
from display.views.overlay import with_faults
from hall.log import readings
from hall.server.consoles.drawings import drawn
from hall.server.consoles.evidence import described
from hall.server.guard import NUMBER, Route, Visit
from hall.server.refusals import Refused
from judge.engine.actors import DIRECTORS, JUDGES
from judge.marking.keys import may_add_answers
from judge.marking.remarking import is_stale
from judge.marking.rereading import read_scan
from judge.marking.settling import scans_of
from judge.rounds.booklet import Booklet
from judge.rounds.round import Round, Survey
from judge.state import State
from judge.verdicts.findings import answer_of, read_back, written_out
from judge.verdicts.triage import Look

_MOST_LISTED = 8
_ADVISING = 3
_SEALED = "that is sealed until its round has ended"


class Stack(TypedDict):
    name: str
    pages: int
    read: int
    done: bool
    summary: str
    troubles: list[str]


class MarkingDesk(views.MarkingJson):
    stacks: list[Stack]
    advice: list[str]


def _round(visit: Visit) -> Round | None:
    key, rounds = visit.request.query.get("round"), visit.hall.live.state.rounds
    if key and key not in rounds:
        raise Refused(404, "there is no such round")
    return rounds[key] if key else None


def _check_desk(visit: Visit, entrant: int) -> None:
    if not visit.actor.covers(visit.hall.live.state.desk_of(entrant)):
        raise Refused(403, "that booklet is not from one of your desks")


def _own_desks(visit: Visit) -> State:
    """The event without the people at other judges' desks."""
    state, actor = visit.hall.live.state, visit.actor
    if not actor.desks:
        return state
    own = {n for n in (*state.competitors, *state.teams) if actor.covers(state.desk_of(n))}
    return replace(
        state,
        competitors={n: it for n, it in state.competitors.items() if n in own},
        teams={n: it for n, it in state.teams.items() if n in own},
        rounds={
            key: replace(round_, booklets={n: it for n, it in round_.booklets.items() if n in own})
            for key, round_ in state.rounds.items()
        },
    )


async def desk(visit: Visit) -> web.StreamResponse:
    newest = visit.hall.inbox.deliveries
    listed = [*islice((it for it in newest if not it.done), _MOST_LISTED)]
    listed += islice((it for it in reversed(newest) if it.tally.troubles and it.done), _MOST_LISTED)
    listed += islice((it for it in reversed(newest) if it.done and not it.tally.troubles), 3)
    stacks: list[Stack] = [
        {
            "name": it.path.name,
            "pages": it.pages,
            "read": it.tally.pages,
            "done": it.done,
            "summary": str(it.tally),
            "troubles": it.tally.troubles,
        }
        for it in listed
    ]
    # Advice lasts until a few stacks have come without it.
    advice = {
        words: None for it in islice(reversed(newest), _ADVISING) for words in it.tally.advice
    }
    state, chosen = _own_desks(visit), _round(visit)
    view = views.desk(state, visit.actor, chosen and state.rounds[chosen.plan.id])
    return web.json_response(MarkingDesk(**view, stacks=stacks, advice=list(advice)))


async def answer(visit: Visit) -> web.StreamResponse:
    round_, entrant, item = _round(visit), visit.asked("entrant"), visit.asked("item")
    if not round_ or not 1 <= item <= len(round_.plan.items):
        raise Refused(404, "there is no such answer")
    if not may_see_round(visit.actor, round_):
        raise Refused(403, _SEALED)
    _check_desk(visit, entrant)
    booklet, part = round_.booklet(entrant), round_.plan.items[item - 1].part
    scans = [await described(visit, it, part) for it in scans_of(round_.plan, booklet, item)]
    second, state = await _second_answer(visit, round_, booklet, item), visit.hall.live.state
    return web.json_response(answer_view(state, round_, booklet, item, scans, second))


async def _second_answer(
    visit: Visit, round_: Round, booklet: Booklet, item: int
) -> SecondAnswer | None:
    live, scan = visit.hall.live, read_scan(round_, booklet, item)
    if not scan or round_.finalised or not may_add_answers(visit.actor, round_):
        return None
    if not live.state.puzzles[scan.puzzle].has_key or is_stale(live.state, scan):
        return None
    if scan.triage_of(0).look is Look.FAR:  # It is unfinished.
        return None
    stored = await asyncio.to_thread(readings.load, live.ledger.pictures, scan)
    finding = next((it for it in stored.findings if it.faults and it.straightened), None)
    if not (finding and any((read := answer_of(finding)).values())):
        return None
    return {
        "answer": written_out(read),
        "digest": scan.key,
        "reading": scan_path(scan.number, "reading.svg"),
        "scan": scan_path(scan.number, "straightened"),
    }


async def shared_answer(visit: Visit) -> web.StreamResponse:
    number, name = visit.number("puzzle"), visit.request.query.get("id")
    round_ = visit.hall.live.state.round_of(number)
    found = round_.surveys.get(number, Survey()).found if round_ else ()
    if not (shared := next((it for it in found if it.id == name), None)):
        raise Refused(404, "no such answer is shared by many sheets")
    return await drawn(with_faults, visit.hall.keys.puzzle(number), read_back(shared.answer))


async def booklet(visit: Visit) -> web.StreamResponse:
    round_, entrant, state = _round(visit), visit.asked("entrant"), visit.hall.live.state
    if not round_ or entrant not in state.entrants(round_):
        raise Refused(404, "there is no such booklet")
    _check_desk(visit, entrant)
    return web.json_response(views.kept(state, visit.actor, round_, entrant))


ROUTES = (
    Route("GET", "/api/marking", JUDGES, desk),
    Route("GET", "/api/marking/answer", JUDGES, answer),
    Route("GET", "/api/marking/booklet", JUDGES, booklet),
    Route("GET", f"/api/puzzles/{{puzzle:{NUMBER}}}/shared.svg", DIRECTORS, shared_answer),
)
