"""`hall print`: an event's booklets and sheets, and the paper that runs its hall."""

from pathlib import Path

import click

from hall.cli.output import Output, json_option
from hall.folder.event import for_printing
from hall.paper.printing.orders import Order, Printed
from hall.paper.printing.runs import record_run
from hall.paper.printing.sheets import save_pdf
from hall.paper.printing.superseded import superseded
from judge.championship.playoff.lanes import MOST_COPIES
from judge.refusal import Refusal
from scanner.sheets import PAPERS

_ALSO_TAKES = {
    "sheets": {"competitor", "puzzle", "copy", "spares"},
    "labels": {"competitor"},
    "slips": {"competitor"},
}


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
@click.option("--round", "round_", metavar="ID", help="Only this round.")
@click.option("--heat", metavar="ID", help="Only this heat.")
@click.option("--competitor", type=int, metavar="N", help="Only the competitor or team numbered N.")
@click.option("--puzzle", type=int, metavar="N", help="Only the puzzle with this number.")
@click.option(
    "--copy", type=click.IntRange(1, MOST_COPIES), default=1, help="2 or more for clean copies."
)
@click.option(
    "--spares", type=click.IntRange(1, 500), metavar="N", help="A round's booklets with no name."
)
@click.option("--solutions", is_flag=True, help="The solutions booklet instead.")
@click.option("--instructions", is_flag=True, help="The instruction booklet instead.")
@click.option("--labels", is_flag=True, help="Desk labels instead.")
@click.option("--seating", is_flag=True, help="Seating lists instead.")
@click.option("--cards", is_flag=True, help="Proctors' cards instead.")
@click.option("--slips", is_flag=True, help="A marked round's score slips instead.")
@json_option
def command(
    folder: Path,
    target: Path | None,
    paper: str,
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
    values = {
        "competitor": competitor,
        "puzzle": puzzle,
        "copy": copy - 1 or None,
        "spares": spares,
    }
    _check_usage(kinds, [key for key, it in values.items() if it is not None], round_, heat)
    output = Output(as_json)
    with output.answering(str(folder)):
        state = for_printing(folder, tell=output.say)
        order = Order(
            folder,
            state,
            PAPERS[paper],
            output.say,
            None if heat is None else state.heat(heat),
            None if round_ is None else state.round(round_),
            competitor,
            puzzle,
            copy,
            spares or 0,
        )
        several = len(order.rounds) + bool(order.heats) > 1
        if target and several and kinds == ["sheets"]:
            raise Refusal("each round makes its own file, so -o needs --round or --heat")
        theirs = list(order.left_to_booklets()) if kinds == ["sheets"] else []
        for warning in superseded(folder, state) if theirs else ():
            output.say(warning)
        files = 0
        for printed in getattr(order, kinds[0])():
            _save(folder, target, printed, output)
            for played in printed.covers:
                record_run(folder, state, played, competitor, puzzle)
            files += 1
        everything = round_ is None and heat is None and competitor is None and puzzle is None
        if everything and kinds == ["sheets"] and state.playoff.plan and not state.playoff.draw:
            output.say("The play-off is not drawn yet. Print its heats then, with --heat.")
        if theirs and not files:
            raise Refusal(" ".join(theirs))
        for advice in theirs:
            output.say(advice)
        if not files:
            raise Refusal(
                "nobody has a place in it yet"
                if competitor is None and puzzle is None
                else "no round or heat has that competitor and that puzzle"
            )
    output.finish()


def _check_usage(kinds: list[str], given: list[str], round_: str | None, heat: str | None) -> None:
    if len(kinds) > 1:
        raise click.UsageError(f"Print --{kinds[0]} and --{kinds[1]} one at a time.")
    if round_ is not None and heat is not None:
        raise click.UsageError("Choose --round or --heat.")
    for option in given:
        if option not in _ALSO_TAKES.get(kinds[0], ()):
            raise click.UsageError(f"--{option} does not go with --{kinds[0]}.")
    if "spares" in given and len(given) > 1:
        raise click.UsageError("--spares goes without --competitor, --puzzle and --copy.")
    if round_ is None and (needy := {"spares", "slips"} & {*given, *kinds}):
        raise click.UsageError(f"--{needy.pop()} needs --round.")


def _save(folder: Path, target: Path | None, printed: Printed, output: Output) -> None:
    path = target or folder / f"{printed.stem}.pdf"
    if printed.extra:
        path = path.with_stem(path.stem + printed.extra)
    save_pdf(path, printed.pdf)
    row: dict[str, object] = {"source": str(folder), "file": str(path)}
    if printed.advice:
        row["advice"] = printed.advice.strip()
    what = ""
    if printed.count:
        row[f"{printed.of}s"] = printed.count
        what = f"{printed.count} {printed.of}{'s' * (printed.count > 1)} to "
    output.result(row, f"Wrote {what}{path}. {printed.advice}".strip())
