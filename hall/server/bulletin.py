"""What stage screens, the overlay and spectators' phones fetch."""

import gzip
from functools import lru_cache

from aiohttp import web

from hall.server.gallery import Look

_packed = lru_cache(1)(gzip.compress)


async def bulletin(look: Look) -> web.StreamResponse:
    look.gallery.check_ready()
    latest, asked = look.gallery.bulletin(), look.request.headers
    body = latest.body
    headers = {"ETag": f'W/"{latest.edition}"', "Vary": "Accept-Encoding"}
    headers["Cache-Control"] = "no-cache"
    if asked.get("If-None-Match") == headers["ETag"]:
        return web.Response(status=304, headers=headers)
    if "gzip" in asked.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = _packed(body), "gzip"
    return web.Response(body=body, content_type="application/json", headers=headers)
