"""The sending side of a feed's connection. It never waits, and holds only so much."""

import asyncio
import socket
from contextlib import suppress

SPECTATOR_BYTES = 32 << 10
STAFF_BYTES = 4 << 20


class Outlet:
    """aiohttp's own `send_str` waits for ever for a client that has stopped reading."""

    __slots__ = ("_greeted", "_limit", "_transport")

    def __init__(self, transport: asyncio.Transport, staff: bool) -> None:
        self._transport = transport
        self._limit = STAFF_BYTES if staff else SPECTATOR_BYTES
        self._greeted = False
        if not staff and (connection := transport.get_extra_info("socket")):
            with suppress(OSError):  # Else the system would hold megabytes for each.
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SPECTATOR_BYTES)

    def write(self, frames: bytes) -> bool:
        """False if it breaks, or if too much besides the snapshot is still unsent."""
        transport = self._transport
        if transport.is_closing():
            return True
        if not self._greeted:
            self._greeted, self._limit = True, self._limit + len(frames)
        elif transport.get_write_buffer_size() > self._limit:
            return False
        transport.write(frames)
        return not transport.is_closing()
