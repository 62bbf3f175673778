"""`hall doctor`"""

from pathlib import Path

import click

from hall.cli.doctor.needs import examine
from hall.cli.output import Output, json_option


@click.command("doctor")
@click.argument("folder", metavar="[DIR]", type=click.Path(path_type=Path), default=".")
@json_option
def command(folder: Path, as_json: bool) -> None:
    """Say what is missing on this machine, and how to get it. Nothing is sent anywhere.

    DIR is where the event will be kept; by default, here. The exit status is 1 only if
    something needed is missing.
    """
    output = Output(as_json)
    for it in examine(folder):
        state = "ok" if it.ok else "MISSING" if it.needed else "optional"
        shown = f"{state:<10}{it.name:<15}{it.found}"
        if not it.ok:
            shown += f"\n{'':<25}For {it.purpose}.\n{'':<25}{it.remedy}"
        output.result(it._asdict(), shown, ok=it.ok or not it.needed)
    if not as_json:
        output.say("\nAll that is needed is here." if output.all_well else "\nNot ready.")
    output.finish()
