"""A network that can fail as Wi-Fi does: in silence, with no connection closed."""

import asyncio
from contextlib import suppress


class Wifi:
    server_host = "127.0.0.1"

    def __init__(self, server_port, source="127.0.0.1"):
        """A server takes any other `source` for another machine's address."""
        self.server_port, self._source = server_port, (source, 0)
        self.overheard = bytearray()
        self._writers = set()
        self._up = True

    async def start(self):
        self._listener = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]

    async def fail(self):
        self._up = False

    async def mend(self):
        for writer in self._writers:
            writer.transport.abort()
        self._writers.clear()
        self._up = True

    async def stop(self):
        self._listener.close()
        await self.mend()

    async def _join(self, from_page, to_page):
        from_server, to_server = await asyncio.open_connection(
            self.server_host, self.server_port, local_addr=self._source
        )
        self._writers |= {to_page, to_server}
        await asyncio.gather(self._carry(from_page, to_server), self._carry(from_server, to_page))

    async def _carry(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                if self._up:
                    self.overheard += data
                    writer.write(data)
        if self._up:
            writer.close()
