"""`hall booklet`: print and mark the organiser's own PDF."""

import re
from pathlib import Path

import click
from rich.progress import Progress

from hall.cli.output import Output, console, json_option
from hall.folder.event import for_printing, open_event
from hall.folder.puzzles import told_as
from hall.log.store import InUse
from hall.paper.booklets import drafting, recipients
from hall.paper.booklets.contents import PLACES
from hall.paper.booklets.shelf import Checked, add_booklet, check_booklet, home_of, unplaced
from hall.paper.booklets.stamped import found_grids, stamped
from hall.paper.printing import runs
from hall.paper.printing.press import superseded
from hall.paper.printing.sheets import save_pdf
from judge.engine.actors import Actor, Role
from judge.engine.messages import Command
from judge.marking.pages import MOST_SPARES, GiveSpare, TakeBackSpare
from judge.playoff.lanes import MOST_COPIES
from judge.refusal import Refusal
from judge.setup.programme import puzzles_of
from judge.state import State
from scanner.booklets.document import Booklet
from scanner.booklets.stamping import Grid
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
@click.option("--heat", metavar="ID", help="It is this heat's, which is made if there is none.")
@click.option("--round", "round_", metavar="ID", help="The same for a round.")
@click.option("--solutions", metavar="SOLUTIONS.pdf", type=Path, help="Read the keys from this.")
@json_option
def add(
    folder: Path,
    source: Path,
    name: str | None,
    heat: str | None,
    round_: str | None,
    solutions: Path | None,
    as_json: bool,
) -> None:
    """Make a puzzle of each grid in a PDF, or replace the PDF of a round or heat.

    With no --solutions, where there are puzzle files already, their grids are looked for instead.
    """
    if heat and round_:
        raise click.UsageError("Choose --round or --heat.")
    if solutions and not (heat or round_):
        raise click.UsageError("--solutions needs --round or --heat.")
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,40}", heat or round_ or "-"):
        raise click.UsageError("An ID has up to 40 plain letters, digits and hyphens.")
    output = Output(as_json)
    with output.answering(str(source)):
        state = for_printing(folder, tell=output.say)
        at = _address(state, heat, round_)
        if at and (solutions or _has_no_files(state, at)):
            _draft(folder, state, at, source, solutions, name, output)
        else:
            _place(folder, state, _sought(state, heat, round_), source, name, bool(at), output)
    output.finish()


def _address(state: State, heat: str | None, round_: str | None) -> str:
    staged = f"playoff.heats.{heat}" in dict(state.programme.listings())
    return f"rounds.{round_}" if round_ else f"{'playoff.' * staged}heats.{heat}" if heat else ""


def _has_no_files(state: State, at: str) -> bool:
    if any(it.at == at for it in state.booklets.values()):
        return True
    listing = dict(state.programme.listings()).get(at)
    return not puzzles_of(listing) if listing else at.removeprefix("heats.") not in state.heats


def _draft(
    folder: Path,
    state: State,
    at: str,
    source: Path,
    solutions: Path | None,
    name: str | None,
    output: Output,
) -> None:
    screen = console(stderr=True)
    with Progress(console=screen, transient=True, disable=not screen.is_terminal) as bar:
        task = bar.add_task("Reading the booklet")

        def tell(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total)

        command, notices = drafting.add(folder, state, at, source, solutions, name, tell)
    had, state = dict(state.programme.listings()).get(at), _direct(folder, command, "Setup")
    drafts = [it for it in drafting.drafts_of(state, command.booklet.name) if not it.example]
    for draft in drafts:
        row = {
            "source": str(source),
            "puzzle": draft.puzzle,
            "title": draft.title,
            "page": None if draft.page is None else draft.page + 1,
            "grid_mm": draft.box and [round(it, 1) for it in draft.box],
            "rows": draft.grid and draft.grid.rows,
            "columns": draft.grid and draft.grid.columns,
            "points": draft.points,
            "key": draft.keyed or bool(draft.attached),
            "doubts": draft.doubts,
        }
        facts = [f"page {row['page']}"] * (draft.page is not None)
        facts += ["{} by {}".format(*draft.size) if draft.grid else "marked by eye"]
        facts += ["no points" if draft.points is None else f"{draft.points} points"]
        facts += ["key read" if row["key"] else "no key"] * bool(draft.grid)
        output.result(row, "\n  ".join([f"{draft.title}: {', '.join(facts)}", *draft.doubts]))
    output.all_well = bool(drafts)
    if not had and at.startswith("rounds"):
        notices.append("The round is new, and 60 minutes long. Change that on the Setup page.")
    for notice in (*notices, "Check the puzzles and confirm their keys on the Setup page."):
        output.say(notice)


