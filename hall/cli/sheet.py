"""`hall sheet`: one puzzle as a PDF to solve on."""

from pathlib import Path

import click

from hall.cli.output import Output, json_option
from hall.cli.puzzles import load_board, puzzle_options
from hall.printing import heading_of, save_pdf
from scanner.sheets import PAPERS, Sheet, print_sheets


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
