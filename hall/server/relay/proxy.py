"""A reverse proxy, so that whatever the relay cannot answer still works on the public port."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, nullcontext, suppress
from typing import Any
from urllib.parse import unquote

import aiohttp
from aiohttp import WSMessage, WSMsgType, web
from aiohttp.typedefs import Handler
from yarl import URL

from hall.server import limits
from hall.server.listening import CAUSE, FORWARDED_FOR, LOOPBACK
from hall.server.refusals import Refused
from hall.server.sockets import abort

_FOR_ONE_HOP = {
    *("connection", "keep-alive", "transfer-encoding", "te", "trailer", "upgrade", "expect"),
    *("sec-websocket-extensions", FORWARDED_FOR.lower()),
}
_CARRIED = WSMsgType.TEXT, WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG

_Socket = web.WebSocketResponse | aiohttp.ClientWebSocketResponse


@asynccontextmanager
async def proxying(port: int) -> AsyncIterator[Handler]:
    """Gives a handler that passes a request on to the server at this port of loopback."""
    crowd = asyncio.Semaphore(limits.FORWARDED_AT_ONCE)

    async def forward(request: web.Request) -> web.StreamResponse:
        path, query = request.rel_url.raw_path, request.rel_url.raw_query_string
        url = URL.build(
            scheme="http", host=LOOPBACK, port=port, path=path, query_string=query, encoded=True
        )
        headers = [*_end_to_end(request.headers), (FORWARDED_FOR, request.remote or "")]
        try:
            if web.WebSocketResponse(protocols=["hall"]).can_prepare(request):
                return await _forward_socket(session, request, url, headers)
            async with nullcontext() if "Authorization" in request.headers else crowd:
                return await _forward_request(session, request, url, headers)
        except aiohttp.WSServerHandshakeError as error:
            if error.headers and CAUSE in error.headers:
                raise Refused(error.status, unquote(error.headers[CAUSE])) from None
            raise Refused(400, "this route is not a websocket") from None
        except aiohttp.ClientError:
            raise Refused(503, "the hall's server did not answer; try again shortly") from None
        except ValueError:  # Such as a header that is not text, which cannot be sent on.
            raise Refused(400, "the request was cut short or malformed") from None

    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=limits.IDLE_S / 2),
        timeout=aiohttp.ClientTimeout(),  # The server sets each route's limits.
        cookie_jar=aiohttp.DummyCookieJar(),
        skip_auto_headers=("Accept", "Accept-Encoding", "Content-Type", "User-Agent"),
        auto_decompress=False,
    ) as session:
        yield forward


def _end_to_end(headers: Mapping[str, str]) -> list[tuple[str, str]]:
    return [(name, value) for name, value in headers.items() if name.lower() not in _FOR_ONE_HOP]


async def _forward_request(
    session: aiohttp.ClientSession, request: web.Request, url: URL, headers: list[tuple[str, str]]
) -> web.Response:
    async def body() -> AsyncIterator[bytes]:
        yield b""  # This sends the headers, so that the server can refuse before the body comes.
        async for chunk in request.content.iter_any():
            yield chunk

    data = body() if request.body_exists else None
    async with session.request(
        request.method, url, headers=headers, data=data, allow_redirects=False
    ) as answer:
        response = web.Response(
            status=answer.status, headers=_end_to_end(answer.headers), body=await answer.read()
        )
    if answer.headers.get("Connection") == "close":
        response.force_close()
    return response


async def _forward_socket(
    session: aiohttp.ClientSession, request: web.Request, url: URL, headers: list[tuple[str, str]]
) -> web.WebSocketResponse:
    """The server is asked first, so only a client with a valid token gets a socket."""
    # Pings pass through, so that the server itself notices a client that has vanished.
    options: dict[str, Any] = {"autoping": False, "max_msg_size": limits.PICTURE_BYTES + 1}
    async with session.ws_connect(url, headers=headers, **options) as server:
        client = web.WebSocketResponse(protocols=["hall"], compress=False, **options)
        await client.prepare(request)
        down = asyncio.create_task(_carry(server, client))
        up = asyncio.create_task(_carry(client, server))
        try:
            await asyncio.wait([down, up], return_when=asyncio.FIRST_COMPLETED)
        finally:
            down.cancel()
            up.cancel()
            await asyncio.wait([down, up])
    last = None if down.cancelled() else down.result()
    if last and last.type is WSMsgType.CLOSE:
        await client.close(code=last.data, message=(last.extra or "").encode(), drain=False)
    abort(request)
    return client


async def _carry(source: _Socket, sink: _Socket) -> WSMessage | None:
    """Gives the message with which the source ended, or None if the sink failed."""
    with suppress(ConnectionError, TimeoutError):
        while (message := await source.receive()).type in _CARRIED:
            data = message.data.encode() if message.type is WSMsgType.TEXT else message.data
            async with asyncio.timeout(limits.UPLOAD_S):
                await sink.send_frame(data, message.type)
        return WSMessage(*message)
    return None
