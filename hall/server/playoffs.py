"""The director's routes for the play-off: its draw, and the preview of a ruling on a heat."""

from aiohttp import web

from display.views.playoffs import playoff_view
from display.views.rulings import consequences
from hall.server.guard import Visit
from hall.server.refusals import Refused
from judge.championship.catalogue import parse_command
from judge.championship.heat_preview import preview_ruling
from judge.refusal import Refusal


async def overview(visit: Visit) -> web.StreamResponse:
    return web.json_response(playoff_view(visit.hall.live.state, visit.hall.live.now()))


async def preview(visit: Visit) -> web.StreamResponse:
    data = await visit.json()
    try:
        ruling = parse_command(data)
    except Refusal as refusal:
        raise Refused(400, str(refusal)) from None
    state, now = visit.hall.live.state, visit.hall.live.now()
    trial = preview_ruling(state, ruling, visit.actor, now)
    return web.json_response({"changes": list(consequences(state, trial, now))})
