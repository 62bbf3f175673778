"""An HTTP server with the headers and the refusals that all our routes share."""

import re
import ssl
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import cast

from aiohttp import web
from aiohttp.typedefs import Handler

from hall.server import limits
from hall.server.access.address import own_addresses
from hall.server.network.connection import Connection
from hall.server.network.door import admitting
from hall.server.network.lobby import Lobby
from hall.server.refusals import explain
from hall.server.spectators.public import Public

EVERY_NETWORK = "0.0.0.0"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'"
)
_HEADERS = {
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_HOST = re.compile(r"[A-Za-z0-9.-]{1,253}(:[0-9]{1,5})?")


def url_of(host: str, port: int, secure: bool = False) -> str:
    """Looked up each time, since a laptop may join the hall's network after it starts."""
    address = own_addresses()[0] if host == EVERY_NETWORK else host
    return f"http{'s' * secure}://{f'[{address}]' if ':' in address else address}:{port}"


@asynccontextmanager
async def listening(
    routes: Iterable[web.RouteDef],
    public: Public,
    host: str,
    port: int,
    tls: ssl.SSLContext | None = None,
) -> AsyncIterator[int]:
    """Gives the port, which the system chooses if it is 0."""

    async def drop_sockets(app: web.Application) -> None:
        for drop in list(public.drops):
            drop()

    app = web.Application(middlewares=[_refusing])
    app.on_response_prepare.append(_add_headers)
    app.on_shutdown.append(drop_sockets)
    app.add_routes(routes)
    runner, lobby = web.AppRunner(app, shutdown_timeout=limits.STOP_S), Lobby()
    await runner.setup()
    assert runner.server
    try:
        async with admitting(runner.server, lobby, host, port, tls) as chosen:
            yield chosen
    finally:
        await runner.cleanup()
        lobby.clear()


@web.middleware
async def _refusing(request: web.Request, handler: Handler) -> web.StreamResponse:
    connection = cast(Connection, request.protocol)
    connection.attend()
    try:
        return await handler(request)
    except Exception as error:
        status, cause = explain(error)
        refusal = web.json_response({"error": cause}, status=status)
        if isinstance(error, web.HTTPMethodNotAllowed):
            refusal.headers["Allow"] = error.headers["Allow"]
        if status == 429:
            refusal.headers["Retry-After"] = "1"
        if status in (408, 413, 429):
            refusal.force_close()
        return refusal
    finally:
        connection.wait()


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    if response.status == 101:
        return
    policy = _POLICY
    # Older iPhones do not count a websocket as 'self'.
    if _HOST.fullmatch(host := request.headers.get("Host", "")):
        policy += f" ws{'s' * request.secure}://{host}"
    response.headers["Content-Security-Policy"] = policy
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
