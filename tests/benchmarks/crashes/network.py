"""The hall's Wi-Fi: a loopback proxy that cuts and delays connections, and loses answers."""

import asyncio
import contextlib


class Network:
    def __init__(self):
        self.target = None
        """The server's port, or None while it is down."""
        self.delay_s = 0
        self.deaf = False
        """Whether requests arrive while their answers are lost."""
        self._ends = set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.cut()

    def cut(self):
        for end in self._ends:
            end.transport.abort()

    async def _carry(self, asked, client):
        ends = {client}
        with contextlib.suppress(OSError, asyncio.CancelledError):
            if self.target:
                answered, server = await asyncio.open_connection("127.0.0.1", self.target)
                ends.add(server)
                self._ends |= ends
                await asyncio.gather(self._pass(asked, server), self._pass(answered, client, True))
        self._ends -= ends
        for end in ends:
            end.close()

    async def _pass(self, source, sink, answers=False):
        with contextlib.suppress(OSError), contextlib.closing(sink):
            while (data := await source.read(1 << 18)) and not (answers and self.deaf):
                await asyncio.sleep(self.delay_s)
                sink.write(data)
                await sink.drain()
