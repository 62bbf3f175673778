"""How commands answer: JSON lines or text for people, and the exit status."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NoReturn

import click
from rich.console import Console, RenderableType

from judge.files.text import ENCODINGS, Unsure
from judge.refusal import Refusal

encoding_option = click.option(
    "--encoding",
    type=click.Choice(list(ENCODINGS), case_sensitive=False),
    metavar="NAME",
    help="The CSV file's encoding, such as windows-1250, if it is not guessed rightly.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="One JSON object a line.")


def console(*, stderr: bool = False) -> Console:
    """A console on which users' text stays text."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


class Output:
    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json
        self.all_well = True

    def result(
        self, row: Mapping[str, object], shown: RenderableType | None = None, *, ok: bool = True
    ) -> None:
        """Give one result: `row` to scripts, `shown` to people."""
        self.all_well &= ok
        if self.as_json:
            click.echo(json.dumps(row))
        elif shown is not None:
            self.say(shown)

    def say(self, shown: RenderableType) -> None:
        """Tell people something, off standard output when scripts are reading it."""
        console(stderr=self.as_json).print(shown, soft_wrap=isinstance(shown, str))

    def refuse(self, source: str, refusal: Refusal) -> None:
        self.all_well = False
        if isinstance(refusal, Unsure) and "encoding" in click.get_current_context().params:
            refusal = Refusal(f"{refusal.cause}, or give --encoding", refusal.source)
        if self.as_json:
            click.echo(json.dumps({"source": source, "error": str(refusal)}))
        else:
            click.echo(f"Error: {refusal if refusal.source else f'{source}: {refusal}'}", err=True)

    @contextmanager
    def answering(self, source: str) -> Iterator[None]:
        """Report a refused input and go on to the next."""
        try:
            yield
        except Refusal as refusal:
            self.refuse(source, refusal)

    def finish(self) -> NoReturn:
        raise SystemExit(0 if self.all_well else 1)
