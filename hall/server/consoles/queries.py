"""Routes for the query desk and for captains: the lists, and one booklet with its scans."""

import asyncio

from aiohttp import web
from pydantic import BaseModel

from display.views.queries import queries_view
from display.views.trace import as_read, shown_papers, trace_view
from hall.server.consoles.drawings import drawn
from hall.server.guard import JUDGES, Route, Visit
from hall.server.refusals import Refused
from hall.stacks import readings
from judge.championship.marking.corrections import check_item
from judge.championship.marking.queries import may_see_booklet
from judge.findings import answer_of
from judge.roles import Role
from judge.rounds.evidence import Paper
from judge.rounds.round import Round
from judge.rounds.settling import papers_of


class _Address(BaseModel):
    round: str
    entrant: int
    item: int = 0
    paper: int = 0


def _booklet(visit: Visit) -> tuple[Round, _Address]:
    """Another team's booklet is refused in the same words as one that does not exist."""
    state, address = visit.hall.live.state, _Address.model_validate(dict(visit.request.query))
    round_ = state.rounds.get(address.round)
    if round_ is None or not may_see_booklet(state, visit.actor, round_, address.entrant):
        raise Refused(404, "there is no such booklet for you to see")
    return round_, address


def _paper(visit: Visit, round_: Round, address: _Address) -> Paper:
    check_item(round_, address.item)
    script = round_.scripts.get(address.entrant)
    papers = papers_of(round_.plan, script, address.item) if script else []
    for paper in shown_papers(visit.actor, papers):
        if paper.number == address.paper:
            return paper
    raise Refused(404, "that booklet has no such scan")


async def overview(visit: Visit) -> web.StreamResponse:
    return web.json_response(queries_view(visit.hall.live.state, visit.actor))


async def trace(visit: Visit) -> web.StreamResponse:
    round_, address = _booklet(visit)
    view = trace_view(visit.hall.live.state, visit.actor, round_, address.entrant)
    return web.json_response(view)


async def scan(visit: Visit) -> web.StreamResponse:
    paper = _paper(visit, *_booklet(visit))
    picture = await asyncio.to_thread(visit.hall.live.ledger.pictures.get, paper.picture)
    return web.Response(body=picture, content_type="image/jpeg")


async def reading(visit: Visit) -> web.StreamResponse:
    round_, address = _booklet(visit)
    paper = _paper(visit, round_, address)
    part = round_.plan.items[address.item - 1].part
    if part >= len(paper.verdicts):
        raise Refused(404, "that scan has not been read")
    stored = await asyncio.to_thread(readings.load, visit.hall.live.ledger.pictures, paper)
    puzzle = visit.hall.service.puzzle(paper.puzzle).parts()[part]
    return await drawn(as_read, puzzle, answer_of(stored.findings[part]))


_WITH_CAPTAINS = JUDGES | {Role.CAPTAIN}

ROUTES = (
    Route("GET", "/api/queries", _WITH_CAPTAINS, overview),
    Route("GET", "/api/trace", _WITH_CAPTAINS, trace),
    Route("GET", "/api/trace/scan", _WITH_CAPTAINS, scan),
    Route("GET", "/api/trace/reading.svg", JUDGES, reading),
)
