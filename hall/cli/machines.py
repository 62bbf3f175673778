"""The options that a server shares with its workers and relays."""

from collections.abc import Callable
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
