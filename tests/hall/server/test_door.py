import asyncio
import errno

import pytest

from hall.server.network import door
from tests.hall.server.hall import make_event, running

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: hall\r\n\r\n"


async def served(reader, writer):
    try:
        writer.write(HEALTH)
        async with asyncio.timeout(10):
            return b" 200 " in await reader.readline()
    finally:
        writer.close()


@pytest.mark.parametrize("system", ["macOS", "Windows"])
async def test_a_phone_that_gives_up_in_the_backlog_harms_nobody(tmp_path, monkeypatch, system):
    """macOS hands such a connection over with no address, and Windows raises an odd error."""
    loop = asyncio.get_running_loop()
    accept, accepted, gone = loop.sock_accept, [], asyncio.Event()

    async def second_gives_up(listening):
        connection, address = await accept(listening)
        accepted.append(connection)
        if len(accepted) != 2:
            return connection, address
        gone.set()
        if system == "macOS":
            return connection, None
        connection.close()
        raise OSError(errno.EINVAL, "The specified network name is no longer available")

    monkeypatch.setattr(loop, "sock_accept", second_gives_up)
    async with running(make_event(tmp_path / "event")) as hall:
        accepted.clear()
        place = "127.0.0.1", hall.server.port
        before = await asyncio.open_connection(*place)
        (await asyncio.open_connection(*place))[1].close()
        await gone.wait()
        assert await served(*before)
        assert await served(*await asyncio.open_connection(*place))
        assert accepted[1].fileno() < 0


async def test_those_dropped_while_in_line_take_no_turn_from_those_behind():
    class Waiting:
        def __init__(self, there):
            self.open = lambda: there

    line = asyncio.Queue()
    for there in [False] * 1000 + [True]:
        line.put_nowait(Waiting(there))
    opening = asyncio.create_task(door._open_in_turn(line))
    await asyncio.sleep(0)
    opening.cancel()
    assert line.empty()
