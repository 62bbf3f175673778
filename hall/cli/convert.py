"""`hall convert`: a puzzle in another format."""

from pathlib import Path

import click

from hall.cli.output import Output, json_option
from hall.cli.puzzles import load_board, puzzle_options
from judge.puzzles.formats import FORMATS, dumps
from judge.puzzles.puzzle import Board
from judge.refusal import Refusal

_BY_SUFFIX = {".toml": "toml", ".pzprv3": "pzprv3", ".pzpr": "pzprv3", ".txt": "pzprv3"}


@click.command("convert")
@click.argument("sources", metavar="PUZZLE...", nargs=-1, required=True)
@click.option(
    "--to",
    "form",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="By default toml, or pzprv3 for an output named .pzprv3, .pzpr or .txt.",
)
@click.option("-o", "--output", "target", metavar="FILE", type=Path, help="A new file to write.")
@puzzle_options
@json_option
def command(
    sources: tuple[str, ...],
    form: str | None,
    target: Path | None,
    genre: str | None,
    options: tuple[str, ...],
    as_json: bool,
) -> None:
    """Write puzzle files or links as TOML, as pzprv3 or as puzz.link URLs."""
    form = form or _BY_SUFFIX.get(target.suffix.lower() if target else "", "toml")
    if len(sources) > 1 and (target or not (as_json or form == "url")):
        raise click.UsageError("a file holds one puzzle; convert one at a time, or use --json")
    output = Output(as_json)
    for source in sources:
        with output.answering(source):
            board = load_board(source, genre, options)
            text = dumps(board, form)
            row = {"source": source, "genre": board.puzzle.id, "format": form, "text": text}
            if target:
                _save(target, text)
                output.result(row | {"file": str(target)}, f"Wrote {target}.")
            elif as_json:
                output.result(row)
            else:
                click.echo(text.rstrip("\n").encode())  # UTF-8, also when piped on Windows.
            if left_out := _left_out(board, form):
                which = f" of {source}" * (len(sources) > 1)
                note = f"Note: {form} has no place for the {', '.join(left_out)}{which}."
                click.echo(note, err=True)
    output.finish()


def _left_out(board: Board, form: str) -> list[str]:
    labels = [name for name in ("title", "author", "points") if getattr(board.puzzle, name)]
    answer = ["answer"] if any(board.answer.values()) else []
    return {"toml": [], "pzprv3": labels, "url": labels + answer}[form]


def _save(target: Path, text: str) -> None:
    try:
        with target.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text.rstrip("\n") + "\n")
    except FileExistsError:
        raise Refusal("exists already; remove it or choose another name", str(target)) from None
    except OSError as error:
        raise Refusal(f"cannot be written: {error.strerror}", str(target)) from None
