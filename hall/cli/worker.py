"""`hall worker`"""

import asyncio
import contextlib

import click

from hall.cli.machines import nats_option, until_stopped, workers_option
from hall.cli.output import Output
from hall.server.cluster.address import parse_address
from hall.server.monitoring.logbook import start_logging


@click.command()
@nats_option()
@workers_option
def command(url: str, workers: int) -> None:
    """Read scans for a server that runs with --nats. It needs no event folder."""
    address = parse_address(url)
    from hall.server.cluster.worker import Worker

    start_logging(None)
    Output(as_json=False).say(f"Working for {address}. Ctrl-C stops it, and nothing is lost.")
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(until_stopped(Worker(address, workers).run()))