def _place(
    folder: Path,
    state: State,
    puzzles: list[int],
    source: Path,
    name: str | None,
    all_wanted: bool,
    output: Output,
) -> None:
    with console(stderr=True).status("Looking for the grids"):
        home, missing = add_booklet(folder, state, source, name or source.stem, puzzles)
    if len(missing) < len(puzzles):
        _check(home, state, output)
    for puzzle in (state.puzzles[number] for number in missing):
        fine = not all_wanted and len(missing) < len(puzzles)
        row = {"puzzle": puzzle.file, "page": None}
        output.result(row, f"{told_as(puzzle)}: not found", ok=fine)
    output.say(f"Look at the previews in {home}. To correct a place, edit {PLACES} there.")


@command.command()
@_folder
@click.argument("name", required=False)
@json_option
def check(folder: Path, name: str | None, as_json: bool) -> None:
    """Compare the clues again and redraw the previews, after a correction."""
    output = Output(as_json)
    with output.answering(str(folder)):
        state = for_printing(folder, tell=output.say)
        home = home_of(folder, state, name)
        if home.name in state.booklets:
            raise Refusal("has no puzzle files to compare; check it on the Setup page", str(home))
        _check(home, state, output)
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
@click.option("--page", "pages", type=click.IntRange(1), multiple=True, help="Only this page.")
@click.option("--despite-differences", is_flag=True, help="You have checked them by eye.")
@json_option
def print_(
    folder: Path,
    name: str | None,
    target: Path | None,
    competitor: int | None,
    copy: int,
    spares: int | None,
    pages: tuple[int, ...],
    despite_differences: bool,
    as_json: bool,
) -> None:
    """Stamp the booklet for each competitor, desk by desk, or print numbered spares."""
    if spares and (competitor is not None or copy > 1):
        raise click.UsageError("--spares goes without --competitor and --copy")
    output = Output(as_json)
    with output.answering(str(folder)):
        state = for_printing(folder, tell=output.say)
        home = home_of(folder, state, name)
        if own := state.booklets.get(home.name):
            booklet, grids = found_grids(folder, state, own)
        else:
            booklet, grids = _compared(folder, home, state, despite_differences, output)
        puzzles = own.played if own else [it.puzzle for it in grids]
        if not (spares or competitor or state.competitors):
            output.say("The event has no competitors yet, so this is a spare booklet.")
            spares = 1
        if spares:
            people = recipients.new_spares(folder, state, spares)
            file = f"spares-{people[0].code.spare}-to-{people[-1].code.spare}"
        else:
            everyone = recipients.competitors(state, puzzles, copy)
            people = [it for it in everyone if competitor in (None, it.code.competitor)]
            file = "everyone" if competitor is None else f"competitor-{competitor}"
            file += f"-copy-{copy}" * (copy > 1)
        if not people:
            raise Refusal("no round or heat has that competitor and this booklet's puzzles")
        file += "".join(f"-page-{it}" for it in pages[:9])
        target = target or home / f"{file}.pdf"
        if target.resolve() == Path(booklet.source).resolve():
            raise Refusal("is the booklet itself; print to another file", str(target))
        wanted = sorted({it - 1 for it in pages} or range(len(booklet)))
        with console(stderr=True).status("Stamping"):
            save_pdf(target, stamped(folder, state, booklet, grids, people, wanted))
        if not spares:
            held = puzzles if own else [it.puzzle for it in grids if it.spot.page in wanted]
            holders = [str(it.code.competitor) for it in people]
            runs.record(folder, runs.booklets_printed(state, held, wanted, holders))
        for warning in superseded(folder, state):
            output.say(warning)
        count, each = len(people), len(wanted)
        output.result(
            {"source": str(home), "file": str(target), "booklets": count, "pages": count * each},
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


def _compared(
    folder: Path, home: Path, state: State, despite_differences: bool, output: Output
) -> tuple[Booklet, list[Grid]]:
    checked = _check(home, state, output)
    if not (output.all_well or despite_differences):
        raise Refusal(
            "the booklet and the puzzle files differ; mend one of them, or if they agree "
            "to your eye, add --despite-differences",
            str(home),
        )
    output.all_well = True
    for file in unplaced(folder, state, checked):
        output.say(f"{file} is in no booklet, so it has no code. `hall print` makes its sheets.")
    return checked.booklet, checked.grids


def _direct(folder: Path, order: Command, instead: str = "Spare booklets") -> State:
    try:
        with open_event(folder) as ledger:
            ledger.execute(order, Actor(Role.DIRECTOR, "the command line"))
            return ledger.state
    except InUse:
        cause = f"its server is running, so use {instead} on the director's console"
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
