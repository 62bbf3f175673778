"""`hall relay`"""

import asyncio
import contextlib

import click

from hall.cli.machines import nats_option, port_option, until_stopped
from hall.cli.output import Output, json_option
from hall.server.cluster.address import parse_address
from hall.server.limits import raise_file_limit
from hall.server.listening import EVERY_NETWORK, url_of
from hall.server.monitoring.logbook import start_logging
from hall.server.spectators.routes import serve_public


@click.command()
@nats_option()
@port_option(8001)
@click.option("--host", default=EVERY_NETWORK, help="Listen on this address alone.")
@json_option
def command(url: str, port: int, host: str, as_json: bool) -> None:
    """Serve the public screens of a server that runs with --nats. It needs no event folder."""
    output, address = Output(as_json), parse_address(url)
    from hall.server.cluster.mirror import NatsMirror

    start_logging(None)

    async def run() -> None:
        mirror = NatsMirror(address)
        async with serve_public(mirror.public, host, port) as bound:
            screen = f"{url_of(host, bound)}/screen"
            output.result({"role": "public", "link": screen}, f"Stage screen  {screen}")
            await mirror.run()

    with contextlib.suppress(KeyboardInterrupt):
        raise_file_limit()
        asyncio.run(until_stopped(run()))
