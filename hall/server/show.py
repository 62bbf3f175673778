"""What stage screens, the overlay and spectators' phones fetch."""

import gzip
from functools import lru_cache

from aiohttp import web

from display.views.bulletin import latest_bulletin
from hall.server import pages
from hall.server.guard import ANYONE, Route, Visit

_packed = lru_cache(1)(gzip.compress)


async def bulletin(visit: Visit) -> web.StreamResponse:
    latest, asked = latest_bulletin(visit.hall.live.state), visit.request.headers
    body = latest.body
    headers = {"ETag": f'W/"{latest.edition}"', "Vary": "Accept-Encoding"}
    headers["Cache-Control"] = "no-cache"
    if asked.get("If-None-Match") == headers["ETag"]:
        return web.Response(status=304, headers=headers)
    if "gzip" in asked.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = _packed(body), "gzip"
    return web.Response(body=body, content_type="application/json", headers=headers)


ROUTES = (
    Route("GET", "/overlay", ANYONE, pages.page),
    Route("GET", "/results", ANYONE, pages.page),
    Route("GET", "/api/bulletin", ANYONE, bulletin),
)
