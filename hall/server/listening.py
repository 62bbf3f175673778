"""An HTTP server with the limits, headers and refusals that all our routes share."""

import asyncio
import errno
import logging
import re
import socket
import ssl
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from functools import partial
from urllib.parse import quote

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError
from aiohttp.typedefs import Handler

from hall.server import limits
from hall.server.access.address import own_addresses
from hall.server.refusals import RefusalJson, explain
from hall.server.secure import EitherScheme, keeping_tokens_secret
from hall.server.spectators.public import Public
from judge.refusal import Refusal

EVERY_NETWORK = "0.0.0.0"
LOOPBACK = "127.0.0.1"
FORWARDED_FOR = "X-Forwarded-For"
CAUSE = "X-Cause"
"""Repeats why a websocket was refused, since the relay's client cannot read that answer's body."""

_ACCEPTS_A_TURN = 32
_CHECK_S = 0.5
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

# What aiohttp says of a malformed request or of a websocket's subprotocols may quote a token.
_QUOTING = (HttpProcessingError, web.RequestPayloadError)
_log = logging.getLogger(__name__)
_log.addFilter(lambda it: not (it.exc_info and isinstance(it.exc_info[1], _QUOTING)))
logging.getLogger("aiohttp.websocket").addFilter(lambda it: "protocols" not in str(it.msg))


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
    *,
    behind_relay: bool = False,
) -> AsyncIterator[int]:
    """Gives the port, which the system chooses if it is 0.

    With `tls` it speaks both HTTP and HTTPS, and takes other machines' tokens only by the second.
    """

    async def drop_sockets(app: web.Application) -> None:
        public.drop_all()

    app = web.Application(middlewares=[_refusing])
    if tls:
        app.middlewares.append(keeping_tokens_secret)
    if behind_relay:
        app.middlewares.append(_forwarded)
    else:
        app.on_response_prepare.append(_add_headers)
    app.on_shutdown.append(drop_sockets)
    app.add_routes(routes)
    runner = web.AppRunner(
        app,
        shutdown_timeout=limits.STOP_S,
        keepalive_timeout=limits.IDLE_S,
        max_headers=limits.HEADERS,
        max_line_size=limits.LINE_BYTES,
        max_field_size=limits.LINE_BYTES,
        read_bufsize=1 << 16,
        auto_decompress=False,
        logger=_log,
        access_log=None,
    )
    await runner.setup()
    try:
        async with _accepting(runner, host, port, tls) as chosen:
            yield chosen
    finally:
        await runner.cleanup()


@asynccontextmanager
async def _accepting(
    runner: web.AppRunner, host: str, port: int, tls: ssl.SSLContext | None
) -> AsyncIterator[int]:
    undecided: set[EitherScheme] = set()

    async def start(listener: socket.socket) -> asyncio.Server:
        assert runner.server
        server = await asyncio.get_running_loop().create_server(
            partial(EitherScheme, runner.server, tls, undecided) if tls else runner.server,
            sock=listener,
            backlog=_ACCEPTS_A_TURN,
        )
        listener.listen(limits.BACKLOG)  # asyncio's backlog is also how many it accepts at once.
        return server

    server = await start(listener := _bound(host, port))
    port = listener.getsockname()[1]

    async def reopen() -> None:
        """On Windows, asyncio closes the listener when a client gives up while in the backlog."""
        nonlocal listener, server
        while True:
            await asyncio.sleep(_CHECK_S)
            if listener.fileno() < 0:
                server = await start(listener := _bound(host, port))

    reopening = asyncio.create_task(reopen())
    try:
        yield port
    finally:
        reopening.cancel()
        server.close()
        for connection in list(undecided):
            connection.drop()


def _bound(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host or None, port, 0, socket.SOCK_STREAM, 0, socket.AI_PASSIVE)
        family, *_, address = min(found, key=lambda it: it[0] != socket.AF_INET)
        return socket.create_server(address, family=family, backlog=limits.BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(f"port {port} is in use; choose another with --port") from None
        cause = str(error.strerror or error).partition(" (while")[0]
        raise Refusal(f"cannot listen on {host} port {port}: {cause}") from None


def _limit_sending(request: web.Request) -> None:
    """aiohttp would wait for ever for a client that does not read its answer."""
    if (transport := request.transport) and (task := asyncio.current_task()):
        seconds = limits.STAFF_SEND_S if "Authorization" in request.headers else limits.IDLE_S
        timer = asyncio.get_running_loop().call_later(seconds, transport.abort)
        task.add_done_callback(lambda _: timer.cancel())  # The task ends when the answer is sent.


@web.middleware
async def _refusing(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Exception as error:
        status, cause = explain(error)
        refusal = web.json_response(RefusalJson(error=cause), status=status)
        if "Upgrade" in request.headers:
            refusal.headers[CAUSE] = quote(cause, errors="replace")
        if isinstance(error, web.HTTPMethodNotAllowed):
            refusal.headers["Allow"] = error.headers["Allow"]
        if status == 429:
            refusal.headers["Retry-After"] = "1"
        if status in (408, 413, 429):
            refusal.force_close()
        return refusal
    finally:
        _limit_sending(request)


@web.middleware
async def _forwarded(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Limits by address must count the client's, not the relay's."""
    return await handler(request.clone(remote=request.headers.get(FORWARDED_FOR, LOOPBACK)))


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
