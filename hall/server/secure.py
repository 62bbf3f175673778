"""HTTP and HTTPS on one port, and what must not cross the hall's network in clear.

A link then needs only its scheme changed, and spectators meet no warning on any port.
"""

import asyncio
import ssl
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from aiohttp import web
from aiohttp.typedefs import Handler

from hall.server import limits, pages
from hall.server.refusals import Refused

_HANDSHAKE = b"\x16"
"""What TLS begins with, and no HTTP method."""
_IN_CLEAR = (
    "this server takes links from other machines only over HTTPS. Ask the director for a new link, "
    "since others may have seen this one. On a network of the staff's own, serve with --plain-http"
)


class EitherScheme(asyncio.Protocol):
    """A new connection, until its first byte says whether it speaks TLS."""

    def __init__(
        self,
        http: Callable[[], asyncio.Protocol],
        tls: ssl.SSLContext,
        waiting: set["EitherScheme"],
    ) -> None:
        self._http, self._tls, self._waiting = http, tls, waiting
        self._securing: asyncio.Task[None] | None = None
        self._early = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._idle = asyncio.get_running_loop().call_later(limits.HANDSHAKE_S, self.drop)
        self._waiting.add(self)

    def connection_lost(self, error: Exception | None) -> None:
        self._idle.cancel()
        self._waiting.discard(self)

    def drop(self) -> None:
        self._transport.abort()

    def data_received(self, data: bytes) -> None:
        if self._securing:  # A request can come with the handshake's end.
            self._early += data
        elif data.startswith(_HANDSHAKE):
            self._transport.pause_reading()
            self._securing = asyncio.create_task(self._secure(data))
        else:
            self._hand_over(self._transport, data)

    async def _secure(self, hello: bytes) -> None:
        loop = asyncio.get_running_loop()
        # This runs once `start_tls` has put its layer in place, and before that reads any more.
        loop.call_soon(self._replay, hello)
        with suppress(OSError, RuntimeError):  # A browser hangs up on a certificate that it doubts.
            secured = await loop.start_tls(
                self._transport,
                self,
                self._tls,
                server_side=True,
                ssl_handshake_timeout=limits.HANDSHAKE_S,
            )
            if secured and self in self._waiting:
                self._hand_over(secured, self._early)
        self.connection_lost(None)

    def _replay(self, data: bytes) -> None:
        layer = self._transport.get_protocol()
        while data and isinstance(layer, asyncio.BufferedProtocol):
            room = memoryview(layer.get_buffer(len(data)))
            part, data = data[: len(room)], data[len(room) :]
            room[: len(part)] = part
            layer.buffer_updated(len(part))

    def _hand_over(self, transport: asyncio.Transport, data: bytes) -> None:
        self.connection_lost(None)
        transport.set_protocol(http := self._http())
        http.connection_made(transport)
        if data:
            http.data_received(data)


@web.middleware
async def keeping_tokens_secret(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A page that would send a token is never served in clear. Browsers keep the link's `#`."""
    if not _overheard(request):
        return await handler(request)
    if "Authorization" in request.headers or "," in request.headers.get(
        "Sec-WebSocket-Protocol", ""
    ):
        raise Refused(403, _IN_CLEAR)
    if pages.takes_token(request):
        return web.Response(
            status=307, headers={"Location": f"https://{request.host}{request.rel_url}"}
        )
    return await handler(request)


def _overheard(request: web.Request) -> bool:
    own_address = request.get_extra_info("sockname", ("",))[0]
    return not request.secure and request.remote not in ("127.0.0.1", "::1", own_address)
