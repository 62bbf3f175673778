"""`hall booklet`: print and mark the organiser's own PDF."""

from pathlib import Path

import click

from hall.cli.output import Output, console, json_option
from hall.folder.event import for_printing, open_event
from hall.folder.puzzles import told_as
from hall.folder.templates import keep_original
from hall.log.store import InUse
from hall.paper.booklets import recipients
from hall.paper.booklets.contents import PLACES
from hall.paper.booklets.shelf import Checked, add_booklet, check_booklet, home_of, unplaced
from hall.paper.printing.press import superseded
from hall.paper.printing.sheets import save_pdf
from judge.engine.actors import Actor, Role
from judge.engine.messages import Command
from judge.marking.pages import MOST_SPARES, GiveSpare, TakeBackSpare
from judge.playoff.lanes import MOST_COPIES
from judge.refusal import Refusal
from judge.state import State
from scanner.booklets.stamping import original_of, stamp_booklets
from scanner.reading.printed_clues import HOW_TO_INSTALL, has_tesseract

_MOST_SHOWN = 12
_folder = click.argument("folder", metavar="DIR", type=Path)
_spare = click.argument("spare", type=click.IntRange(1, MOST_SPARES))


@click.group()
def command() -> None:
    """Use your own PDF: add it, check it, print it, and give out its spares."""


@command.command()
@_folder
@click.argument("source", metavar="BOOKLET.pdf", type=Path)
@click.option("--name", help="By default, the file's name.")
@click.option("--heat", metavar="ID", help="It holds this heat's puzzles, all of them.")
@click.option("--round", "round_", metavar="ID", help="It holds this round's puzzles, all of them.")
@json_option
def add(
    folder: Path,
    source: Path,
    name: str | None,
    heat: str | None,
    round_: str | None,
    as_json: bool,
) -> None:
    """Find the event's puzzles in a PDF, and compare their clues with the puzzle files."""
    if heat and round_:
        raise click.UsageError("Choose --round or --heat.")
    output = Output(as_json)
    with output.answering(str(source)):
        state = for_printing(folder, tell=output.say)
        puzzles = _sought(state, heat, round_)
        with console(stderr=True).status("Looking for the grids"):
            home, missing = add_booklet(folder, state, source, name or source.stem, puzzles)
        if len(missing) < len(puzzles):
            _check(home, state, output)
        for puzzle in (state.puzzles[number] for number in missing):
            fine = not (heat or round_) and len(missing) < len(puzzles)
            row = {"puzzle": puzzle.file, "page": None}
            output.result(row, f"{told_as(puzzle)}: not found", ok=fine)
        output.say(f"Look at the previews in {home}. To correct a place, edit {PLACES} there.")
    output.finish()


@command.command()
@_folder
@click.argument("name", required=False)
@json_option
def check(folder: Path, name: str | None, as_json: bool) -> None:
    """Compare the clues again and redraw the previews, after a correction."""
    output = Output(as_json)
    with output.answering(str(folder)):
        _check(home_of(folder, name), for_printing(folder, tell=output.say), output)
    output.finish()


