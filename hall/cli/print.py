"""`hall print`: an event's booklets and sheets, and the paper that runs its hall."""

from pathlib import Path

import click

from hall.cli.output import Output, json_option
from hall.folder.event import for_printing
from hall.paper.printing.press import print_papers
from hall.paper.printing.runs import record
from hall.paper.printing.wanted import Saved, Wanted
from hall.server.takeover import last_slip_url
from judge.playoff.lanes import MOST_COPIES
from judge.setup.trial import LAYOUTS
from scanner.sheets import PAPERS


@click.command()
@click.argument("folder", metavar="DIR", type=Path)
@click.option("-o", "--output", "target", metavar="FILE.pdf", type=Path, help="By default, in DIR.")
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
    help="The size of the paper.",
)
@click.option(
    "--layout",
    type=click.Choice(LAYOUTS, case_sensitive=False),
    help="Of rounds' booklets, once a trial has passed that way; folded is on A3 or tabloid. "
    "By default, as they were last printed, or on one side.",
)
@click.option("--round", "round_", metavar="ID", help="Only this round.")
@click.option("--heat", metavar="ID", help="Only this heat, or round of matches.")
@click.option("--competitor", type=int, metavar="N", help="Only the competitor or team numbered N.")
@click.option("--puzzle", type=int, metavar="N", help="Only the puzzle with this number.")
@click.option(
    "--copy", type=click.IntRange(1, MOST_COPIES), default=1, help="2 or more for clean copies."
)
@click.option(
    "--spares", type=click.IntRange(1, 500), metavar="N", help="A round's booklets with no name."
)
@click.option("--pool", is_flag=True, help="The puzzles that players pick from, for every desk.")
@click.option("--solutions", is_flag=True, help="The solutions booklet instead.")
@click.option("--instructions", is_flag=True, help="The instruction booklet instead.")
@click.option("--labels", is_flag=True, help="Desk labels instead.")
@click.option("--seating", is_flag=True, help="Seating lists instead.")
@click.option("--cards", is_flag=True, help="Proctors' cards instead.")
@click.option("--slips", is_flag=True, help="A marked round's score slips instead.")
@click.option("--returned", is_flag=True, help="Each entrant's scans of a round, with the marks.")
@click.option("--trial", is_flag=True, help="The page to fill in for `hall trial` instead.")
@click.option("--stale", is_flag=True, help="Just what is out of date, or lacking for someone.")
@json_option
def command(
    folder: Path,
    target: Path | None,
    paper: str,
    layout: str | None,
    round_: str | None,
    heat: str | None,
    competitor: int | None,
    puzzle: int | None,
    copy: int,
    spares: int | None,
    as_json: bool,
    **flags: bool,
) -> None:
    """Print everyone's booklets and sheets, desk by desk. The puzzles are proved unique first."""
    kinds = [kind for kind, chosen in flags.items() if chosen] or ["sheets"]
    if len(kinds) > 1:
        raise click.UsageError(f"Print --{kinds[0]} and --{kinds[1]} one at a time.")
    chosen = {"round": round_, "heat": heat, "competitor": competitor, "puzzle": puzzle}
    chosen |= {"layout": layout, "url": last_slip_url(folder) if flags["slips"] else ""}
    wanted = Wanted.model_validate(
        {"what": kinds[0], "paper": paper, "copy_number": copy, "spares": spares, **chosen}
    )
    if misfit := wanted.misfit():
        raise click.UsageError(misfit)
    output, runs = Output(as_json), []
    with output.answering(str(folder)):
        state = for_printing(folder, tell=output.say)
        try:
            for saved in print_papers(folder, state, wanted, output.say, target):
                runs += saved.runs
                _tell(folder, saved, output)
        finally:
            record(folder, runs)
    output.finish()


def _tell(folder: Path, saved: Saved, output: Output) -> None:
    row: dict[str, object] = {"source": str(folder), "file": str(saved.path)}
    if saved.advice:
        row["advice"] = saved.advice
    what = ""
    if saved.made:
        row[f"{saved.of}s"] = saved.made
        what = f"{saved.made} {saved.of}{'s' * (saved.made > 1)} to "
    output.result(row, f"Wrote {what}{saved.path}. {saved.advice}".strip())
