"""What stage screens, the overlay and spectators' phones fetch."""

from aiohttp import web

from hall.server.spectators.gallery import Look


async def bulletin(look: Look) -> web.StreamResponse:
    gallery, request = look.gallery, look.request
    gallery.check_ready()
    since = request.query.get("since", "")
    return gallery.editions.since(since, gallery.bulletin()).answer(request)
