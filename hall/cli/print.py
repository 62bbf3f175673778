"""`hall print`: every sheet of an event."""

from pathlib import Path

import click

from hall import reference
from hall.cli.output import Output, json_option
from hall.folder.event import for_printing
from hall.printing import heat_sheets, save_pdf
from judge.championship.lanes import MOST_COPIES
from judge.refusal import Refusal
from scanner.sheets import PAPERS, print_sheets
from scanner.sheets.reference import print_reference


@click.command()
@click.argument("folder", metavar="DIR", type=Path)
@click.option(
    "-o", "--output", "target", metavar="FILE.pdf", type=Path, help="By default, DIR/sheets.pdf."
)
@click.option("--paper", type=click.Choice(list(PAPERS), case_sensitive=False), default="a4")
@click.option("--heat", metavar="ID", help="Only this heat.")
@click.option("--competitor", type=int, metavar="N", help="Only the competitor with this number.")
@click.option("--puzzle", type=int, metavar="N", help="Only the puzzle with this number.")
@click.option(
    "--copy", type=click.IntRange(1, MOST_COPIES), default=1, help="2 or more for clean copies."
)
@click.option(
    "--solutions", "booklet", flag_value="solutions", help="The solutions booklet instead."
)
@click.option(
    "--instructions", "booklet", flag_value="instructions", help="The instruction booklet instead."
)
@json_option
def command(
    folder: Path,
    target: Path | None,
    paper: str,
    heat: str | None,
    competitor: int | None,
    puzzle: int | None,
    copy: int,
    booklet: str | None,
    as_json: bool,
) -> None:
    """Print each competitor's sheets, desk by desk. The puzzles are proved unique first."""
    if booklet and (competitor is not None or puzzle is not None or copy > 1):
        raise click.UsageError(f"--competitor, --puzzle and --copy do not go with --{booklet}.")
    output = Output(as_json)
    with output.answering(str(folder)):
        state = for_printing(folder, tell=output.say)
        heats = [state.heat(heat)] if heat else list(state.heats.values())
        if booklet:
            numbers = dict.fromkeys(number for chosen in heats for number in chosen.puzzles)
            make = reference.solutions if booklet == "solutions" else reference.instructions
            entries = make([state.puzzles[number] for number in numbers], output.say)
            target = target or folder / f"{booklet}{f'-{heat}' if heat else ''}.pdf"
            save_pdf(target, print_reference(f"{state.name}: {booklet}", entries, PAPERS[paper]))
            output.result({"source": str(folder), "file": str(target)}, f"Wrote {target}.")
            output.finish()
        sheets = [
            sheet
            for chosen in heats
            for sheet in heat_sheets(state, chosen, PAPERS[paper], copy)
            if competitor in (None, sheet.code.competitor) and puzzle in (None, sheet.code.puzzle)
        ]
        if not sheets:
            raise Refusal("no heat has that competitor and that puzzle")
        # A reprint must not take the place of the whole set.
        chosen_by = {"competitor": competitor, "puzzle": puzzle, "copy": copy if copy > 1 else None}
        parts = [f"-{key}-{value}" for key, value in chosen_by.items() if value is not None]
        if heat:
            parts.insert(0, f"-heat-{list(state.heats).index(heat) + 1}")
        target = target or folder / f"sheets{''.join(parts)}.pdf"
        save_pdf(target, print_sheets(sheets, state.name))
        output.result(
            {"source": str(folder), "file": str(target), "sheets": len(sheets)},
            f"Wrote {len(sheets)} sheet{'s' * (len(sheets) > 1)} to {target}. Print on one side.",
        )
    output.finish()
