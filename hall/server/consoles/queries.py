"""Routes for the query desk and for captains: the lists, and one booklet with its scans."""

from aiohttp import web
from pydantic import BaseModel

from display.views.queries import queries_view
from display.views.trace import trace_view
from hall.server.guard import Route, Visit
from hall.server.refusals import Refused
from judge.engine.actors import JUDGES, Role
from judge.marking.queries import may_see_booklet
from judge.rounds.round import Round


class _Address(BaseModel):
    round: str
    entrant: int


def _booklet(visit: Visit) -> tuple[Round, _Address]:
    """Another team's booklet is refused in the same words as one that does not exist."""
    state, address = visit.hall.live.state, _Address.model_validate(dict(visit.request.query))
    round_ = state.rounds.get(address.round)
    if round_ is None or not may_see_booklet(state, visit.actor, round_, address.entrant):
        raise Refused(404, "there is no such booklet for you to see")
    return round_, address


async def overview(visit: Visit) -> web.StreamResponse:
    return web.json_response(queries_view(visit.hall.live.state, visit.actor))


async def trace(visit: Visit) -> web.StreamResponse:
    round_, address = _booklet(visit)
    view = trace_view(visit.hall.live.state, visit.actor, round_, address.entrant)
    return web.json_response(view)


_WITH_CAPTAINS = JUDGES | {Role.CAPTAIN}

ROUTES = (
    Route("GET", "/api/queries", _WITH_CAPTAINS, overview),
    Route("GET", "/api/trace", _WITH_CAPTAINS, trace),
)
