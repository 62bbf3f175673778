"""The routes that a gallery alone can answer."""

import ssl
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager

from aiohttp import web
from aiohttp.typedefs import Handler

from hall.server import pages, sockets
from hall.server.network.listening import listening
from hall.server.spectators.bulletin import bulletin
from hall.server.spectators.gallery import Gallery, Look

_Handle = Callable[[Look], Awaitable[web.StreamResponse]]

PUBLIC_ROUTES: dict[str, _Handle] = {
    **dict.fromkeys(("/screen", "/overlay", "/results"), pages.page),
    "/pages/{name:.+}": pages.part,
    "/healthz": pages.health,
    "/feed": sockets.watch,
    "/api/bulletin": bulletin,
}


def serve_gallery(
    gallery: Gallery, host: str, port: int, tls: ssl.SSLContext | None = None
) -> AbstractAsyncContextManager[int]:
    def looking(handle: _Handle) -> Handler:
        async def look(request: web.Request) -> web.StreamResponse:
            return await handle(Look(gallery, request))

        return look

    routes = {"/": _to_results, **PUBLIC_ROUTES}
    return listening(
        (web.get(path, looking(it), allow_head=False) for path, it in routes.items()),
        gallery,
        host,
        port,
        tls,
    )


async def _to_results(look: Look) -> web.StreamResponse:
    return web.Response(status=302, headers={"Location": "/results"})
