"""The routes that need only the public's side of a server."""

import ssl
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager

from aiohttp import web
from aiohttp.typedefs import Handler

from hall.server import following, pages, polling
from hall.server.listening import listening
from hall.server.spectators.public import Public, PublicRequest

Handle = Callable[[PublicRequest], Awaitable[web.StreamResponse]]


async def _health(visit: PublicRequest) -> web.StreamResponse:
    visit.public.check_ready()
    return web.json_response({"ok": True})


async def _bulletin(visit: PublicRequest) -> web.StreamResponse:
    public, request = visit.public, visit.request
    public.check_ready()
    since = request.query.get("since", "")
    return public.editions.since(since, public.bulletin()).answer(request)


async def _to_results(visit: PublicRequest) -> web.StreamResponse:
    return web.Response(status=302, headers={"Location": "/results"})


RELAYED: dict[str, Handle] = {
    **dict.fromkeys(pages.FOR_SPECTATORS, pages.page),
    "/pages/{name:.+}": pages.part,
    "/healthz": _health,
    "/feed": following.public_feed,
    "/feed/poll": polling.public_poll,
    "/api/bulletin": _bulletin,
}
PUBLIC_ROUTES = dict.fromkeys(pages.PATHS, pages.page) | RELAYED
"""With the staff's pages too, which are of no use where no token is taken."""


def public_routes(public: Public, handles: Mapping[str, Handle]) -> list[web.RouteDef]:
    def handler(handle: Handle) -> Handler:
        async def answer(request: web.Request) -> web.StreamResponse:
            return await handle(PublicRequest(public, request))

        return answer

    return [web.get(path, handler(it), allow_head=False) for path, it in handles.items()]


def serve_public(
    public: Public, host: str, port: int, tls: ssl.SSLContext | None = None
) -> AbstractAsyncContextManager[int]:
    return listening(public_routes(public, {"/": _to_results, **RELAYED}), public, host, port, tls)
