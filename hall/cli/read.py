"""`hall read`: the digits of a Sudoku in a photo."""

import click
from rich.text import Text

from hall.cli.output import Output, json_option
from judge.puzzles.boards.sites import site_name
from judge.refusal import Refusal
from scanner.pictures import Scan
from scanner.reading.sudoku_photo import SudokuReading, read_sudoku


@click.command()
@click.argument("scans", metavar="SCAN...", nargs=-1, required=True)
@click.option(
    "--genre",
    type=click.Choice(["sudoku"], case_sensitive=False),
    default="sudoku",
    expose_value=False,
    help="What the pictures show. For other genres, give the puzzle to `hall mark`.",
)
@json_option
def command(scans: tuple[str, ...], as_json: bool) -> None:
    """Read the printed and written digits of a 9 by 9 Sudoku in each picture.

    A SCAN is a JPEG, PNG, HEIC, TIFF or PDF, any way up. Pencil notes count as no digit.
    """
    output = Output(as_json)
    for source in scans:
        with output.answering(source), Scan(source) as scan:
            for index in range(len(scan)):
                _answer(output, source, scan, index)
    output.finish()


def _answer(output: Output, source: str, scan: Scan, index: int) -> None:
    page = index + 1
    try:
        reading = read_sudoku(scan.page(index))
    except Refusal as refusal:
        named = len(scan) == 1 or f"page {page}" in refusal.cause
        cause = refusal.cause if named else f"page {page}: {refusal.cause}"
        output.refuse(source, Refusal(cause, refusal.source))
        return
    row = {"source": source, "page": page, "grid": reading.grid, "doubts": reading.doubts}
    output.result(row, _shown(source if len(scan) == 1 else f"{source}, page {page}", reading))


def _shown(title: str, reading: SudokuReading) -> Text:
    text = Text(f"{title}\n")
    for row, digits in enumerate(reading.grid):
        if row in (3, 6):
            text.append("-------+-------+-------\n")
        for column, digit in enumerate(digits):
            doubted = (row, column) in reading.doubts
            text.append("| " if column in (3, 6) else "" if column else " ")
            text.append(f"{digit or '.'}{'?' if doubted else ' '}", "bold yellow" * doubted)
        text.append("\n")
    doubts = ", ".join(map(site_name, reading.doubts))
    return text.append(f"Look again at {doubts}.\n" if doubts else "No doubts.\n")
