"""The marking desk: judges fetch a round's queue and its scans."""

import asyncio
from dataclasses import replace
from itertools import islice

from aiohttp import web

from display.feed import View
from display.views import marking as views
from display.views.overlay import overlay as draw_overlay
from hall.server.consoles.drawings import drawn, drawn_solved
from hall.server.guard import JUDGES, NUMBER, Route, Visit
from hall.server.refusals import Refused
from hall.stacks import readings
from judge.championship.marking.papers import round_of
from judge.championship.permissions import covers_entrant
from judge.championship.state import State
from judge.rounds.evidence import Paper
from judge.rounds.round import Round
from judge.rounds.script import Script
from judge.rounds.settling import papers_of

_MOST_LISTED = 8
_SEALED = "that is sealed until its round has ended"


def _asked(visit: Visit, name: str) -> int:
    text = visit.request.query.get(name, "0")
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Refused(400, f"{name} must be a whole number")
    return int(text)


def _round(visit: Visit) -> Round | None:
    key, rounds = visit.request.query.get("round"), visit.hall.live.state.rounds
    if key and key not in rounds:
        raise Refused(404, "there is no such round")
    return rounds[key] if key else None


def _paper(visit: Visit) -> Paper:
    state = visit.hall.live.state
    if not (paper := state.papers.get(visit.number("paper"))):
        raise Refused(404, "there is no such scan")
    if not views.may_see_paper(state, visit.actor, paper):
        raise Refused(403, _SEALED)
    if paper.entrant:
        _check_desk(visit, paper.entrant)
    return paper


def _check_desk(visit: Visit, entrant: int) -> None:
    if not covers_entrant(visit.hall.live.state, visit.actor, entrant):
        raise Refused(403, "that booklet is not from one of your desks")


def _own_desks(visit: Visit) -> State:
    """The event without the people at other judges' desks."""
    state, actor = visit.hall.live.state, visit.actor
    if not actor.desks:
        return state
    own = {n for n in (*state.competitors, *state.teams) if covers_entrant(state, actor, n)}
    return replace(
        state,
        competitors={n: it for n, it in state.competitors.items() if n in own},
        teams={n: it for n, it in state.teams.items() if n in own},
        rounds={
            key: replace(round_, scripts={n: it for n, it in round_.scripts.items() if n in own})
            for key, round_ in state.rounds.items()
        },
    )


async def _stored(visit: Visit, paper: Paper) -> readings.Stored:
    return await asyncio.to_thread(readings.load, visit.hall.live.ledger.pictures, paper)


async def _scan(visit: Visit, paper: Paper, part: int) -> View:
    stored = await _stored(visit, paper)
    read = part < min(len(paper.verdicts), len(stored.findings))
    finding, distance = (stored.findings[part], stored.distances[part]) if read else (None, None)
    return views.scan(paper, part, stored.source, stored.reason, finding, distance)


async def _jpeg(visit: Visit, digest: str | None) -> web.StreamResponse:
    if digest is None:
        raise Refused(404, "that scan has not been read")
    picture = await asyncio.to_thread(visit.hall.live.ledger.pictures.get, digest)
    return web.Response(body=picture, content_type="image/jpeg")


async def desk(visit: Visit) -> web.StreamResponse:
    newest = visit.hall.inbox.deliveries
    listed = [*islice((it for it in newest if not it.done), _MOST_LISTED)]
    listed += islice((it for it in reversed(newest) if it.tally.troubles and it.done), _MOST_LISTED)
    listed += islice((it for it in reversed(newest) if it.done and not it.tally.troubles), 3)
    stacks = [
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
    state, chosen = _own_desks(visit), _round(visit)
    view = views.desk(state, visit.actor, chosen and state.rounds[chosen.plan.id])
    return web.json_response({**view, "stacks": stacks})


async def answer(visit: Visit) -> web.StreamResponse:
    round_, entrant, item = _round(visit), _asked(visit, "entrant"), _asked(visit, "item")
    if not round_ or not 1 <= item <= len(round_.plan.items):
        raise Refused(404, "there is no such answer")
    if not views.may_see_round(visit.actor, round_):
        raise Refused(403, _SEALED)
    _check_desk(visit, entrant)
    script, part = round_.scripts.get(entrant) or Script(entrant), round_.plan.items[item - 1].part
    scans = [await _scan(visit, it, part) for it in papers_of(round_.plan, script, item)]
    return web.json_response(views.answer(round_, script, item, scans))


async def scan(visit: Visit) -> web.StreamResponse:
    return web.json_response(await _scan(visit, _paper(visit), 0))


async def page(visit: Visit) -> web.StreamResponse:
    return await _jpeg(visit, _paper(visit).picture)


async def straightened(visit: Visit) -> web.StreamResponse:
    return await _jpeg(visit, (await _stored(visit, _paper(visit))).straightened)


async def overlay(visit: Visit) -> web.StreamResponse:
    paper, part = _paper(visit), _asked(visit, "part")
    findings = (await _stored(visit, paper)).findings
    if part >= min(len(paper.verdicts), len(findings)):
        raise Refused(404, "that scan has not been read")
    puzzle = visit.hall.service.puzzle(paper.puzzle)
    return await drawn(draw_overlay, puzzle, findings[part])


async def solution(visit: Visit) -> web.StreamResponse:
    number = visit.number("puzzle")
    if not (round_ := round_of(visit.hall.live.state, number)):
        raise Refused(404, "there is no such puzzle")
    if not views.may_see_round(visit.actor, round_):
        raise Refused(403, _SEALED)
    return await drawn_solved(visit, number)


_PAPER = f"/api/papers/{{paper:{NUMBER}}}"

ROUTES = (
    Route("GET", "/api/marking", JUDGES, desk),
    Route("GET", "/api/marking/answer", JUDGES, answer),
    Route("GET", f"/api/marking/puzzles/{{puzzle:{NUMBER}}}/solution.svg", JUDGES, solution),
    Route("GET", _PAPER, JUDGES, scan),
    Route("GET", f"{_PAPER}/page", JUDGES, page),
    Route("GET", f"{_PAPER}/straightened", JUDGES, straightened),
    Route("GET", f"{_PAPER}/overlay.svg", JUDGES, overlay),
)
