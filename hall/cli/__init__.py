"""The `hall` command. Each command's module is imported only when it runs, for a quick start."""

import importlib
import io
import sys
from typing import Any

import click

from judge.refusal import Refusal

COMMANDS = {
    "demo": "Play a simulated play-off from paper to podium.",
    "new": "Make an event folder from a preset.",
    "validate": "Check an event and prove its puzzles unique.",
    "import": "Add and correct people from a CSV or xlsx file.",
    "print": "Print an event's sheets.",
    "trial": "Say whether the printer, scanner and pens will do.",
    "booklet": "Stamp and proofread your own PDF booklet.",
    "serve": "Run an event's server.",
    "worker": "Read a server's scans on another machine.",
    "relay": "Serve the public screens to more spectators.",
    "station": "Send scans from a webcam or a watched folder.",
    "export": "Write the standings as CSV, xlsx, JSON, PDF and a site.",
    "replay": "Play a finished event on the screens again.",
    "backup": "Copy a live event, once or continuously.",
    "verify": "Check an event's log and pictures.",
    "schema": "Print the schema of the routes and the feed.",
    "genres": "List the puzzle genres.",
    "check": "Check finished boards against their rules.",
    "solve": "Solve puzzles and prove them unique.",
    "convert": "Write a puzzle as TOML, pzprv3 or a puzz.link URL.",
    "sheet": "Print one puzzle as a PDF.",
    "mark": "Mark scans of a known puzzle.",
    "read": "Read a Sudoku from photos.",
    "starts": "Work out staggered starts from scores.",
    "standings": "Add up and rank a table of results from elsewhere.",
    "doctor": "Say what is missing on this machine, and how to get it.",
    "completion": "Print Tab completion for bash, zsh or fish.",
}


class _Hall(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"hall.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(str(refusal)) from None
        except BrokenPipeError:
            raise  # click ends quietly on a closed pipe.
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from None


@click.group(cls=_Hall, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="puzzle-hall")
def main() -> None:
    """Run a paper puzzle championship.

    Watch one with `hall demo`, or start your own with `hall new DIR`.
    `hall COMMAND --help` explains a command.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # Print any name in any locale.
