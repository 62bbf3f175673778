"""Routes for the query desk, captains and competitors: the lists, and a booklet with its scans."""

import asyncio
from contextlib import suppress

from aiohttp import web
from pydantic import BaseModel

from display.views.queries import queries_view
from display.views.trace import trace_view
from hall.log import readings
from hall.log.pictures import Pictures
from hall.paper.export.returned import RETURNED, count_returned
from hall.server.consoles.setup import in_a_process
from hall.server.guard import Route, Visit
from hall.server.refusals import Refused
from judge.engine.actors import DIRECTORS, ENTRANTS, JUDGES
from judge.marking.queries import may_see_booklet
from judge.refusal import Refusal
from judge.rounds.round import Round
from judge.verdicts.scan import Scan


class _Address(BaseModel):
    round: str
    entrant: int


def _booklet(visit: Visit) -> tuple[Round, _Address]:
    """Someone else's booklet is refused in the same words as one that does not exist."""
    state, address = visit.hall.live.state, _Address.model_validate(dict(visit.request.query))
    round_ = state.rounds.get(address.round)
    if round_ is None or not may_see_booklet(state, visit.actor, round_, address.entrant):
        raise Refused(404, "there is no such booklet for you to see")
    return round_, address


async def overview(visit: Visit) -> web.StreamResponse:
    return web.json_response(queries_view(visit.hall.live.state, visit.actor))


async def trace(visit: Visit) -> web.StreamResponse:
    (round_, address), live = _booklet(visit), visit.hall.live
    scans = [*round_.booklet(address.entrant).scans.values()]
    found = await asyncio.to_thread(_straightened, live.ledger.pictures, scans)
    return web.json_response(trace_view(live.state, visit.actor, round_, address.entrant, found))


def _straightened(pictures: Pictures, scans: list[Scan]) -> set[int]:
    found = set()
    for scan in scans:
        with suppress(Refusal):  # The page as it was scanned is still shown.
            if scan.verdicts and any(
                it.straightened for it in readings.load(pictures, scan).findings
            ):
                found.add(scan.number)
    return found


async def export(visit: Visit) -> web.StreamResponse:
    """The files stay in the event's folder: a championship's are too large for one download."""
    live = visit.hall.live
    async with live.preparing:
        count = await in_a_process("the export", count_returned, live.ledger.folder)
    return web.json_response(
        {"files": count, "folder": str(live.ledger.folder.absolute() / RETURNED)}
    )


ROUTES = (
    Route("GET", "/api/queries", JUDGES | ENTRANTS, overview),
    Route("GET", "/api/trace", JUDGES | ENTRANTS, trace),
    Route("POST", "/api/returned", DIRECTORS, export),
)
