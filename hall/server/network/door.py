"""The listening socket, and taking connections from it a few at a time."""

import asyncio
import asyncio.sslproto
import errno
import logging
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NoReturn

from aiohttp import web

from hall.server import limits
from hall.server.network import running
from hall.server.network.connection import Connection
from hall.server.network.lobby import Lobby
from hall.server.refusals import Refused
from judge.refusal import Refusal

_ACCEPTED_A_TURN, _OPENED_A_TURN = 256, 16
_NO_ROOM = {errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM}

_log = logging.getLogger(__name__)

# asyncio would fill 256 KiB for each TLS connection before its first byte. A record holds 16.
asyncio.sslproto.SSLProtocol.max_size = 32 << 10


@asynccontextmanager
async def admitting(
    server: web.Server, lobby: Lobby, host: str, port: int, tls: ssl.SSLContext | None
) -> AsyncIterator[int]:
    """asyncio's own server would accept a whole backlog at once, and hide TLS handshakes."""
    with _bound(host, port) as door:
        line: asyncio.Queue[Connection] = asyncio.Queue()
        running.favour(door)
        jobs = _accept(door, server, lobby, tls, line), _open_in_turn(line), _sweep(lobby)
        tasks = [asyncio.create_task(it) for it in jobs]
        try:
            yield door.getsockname()[1]
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            while not line.empty():
                line.get_nowait().drop()


def _bound(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host or None, port, 0, socket.SOCK_STREAM, 0, socket.AI_PASSIVE)
        family, *_, address = min(found, key=lambda it: it[0] != socket.AF_INET)
        door = socket.create_server(address, family=family, backlog=limits.BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(f"port {port} is in use; choose another with --port") from None
        cause = str(error.strerror or error).partition(" (while")[0]
        raise Refusal(f"cannot listen on {host} port {port}: {cause}") from None
    door.setblocking(False)
    return door


async def _accept(
    door: socket.socket,
    server: web.Server,
    lobby: Lobby,
    tls: ssl.SSLContext | None,
    line: "asyncio.Queue[Connection]",
) -> NoReturn:
    """The system's backlog is first come first served, so staff are picked out of it early."""
    loop, warnings = asyncio.get_running_loop(), limits.warnings()
    while True:
        try:
            for _ in range(_ACCEPTED_A_TURN):
                accepted, peer = await loop.sock_accept(door)
                if not peer:  # So macOS hands over one that gave up while in the backlog.
                    accepted.close()
                    continue
                address = peer[0]
                connection = Connection(server, lobby, accepted, address, tls)
                if lobby.may_be_staff(address):
                    running.favour(accepted)
                    connection.open()
                else:
                    line.put_nowait(connection)
        except ConnectionError:  # It gave up while in the backlog.
            pass
        except OSError as error:
            with suppress(Refused):
                warnings.spend()
                _log.warning("A new connection has to wait: %s.", error.strerror)
            if error.errno in _NO_ROOM:  # Any other error is that one connection's own.
                for _ in range(_OPENED_A_TURN):
                    lobby.make_room()
            await asyncio.sleep(0.05)
        await asyncio.sleep(0)


async def _open_in_turn(line: "asyncio.Queue[Connection]") -> NoReturn:
    while True:
        for _ in range(_OPENED_A_TURN):
            while not (await line.get()).open():
                pass  # If these counted, a flood could lengthen the line without end.
        await asyncio.sleep(0)


async def _sweep(lobby: Lobby) -> NoReturn:
    while True:
        await asyncio.sleep(limits.SWEEP_S)
        lobby.sweep()
