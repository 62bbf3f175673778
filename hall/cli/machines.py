"""What the server, its workers and its relays share: their options, and how they stop."""

import asyncio
import signal
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

import click

_Command = TypeVar("_Command", bound=Callable[..., Any])

workers_option = click.option(
    "--workers",
    type=click.IntRange(1, 32),
    default=2,
    show_default=True,
    help="How many pictures are read at once.",
)


def port_option(default: int) -> Callable[[_Command], _Command]:
    return click.option(
        "--port",
        type=click.IntRange(0, 65535),
        default=default,
        show_default=True,
        help="Listen on this port; 0 takes any free one.",
    )


def nats_option(
    meaning: str = "The NATS server that `hall serve` was given.", required: bool = True
) -> Callable[[_Command], _Command]:
    return click.option(
        "--nats",
        "url",
        metavar="URL",
        envvar="HALL_NATS",
        show_envvar=True,
        required=required,
        help=meaning,
    )


async def until_stopped(work: Coroutine[None, None, object]) -> None:
    """SIGTERM ends `work` as cleanly as Ctrl-C does."""
    task, loop = asyncio.create_task(work), asyncio.get_running_loop()
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
    try:
        await task
    except asyncio.CancelledError:
        if (ours := asyncio.current_task()) and ours.cancelling():
            raise