@command.command("print")
@_folder
@click.argument("name", required=False)
@click.option("-o", "--output", "target", metavar="FILE.pdf", type=Path, help="Write here.")
@click.option("--competitor", type=int, metavar="N", help="Only the competitor with this number.")
@click.option(
    "--copy", type=click.IntRange(1, MOST_COPIES), default=1, help="2 or more for clean copies."
)
@click.option(
    "--spares", type=click.IntRange(1, 500), metavar="N", help="So many spares, and no others."
)
@click.option("--despite-differences", is_flag=True, help="You have checked them by eye.")
@json_option
def print_(
    folder: Path,
    name: str | None,
    target: Path | None,
    competitor: int | None,
    copy: int,
    spares: int | None,
    despite_differences: bool,
    as_json: bool,
) -> None:
    """Stamp the booklet for each competitor, desk by desk, or print numbered spares."""
    if spares and (competitor is not None or copy > 1):
        raise click.UsageError("--spares goes without --competitor and --copy")
    output = Output(as_json)
    with output.answering(str(folder)):
        home, state = home_of(folder, name), for_printing(folder, tell=output.say)
        checked = _check(home, state, output)
        if not (output.all_well or despite_differences):
            raise Refusal(
                "the booklet and the puzzle files differ; mend one of them, or if they agree "
                "to your eye, add --despite-differences",
                str(home),
            )
        output.all_well = True
        for file in unplaced(folder, state, checked):
            output.say(
                f"{file} is in no booklet, so it has no code. `hall print` makes its sheets."
            )
        if spares:
            people = recipients.new_spares(folder, state, spares)
            file = f"spares-{people[0].code.spare}-to-{people[-1].code.spare}"
        else:
            everyone = recipients.competitors(state, checked.proofs, copy)
            people = [it for it in everyone if competitor in (None, it.code.competitor)]
            file = "everyone" if competitor is None else f"competitor-{competitor}"
            file += f"-copy-{copy}" * (copy > 1)
        if not people:
            raise Refusal("no round or heat has that competitor and this booklet's puzzles")
        target = target or home / f"{file}.pdf"
        if target.resolve() == Path(checked.booklet.source).resolve():
            raise Refusal("is the booklet itself; print to another file", str(target))
        with console(stderr=True).status("Stamping"):
            pdf = stamp_booklets(checked.booklet, checked.grids, people, state.name)
        for grid in checked.grids:
            keep_original(folder, grid.template.fingerprint, original_of(checked.booklet, grid))
        save_pdf(target, pdf)
        for warning in superseded(folder, state):
            output.say(warning)
        count, pages = len(people), len(checked.booklet)
        output.result(
            {"source": str(home), "file": str(target), "booklets": count, "pages": count * pages},
            f"Wrote {count} booklet{'s' * (count > 1)} to {target}. Print on one side.",
        )
    output.finish()


@command.command()
@_folder
@_spare
@click.argument("competitor", type=click.IntRange(1, 65_535))
def give(folder: Path, spare: int, competitor: int) -> None:
    """Record that a competitor or team, by number, was given a spare."""
    if spare > recipients.last_spare(folder):
        raise Refusal(f"no spare {spare} has been printed", str(folder))
    state = _direct(folder, GiveSpare(spare=spare, competitor=competitor))
    console().print(f"Spare {spare} now belongs to {state.name_of(competitor)}.")


@command.command("take-back")
@_folder
@_spare
def take_back(folder: Path, spare: int) -> None:
    """Undo the giving of a spare."""
    _direct(folder, TakeBackSpare(spare=spare))
    console().print(f"Spare {spare} now belongs to nobody.")


def _sought(state: State, heat: str | None, round_: str | None) -> list[int]:
    if round_:
        return list(state.round(round_).plan.places)
    if heat:
        return list(state.heat(heat).puzzles)
    if state.rounds:
        raise Refusal("say what the booklet holds, with --round or --heat")
    return list(dict.fromkeys(number for it in state.heats.values() for number in it.puzzles))


def _direct(folder: Path, order: Command) -> State:
    try:
        with open_event(folder) as ledger:
            ledger.execute(order, Actor(Role.DIRECTOR, "the command line"))
            return ledger.state
    except InUse:
        cause = "its server is running, so use Spare booklets on the director's console"
        raise Refusal(cause, str(folder)) from None


def _check(home: Path, state: State, output: Output) -> Checked:
    if not has_tesseract():
        output.say(f"Numbers and letters are not compared: {HOW_TO_INSTALL}.")
    with console(stderr=True).status("Comparing the clues"):
        checked = check_booklet(home, state)
    for grid in checked.grids:
        puzzle, proof = state.puzzles[grid.puzzle], checked.proofs[grid.puzzle]
        sure = [str(it) for it in proof.differences if it.sure]
        unsure = [str(it) for it in proof.differences if not it.sure]
        row = {
            "puzzle": puzzle.file,
            "page": grid.spot.page + 1,
            "compared": proof.compared,
            "not_compared": proof.passed_over,
            "differences": sure,
            "unread": unsure,
        }
        head = f"{told_as(puzzle)}: page {grid.spot.page + 1}, {proof.compared} clues compared"
        head += f", {proof.passed_over} not" * bool(proof.passed_over)
        head += f"; {len(sure) or 'no'} difference{'s' * (len(sure) != 1)}"
        lines = [*sure, *unsure]
        if len(lines) > _MOST_SHOWN:
            lines[_MOST_SHOWN:] = [f"and {len(lines) - _MOST_SHOWN} more, ringed on the preview"]
        output.result(row, "\n  ".join([head, *lines]), ok=not sure)
    return checked
