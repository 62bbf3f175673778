"""The least that an aiohttp server can do: send each message to each socket, and answer nothing."""

import asyncio
import time

from aiohttp import web

from tests.benchmarks.crowd import allow_many_files


async def _serve(orders, snapshot):
    sockets = set()

    async def feed(request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_str(snapshot)
        sockets.add(socket)
        async for _ in socket:
            pass
        sockets.remove(socket)
        return socket

    async def play(messages):
        start = time.monotonic()
        for at, text in messages:
            await asyncio.sleep(start + at - time.monotonic())
            for socket in list(sockets):
                await socket.send_str(text)
        return start

    app = web.Application()
    app.add_routes([web.get("/feed", feed)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=4096).start()
    orders.send(runner.addresses[0][1])
    orders.send(await play(await asyncio.to_thread(orders.recv)))
    await asyncio.to_thread(orders.poll, None)


def run(orders, snapshot):
    """Sends its port, takes a list of (seconds, text), and sends when it began to play them."""
    allow_many_files()
    asyncio.run(_serve(orders, snapshot))
