"""How the commands that run until they are stopped come to an end."""

import asyncio
import signal
from collections.abc import Coroutine


async def until_stopped(work: Coroutine[None, None, object]) -> None:
    """SIGTERM ends `work` as cleanly as Ctrl-C does."""
    task, loop = asyncio.create_task(work), asyncio.get_running_loop()
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
    try:
        await task
    except asyncio.CancelledError:
        if (ours := asyncio.current_task()) and ours.cancelling():
            raise
