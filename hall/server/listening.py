"""An HTTP server with the headers and the refusals that all our routes share."""

import errno
import logging
import ssl
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError
from aiohttp.typedefs import Handler

from hall.access.address import own_addresses
from hall.server import limits
from hall.server.gallery import Gallery
from hall.server.refusals import explain
from judge.refusal import Refusal

EVERY_NETWORK = "0.0.0.0"

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}

# aiohttp would log a malformed request with its header, which may hold a token.
_http_log = logging.getLogger("hall.http")
_http_log.addFilter(
    lambda it: not (it.exc_info and isinstance(it.exc_info[1], HttpProcessingError))
)


def url_of(host: str, port: int, secure: bool = False) -> str:
    """Looked up each time, since a laptop may join the hall's network after it starts."""
    address = own_addresses()[0] if host == EVERY_NETWORK else host
    return f"http{'s' * secure}://{f'[{address}]' if ':' in address else address}:{port}"


@asynccontextmanager
async def listening(
    routes: Iterable[web.RouteDef],
    gallery: Gallery,
    host: str,
    port: int,
    tls: ssl.SSLContext | None = None,
) -> AsyncIterator[int]:
    """Gives the port, which the system chooses if it is 0."""

    async def drop_sockets(app: web.Application) -> None:
        for drop in list(gallery.sockets):
            drop()

    app = web.Application(middlewares=[_refusing])
    app.on_response_prepare.append(_add_headers)
    app.on_shutdown.append(drop_sockets)
    app.add_routes(routes)
    runner = web.AppRunner(
        app,
        access_log=None,
        logger=_http_log,
        shutdown_timeout=limits.STOP_S,
        auto_decompress=False,
    )
    await runner.setup()
    try:
        await _listen(runner, host, port, tls)
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, host: str, port: int, tls: ssl.SSLContext | None) -> None:
    try:
        await web.TCPSite(runner, host, port, backlog=1024, ssl_context=tls).start()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(f"port {port} is in use; choose another with --port") from None
        raise Refusal(f"cannot listen on {host} port {port}: {error.strerror or error}") from None


@web.middleware
async def _refusing(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Exception as error:
        status, cause = explain(error)
        return web.json_response({"error": cause}, status=status)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
