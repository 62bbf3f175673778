"""`hall new`"""

from pathlib import Path

import click

from hall.cli.output import Output, json_option
from hall.folder.new import create, presets


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--preset",
    type=click.Choice(presets()),
    default="gp-2018",
    show_default=True,
    help="The rules to start from.",
)
@json_option
def command(folder: Path, preset: str, as_json: bool) -> None:
    """Make an event folder from a preset, with example puzzles and a roster to replace."""
    create(folder, preset)
    steps = (
        f"  hall serve {folder}, and open Setup from the director's link.\n"
        f"  Or write the rounds in event.toml, and: hall import {folder} FILE"
        if preset == "blank"
        else "  1. Put your people in roster.csv and your puzzles in puzzles/, "
        "and read event.toml.\n"
        f"  2. hall validate {folder}\n"
        f"  3. hall print {folder}\n"
        f"  4. hall serve {folder}"
    )
    Output(as_json).result(
        {"source": str(folder), "preset": preset}, f"Made {folder} from {preset}. Next:\n{steps}"
    )
