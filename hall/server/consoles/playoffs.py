"""The director's routes for the play-off: its draw, and the preview of a ruling on a heat."""

from aiohttp import web

from display.views.playoffs import playoff_view
from display.views.rulings import consequences
from hall.server.consoles.commands import read_command
from hall.server.guard import DIRECTOR, Route, Visit
from judge.championship.playoff.heat_preview import preview_ruling


async def overview(visit: Visit) -> web.StreamResponse:
    await visit.between_verdicts()
    return web.json_response(playoff_view(visit.hall.live.state, visit.hall.live.now()))


async def preview(visit: Visit) -> web.StreamResponse:
    ruling = await read_command(visit)
    state, now = visit.hall.live.state, visit.hall.live.now()
    trial = preview_ruling(state, ruling, visit.actor, now)
    return web.json_response({"changes": list(consequences(state, trial, now))})


ROUTES = (
    Route("GET", "/api/playoffs", DIRECTOR, overview),
    Route("POST", "/api/playoffs/preview", DIRECTOR, preview),
)
