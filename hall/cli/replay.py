"""`hall replay`"""

import asyncio
import contextlib
import math
from pathlib import Path

import click

from hall.cli.machines import port_option
from hall.cli.output import Output, json_option
from hall.server.limits import raise_file_limit
from hall.server.replay.hosting import replaying
from hall.server.replay.playback import Playback


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--speed",
    type=click.FloatRange(0.01, 10_000),
    default=1,
    show_default=True,
    help="How many times faster than it happened.",
)
@click.option("--from", "first", metavar="ID", help="Begin with this round or heat.")
@click.option("--exit", "leave", is_flag=True, help="Stop at the end of the log.")
@port_option(8000)
@click.option("--host", default="127.0.0.1", help="Listen here; 0.0.0.0 lets others watch.")
@json_option
def command(
    folder: Path, speed: float, first: str | None, leave: bool, port: int, host: str, as_json: bool
) -> None:
    """Play an event on the screens again, as the public saw it. Nothing in DIR is changed."""
    if math.isnan(speed):
        raise click.BadParameter("nan is not a number.", param_hint="'--speed'")
    output, playback = Output(as_json), Playback(folder, speed, first)

    async def run() -> None:
        async with replaying(playback, host, port) as replay:
            screen = f"{replay.url}/screen"
            output.result({"role": "public", "link": screen}, f"Stage screen  {screen}")
            output.say(f"{playback.state.name} begins when a screen connects.")
            await replay.played
            output.result({"events": playback.state.seq}, "That was the end of the log.")
            if not leave:
                output.say("The screens stay up. Ctrl-C stops the replay.")
                await asyncio.Event().wait()

    with contextlib.suppress(KeyboardInterrupt):
        raise_file_limit()
        asyncio.run(run())
