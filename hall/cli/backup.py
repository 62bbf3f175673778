"""`hall backup`"""

import contextlib
import time
from dataclasses import asdict
from pathlib import Path

import click

from hall.cli.output import Output, json_option
from hall.folder.backup.copying import Backup, Copied, Setback
from hall.log.heads import printed


@click.command("backup")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("target", type=click.Path(path_type=Path))
@click.option(
    "--every",
    type=click.FloatRange(0.1, 86_400),
    metavar="S",
    help="Go on copying what is new, every so many seconds, until Ctrl-C.",
)
@json_option
def command(folder: Path, target: Path, every: float | None, as_json: bool) -> None:
    """Copy an event to the folder TARGET, even while it is served.

    `hall serve TARGET` goes on from the copy.
    """
    output = Output(as_json)
    with output.answering(str(folder)):
        backup = Backup(folder, target)
        if every is None:
            copied = backup.run()
            _tell(output, target, copied, set())
            output.say(f'To go on from the copy: hall serve "{target}"')
        else:
            with contextlib.suppress(KeyboardInterrupt):
                _follow(output, backup, target, every)
    output.finish()


def _follow(output: Output, backup: Backup, target: Path, every: float) -> None:
    warned: set[str] = set()
    news = True
    while True:
        try:
            copied = backup.run()
        except Setback as setback:
            # Report every failure, so that the last line on the screen is never an old success.
            output.refuse(str(target), setback)
            news = True
        else:
            output.all_well = True
            if news or copied.new_events or copied.new_files:
                _tell(output, target, copied, warned)
            news = False
        time.sleep(every)


def _tell(output: Output, target: Path, copied: Copied, warned: set[str]) -> None:
    for warning in copied.warnings:
        if warning not in warned:
            warned.add(warning)
            output.say(f"Warning: {warning}")
    shown = (
        f"{time.strftime('%H:%M:%S')} {target} has {copied.events:,} events "
        f"(new: {copied.new_events:,}, and {copied.new_files:,} files). Head {printed(copied.head)}"
    )
    output.result({"target": str(target), **asdict(copied)}, shown)
