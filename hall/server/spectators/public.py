"""The routes that a gallery alone can answer."""

import ssl
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager

from aiohttp import web
from aiohttp.typedefs import Handler

from hall.server import following, pages
from hall.server.guard import ANYONE, Route
from hall.server.network.listening import listening
from hall.server.spectators.gallery import Gallery, Look

_Handle = Callable[[Look], Awaitable[web.StreamResponse]]


async def _health(look: Look) -> web.StreamResponse:
    look.gallery.check_ready()
    return web.json_response({"ok": True})


async def _bulletin(look: Look) -> web.StreamResponse:
    gallery, request = look.gallery, look.request
    gallery.check_ready()
    since = request.query.get("since", "")
    return gallery.editions.since(since, gallery.bulletin()).answer(request)


RELAYED: dict[str, _Handle] = {
    **dict.fromkeys(pages.FOR_SPECTATORS, pages.page),
    "/pages/{name:.+}": pages.part,
    "/healthz": _health,
    "/feed": following.watch,
    "/api/bulletin": _bulletin,
}
ROUTES = tuple(Route("GET", path, ANYONE, handle) for path, handle in RELAYED.items())


def serve_gallery(
    gallery: Gallery, host: str, port: int, tls: ssl.SSLContext | None = None
) -> AbstractAsyncContextManager[int]:
    def looking(handle: _Handle) -> Handler:
        async def look(request: web.Request) -> web.StreamResponse:
            return await handle(Look(gallery, request))

        return look

    routes = {"/": _to_results, **RELAYED}
    return listening(
        (web.get(path, looking(it), allow_head=False) for path, it in routes.items()),
        gallery,
        host,
        port,
        tls,
    )


async def _to_results(look: Look) -> web.StreamResponse:
    return web.Response(status=302, headers={"Location": "/results"})
