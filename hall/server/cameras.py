"""Desk cameras: frames in, straightened sheets out."""

from aiohttp import web

from hall.server.guard import Route, Visit
from judge.championship.permissions import MAY
from judge.championship.scans import SubmitScan


async def offered(visit: Visit) -> web.StreamResponse:
    return web.json_response({"frame": None, "picture": None, "advice": ""})


ROUTES = (Route("GET", "/api/offers/{attempt:[0-9]{1,9}}", MAY[SubmitScan], offered),)
