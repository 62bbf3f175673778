"""What the rounds console shows."""

from aiohttp import web

from display.views.rounds import rounds_view
from hall.server.guard import Route, Visit
from judge.roles import Role


async def _rounds(visit: Visit) -> web.StreamResponse:
    key = visit.request.query.get("round", "")[:200]
    return web.json_response(rounds_view(visit.hall.live.state, visit.actor, key))


ROUTES = (Route("GET", "/api/rounds", {Role.PROCTOR, Role.JUDGE, Role.DIRECTOR}, _rounds),)
