"""The event loop of a process that serves a crowd."""

import asyncio
from collections.abc import Coroutine

from aiohttp import web

ACCEPT_BATCH = 32


def run(main: Coroutine[None, None, None]) -> None:
    asyncio.run(main)


def favour(request: web.Request) -> None:
    """Serve this connection before the crowd's."""
