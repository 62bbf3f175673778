"""`hall demo`"""

import asyncio
import contextlib
import math
import signal
import socket
import tempfile
from dataclasses import asdict
from pathlib import Path

import click

from hall.cli.output import Output, json_option
from hall.demo.cast import play
from hall.demo.commentary import exact_face
from hall.demo.floor import SHOW_SPEED, Floor
from hall.demo.folder import DEFAULT_SEED, DEMOS, PLAY_OFF, prepare_folder
from hall.demo.screens import AUDIENCE
from hall.demo.tally import Tally, tally
from hall.server import serve
from hall.server.limits import raise_file_limit
from hall.workers.process import WorkerFailure
from judge.engine.actors import Role
from judge.playoff.ranking import standings
from judge.refusal import Refusal

_USUAL_PORT = 8000
_PUBLIC_PAGES = {"Stage screen": "/screen", "Overlay": "/overlay", "Results": "/results"}
_DEVICES = {
    Role.AUDIENCE: AUDIENCE,
    Role.COMMENTATOR: "Commentator",
    Role.DIRECTOR: "Director",
    Role.JUDGE: "Judge",
    Role.PROCTOR: "Proctor",
    Role.STATION: "Station",
}


@click.command()
@click.option(
    "--preset",
    type=click.Choice(DEMOS),
    help=f"A race, a knock-out of matches, or a small championship.  [default: {PLAY_OFF}]",
)
@click.option(
    "--speed",
    type=click.FloatRange(0, 1000, min_open=True),
    default=4,
    show_default=True,
    help="Run the event's clock up to this many times faster. It waits for scans being read.",
)
@click.option("--exit", "leave", is_flag=True, help="Stop after the podium.")
@click.option(
    "--dir",
    "folder",
    type=click.Path(path_type=Path),
    help="Keep the event here. Started again on the same folder, the demo carries on.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help="Listen on this port.  [default: 8000, or any if it is taken]",
)
@click.option("--host", default="127.0.0.1", help="Listen here; 0.0.0.0 lets phones connect.")
@click.option("--seed", type=int, help=f"Another race.  [default: {DEFAULT_SEED}]")
@json_option
def command(
    preset: str | None,
    speed: float,
    leave: bool,
    folder: Path | None,
    port: int | None,
    host: str,
    seed: int | None,
    as_json: bool,
) -> None:
    """Play an event with simulated competitors, from paper to podium."""
    if math.isnan(speed):
        raise click.BadParameter("nan is not a number.", param_hint="'--speed'")
    output = Output(as_json)
    over = False

    async def run(folder: Path) -> None:
        nonlocal over
        script = prepare_folder(folder, seed, preset)
        chosen = _usual_port(host) if port is None else port
        async with serve(
            folder, host=host, port=chosen, speed=speed, downtime_counts=False
        ) as server:
            floor = Floor(server, script, speed, output.say)
            await _welcome(floor)
            await play(floor)
            counts = tally(floor.state, floor.heat, script)
            faultless = not (counts.scanner_wrong or counts.wrong_verdicts)
            output.result(asdict(counts), _summary(floor, counts), ok=faultless)
            over = True
            if not leave:
                output.say("The screens stay up. Ctrl-C stops the demo.")
                await asyncio.Event().wait()

    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with contextlib.ExitStack() as stack:
        place = folder or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="hall-")))
        try:
            raise_file_limit()
            asyncio.run(run(place))
        except WorkerFailure as failure:
            raise Refusal(f"a sheet could not be simulated: {failure}") from None
        except KeyboardInterrupt:
            if not over:
                output.say("Stopped." + (" The same command carries on." if folder else ""))
                output.all_well = False
    output.finish()


def _usual_port(host: str) -> int:
    try:
        socket.create_server((host, _USUAL_PORT)).close()
    except OSError:
        return 0
    return _USUAL_PORT


async def _welcome(floor: Floor) -> None:
    server = floor.server
    for notice in server.notices:
        floor.say(notice)
    floor.say(f"{floor.state.name}, simulated, at up to {floor.speed:g} times real speed.\n")
    for label, path in _PUBLIC_PAGES.items():
        floor.say(f"{label:<14}{server.url}{path}")
    if floor.state.rounds:
        floor.say(f"Standings     {server.url}/standings")
    for role, label in _DEVICES.items():
        floor.say(f"{label:<14}{(await server.grant(role, label)).link}")
    if floor.speed <= SHOW_SPEED:
        floor.say("\nThe desk cameras film while the audience's or commentator's page is open.")
    else:
        floor.say(f"\nThe desk cameras are off above --speed {SHOW_SPEED}.")
    floor.say("Open the judge's link to take over from the simulated judge.\n")
    for heat in floor.state.heats.values():
        if heat.started_at is not None and heat.ended_at is None:
            floor.say(f"Carrying on from {exact_face(max(0, heat.played_ms(server.now())))}.")


def _summary(floor: Floor, counts: Tally) -> str:
    lines = [""]
    state = floor.state
    places = state.playoff.ranking(state.heats)
    if places and not state.rounds:
        lines += [f"{place}. {state.name_of(number)}" for number, place in places.items()]
    else:
        for row, name in zip(
            standings(floor.heat, floor.server.now()), counts.podium, strict=False
        ):
            result = f"{row.solved} solved" if row.finish_ms is None else exact_face(row.finish_ms)
            lines.append(f"{row.place}. {name:<14} {result}")
    return "\n".join(lines) + (
        f"\n\n{counts.sheets} sheets were scanned, {counts.wrong_sheets} of them with a mistake. "
        f"The scanner left {counts.reviews} to a judge and was wrong on {counts.scanner_wrong}. "
        f"Wrong verdicts released: {counts.wrong_verdicts}."
    )
