"""One connection, with the limits that aiohttp lacks.

aiohttp limits each header but not their sum, which may reach a megabyte, and it answers a malformed
request by quoting it, in the log too. Counting needs three of its protected attributes.
"""

import asyncio
import json
import logging
import socket
import ssl
from contextlib import suppress
from http import HTTPStatus

from aiohttp import StreamReader, web
from aiohttp.http_exceptions import HttpProcessingError, LineTooLong
from aiohttp.streams import EMPTY_PAYLOAD

from hall.server import limits
from hall.server.network import running
from hall.server.network.lobby import Lobby

_HEAD_LIMITS = (
    f"a request may have {limits.HEADERS} headers, of {limits.LINE_BYTES:,} bytes each "
    f"and {limits.HEAD_BYTES:,} in all"
)

# What aiohttp says of a bad body or of a websocket's subprotocols may quote a token.
_QUOTING = (HttpProcessingError, web.RequestPayloadError)
_log = logging.getLogger(__name__)
_log.addFilter(lambda it: not (it.exc_info and isinstance(it.exc_info[1], _QUOTING)))
logging.getLogger("aiohttp.websocket").addFilter(lambda it: "protocols" not in str(it.msg))


class Connection(web.RequestHandler):
    __slots__ = (
        "_address",
        "_body",
        "_grant",
        "_head_bytes",
        "_lobby",
        "_opening",
        "_socket",
        "_tls",
        "_wire",
    )

    def __init__(
        self,
        server: web.Server,
        lobby: Lobby,
        accepted: socket.socket,
        address: str,
        tls: ssl.SSLContext | None,
    ) -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            logger=_log,
            access_log=None,  # type: ignore[arg-type]
            auto_decompress=False,
            max_headers=limits.HEADERS,
            max_line_size=limits.LINE_BYTES,
            max_field_size=limits.LINE_BYTES,
            read_bufsize=1 << 16,
        )
        self._lobby = lobby
        self._grant = self._head_bytes = 0
        self._body: StreamReader = EMPTY_PAYLOAD
        self._socket, self._address, self._tls = accepted, address, tls
        self._opening: asyncio.Task[None] | None = None
        # aiohttp forgets its transport on closing it, which waits for a reader for ever.
        self._wire: asyncio.Transport | None = None
        lobby.arrive(self)

    def open(self) -> bool:
        """False if it was dropped while it stood in line."""
        if self._socket.fileno() >= 0:
            self._opening = self._loop.create_task(self._open())
        return self._opening is not None

    async def _open(self) -> None:
        try:
            await self._loop.connect_accepted_socket(lambda: self, self._socket, ssl=self._tls)
        except OSError:  # Such as a phone that does not trust the certificate.
            self._lobby.leave(self)
        finally:
            self._opening = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._wire = self.transport

    def connection_lost(self, exc: BaseException | None) -> None:
        self._lobby.leave(self)
        self._wire, self._body = None, EMPTY_PAYLOAD
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._upgraded or not self._body.is_eof():
            super().data_received(data)
            return
        room, before = limits.HEAD_BYTES - self._head_bytes, self._request_count
        super().data_received(data[:room])
        if self._request_count == before:
            self._head_bytes += len(data)
            if len(data) > room:
                self._refuse(431, _HEAD_LIMITS)
        elif len(self._messages) > limits.PIPELINED:
            self._refuse(429, "wait for each answer before the next request")
        else:
            self._head_bytes, self._body = 0, self._messages[-1][1]
            if len(data) > room:
                self.data_received(data[room:])

    def attend(self) -> None:
        self._lobby.attend(self)
        if not self._grant:
            running.disfavour(self._socket)

    def vouch(self, grant: int) -> None:
        """It has shown a token, so no crowd can push it out or keep it waiting."""
        self._grant = grant
        self._lobby.vouch_for(self, self._address)
        running.favour(self._socket)

    def wait(self) -> None:
        if self._wire:
            self._lobby.wait(self, self._grant)

    def drop(self) -> None:
        if self._wire and self._head_bytes:
            self._refuse(408, "the request took too long to arrive")
        elif self._wire:
            self._wire.abort()
        elif self._opening:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
        else:
            self._socket.close()

    def _refuse(self, status: int, cause: str) -> None:
        if self._wire and not self._wire.is_closing():
            body = json.dumps({"error": cause})
            head = (
                f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nConnection: close\r\n"
                f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
            )
            self._wire.write((head + body).encode())
        if self._wire:
            self._wire.abort()

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        if not isinstance(exc, HttpProcessingError):
            return super().handle_error(request, status, exc, message)
        if isinstance(exc, LineTooLong) or "Too many headers" in exc.message:
            refusal = web.json_response({"error": _HEAD_LIMITS}, status=431)
        else:
            refusal = web.json_response({"error": "that is not well-formed HTTP"}, status=400)
        refusal.force_close()
        return refusal
