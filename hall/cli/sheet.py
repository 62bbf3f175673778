"""`hall sheet`: puzzles as a PDF to solve on."""

from collections.abc import Iterator
from pathlib import Path

import click

from hall.cli.output import Output, json_option
from hall.cli.puzzles import load_board, puzzle_options
from hall.paper.printing.sheets import heading_of, save_pdf
from hall.workers.prover import Prover
from judge.puzzles.boards.drawing import Material
from judge.puzzles.puzzle import Puzzle
from judge.refusal import Refusal
from scanner.sheets import PAPERS, Placement, SharedPage, Sheet, print_sheets, share_pages
from scanner.sheets.materials import print_materials
from scanner.sheets.printer import LARGE

_PROVING_S = 5
_FLAWS = {
    0: "has no solution",
    2: "has more than one solution",
    None: "was not proved unique in the time allowed; try `hall solve`",
}


@click.command()
@click.argument("sources", metavar="PUZZLE...", nargs=-1, required=True)
@click.option(
    "-o", "--output", "target", required=True, metavar="FILE.pdf", type=Path, help="Write here."
)
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
    help="The size of the paper.",
)
@click.option("--name", default="", help="The solver's name. By default, a line to write it on.")
@click.option(
    "--per-page", type=click.IntRange(1, 8), default=4, metavar="N", help="At most; 4 by default."
)
@click.option("--large", is_flag=True, help="Enlarge each page, from A4 to A3, for a team's table.")
@click.option(
    "--materials",
    "extras",
    metavar="FILE.pdf",
    type=Path,
    help="Also print pieces, plans and posters.",
)
@puzzle_options
@json_option
def command(
    sources: tuple[str, ...],
    target: Path,
    paper: str,
    name: str,
    per_page: int,
    large: bool,
    extras: Path | None,
    genre: str | None,
    options: tuple[str, ...],
    as_json: bool,
) -> None:
    """Print puzzles' clues on sheets that `hall mark` can read. Small ones share a page."""
    output = Output(as_json)
    outcomes: list[Sheet | Refusal] = []
    materials: list[Material] = []
    scale = LARGE if large else 1
    with Prover() as prover:
        for source in sources:
            try:
                puzzle = load_board(source, genre, options).puzzle
                sheet = Sheet(puzzle.template(), heading_of(puzzle, name=name), paper=PAPERS[paper])
                print_sheets([sheet])  # One that cannot be printed must not stop the others.
                _warn_of_flaws(prover, puzzle, source)
                outcomes.append(sheet)
                materials += puzzle.materials()
            except Refusal as refusal:
                outcomes.append(refusal)
    sheets = [it for it in outcomes if isinstance(it, Sheet)]
    pages = list(share_pages(sheets, per_page))
    try:
        if sheets:
            save_pdf(
                target, print_sheets(pages, ", ".join(it.heading.title for it in sheets), scale)
            )
        if extras and materials:
            save_pdf(extras, print_materials(materials, PAPERS[paper], scale))
        elif extras:
            output.say("These puzzles need no materials.")
    except Refusal as refusal:
        outcomes = [refusal if isinstance(it, Sheet) else it for it in outcomes]
    places = _places(pages)
    for source, outcome in zip(sources, outcomes, strict=True):
        if isinstance(outcome, Refusal):
            output.refuse(source, outcome)
            continue
        page, placement = next(places)
        row = {
            "source": source,
            "file": str(target),
            "page": page,
            "page_mm": [round(mm * scale, 2) for mm in placement.page],
            "grid_mm": [
                round(mm * scale, 2) for mm in placement.box(outcome.template.drawing.grid)
            ],
        }
        where = f"{source} on page {page} of {target}" if len(sources) > 1 else target
        output.result(row, f"Wrote {where}, with cells of {placement.cell * scale:.1f} mm.")
    output.finish()


def _places(pages: list[Sheet | SharedPage]) -> Iterator[tuple[int, Placement]]:
    for number, page in enumerate(pages, 1):
        for part in [page] if isinstance(page, Sheet) else page.panels:
            yield number, part.placement


def _warn_of_flaws(prover: Prover, puzzle: Puzzle, source: str) -> None:
    """An author may want a draft on paper, so only `hall print` refuses a flawed puzzle."""
    try:
        count = prover.prove(puzzle, _PROVING_S, source).count
    except Refusal:
        count = None
    if count != 1:
        click.echo(f"Warning: {source} {_FLAWS[count]}.", err=True)
