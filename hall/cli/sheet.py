"""`hall sheet`: one puzzle as a PDF to solve on."""

from pathlib import Path

import click

from hall.cli.output import Output, json_option
from hall.cli.puzzles import load_board, puzzle_options
from hall.printing import heading_of, save_pdf
from hall.workers.prover import Prover
from judge.puzzle import Puzzle
from judge.refusal import Refusal
from scanner.sheets import PAPERS, Sheet, print_sheets

_PROVING_S = 5
_FLAWS = {
    0: "has no solution",
    2: "has more than one solution",
    None: "was not proved unique in the time allowed; try `hall solve`",
}


@click.command()
@click.argument("source", metavar="PUZZLE")
@click.option("-o", "--output", "target", required=True, metavar="FILE.pdf", type=Path)
@click.option("--paper", type=click.Choice(list(PAPERS), case_sensitive=False), default="a4")
@click.option("--name", default="", help="The solver's name. By default, a line to write it on.")
@puzzle_options
@json_option
def command(
    source: str,
    target: Path,
    paper: str,
    name: str,
    genre: str | None,
    options: tuple[str, ...],
    as_json: bool,
) -> None:
    """Print a puzzle's clues on a sheet that `hall mark` can read."""
    output = Output(as_json)
    with output.answering(source):
        puzzle = load_board(source, genre, options).puzzle
        _warn_of_flaws(puzzle, source)
        sheet = Sheet(puzzle.template(), heading_of(puzzle, name=name), paper=PAPERS[paper])
        save_pdf(target, print_sheets([sheet], sheet.heading.title))
        placement = sheet.placement
        row = {
            "source": source,
            "file": str(target),
            "page_mm": placement.page,
            "grid_mm": [round(mm, 2) for mm in placement.box(sheet.template.drawing.grid)],
        }
        output.result(row, f"Wrote {target}, with cells of {placement.cell:.1f} mm.")
    output.finish()


def _warn_of_flaws(puzzle: Puzzle, source: str) -> None:
    """An author may want a draft on paper, so only `hall print` refuses a flawed puzzle."""
    try:
        with Prover() as prover:
            count = prover.prove(puzzle, _PROVING_S, source).count
    except Refusal:
        count = None
    if count != 1:
        click.echo(f"Warning: {source} {_FLAWS[count]}.", err=True)
