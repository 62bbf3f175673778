"""`hall validate`"""

import math
from pathlib import Path

import click
from rich.console import Group, RenderableType
from rich.progress import Progress
from rich.table import Table

from hall.cli.output import Output, console, json_option
from hall.cli.starts import clock_time
from hall.folder.cautions import cautions
from hall.folder.edits import Edits
from hall.folder.event import sift
from hall.folder.event_file import read_event_file
from hall.folder.numbering import in_play
from hall.folder.proofs import PROOF_TIMEOUT_S, Proofs
from hall.folder.puzzles import portable
from hall.folder.tables.problems import Problems, refuse_any
from hall.log.ledger import read_state
from hall.paper.printing.runs import to_come
from judge.engine.actors import SERVER
from judge.engine.fold import play
from judge.people.entrants import Team
from judge.playoff.heat import Heat
from judge.playoff.plan import PlayoffPlan, Stage, short_of_puzzles
from judge.puzzles.formats import parse
from judge.refusal import Refusal
from judge.setup.puzzles import slots_of
from judge.state import State


@click.command("validate")
@click.argument("folders", metavar="DIR...", nargs=-1, required=True)
@click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=PROOF_TIMEOUT_S,
    show_default=True,
    help="Seconds for each proof.",
)
@click.option(
    "--waive", multiple=True, metavar="PUZZLE", help="Accept a proof that ran out of time."
)
@json_option
def command(
    folders: tuple[str, ...], timeout: float, waive: tuple[str, ...], as_json: bool
) -> None:
    """Check an event's files, prove its puzzles unique and show its schedule and starts."""
    if math.isnan(timeout):
        raise click.BadParameter("nan is not a number of seconds.", param_hint="--timeout")
    output = Output(as_json)
    for source in folders:
        try:
            _validate(source, output, timeout, waive)
        except Problems as found:
            for problem in [found] if as_json else found.problems:
                output.refuse(source, problem)
        except Refusal as refusal:
            output.refuse(source, refusal)
    output.finish()


def _validate(source: str, output: Output, timeout: float, waive: tuple[str, ...]) -> None:
    state = read_state(Path(source))
    errors = console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Proving the puzzles")
        proofs = Proofs(
            Path(source),
            timeout,
            [portable(name) for name in waive],
            lambda done, total: bar.update(task, completed=done, total=total),
        )
        edits = Edits(Path(source), state, proofs)
    sifted = sift(state, edits)
    refuse_any(sifted.refused)
    notes = (note for it in edits.proposals for note in it.notes)
    notices = [*dict.fromkeys((*notes, *sifted.notices))]
    for each in sifted.commands:  # On this copy alone: nothing is logged.
        play(state, each, SERVER, state.at)
    _refuse_unfinished(Path(source), state)
    for played in to_come(state):
        notices += (f"{played.timing.name}: {it.words}" for it in cautions(state, played))
    puzzles = [state.puzzles[number] for number in sorted(in_play(state))]
    row = {
        "source": source,
        "ok": True,
        "competitors": len(state.competitors),
        "teams": len(state.teams),
        "rounds": len(state.rounds),
        "puzzles": len(puzzles),
        "waived": [puzzle.file for puzzle in puzzles if puzzle.waived],
        "notices": notices,
    }
    tables = [_schedule(state)] if state.rounds else []
    tables += [table for heat in state.heats.values() for table in _tables(state, heat)]
    if state.playoff.plan:
        tables.append(_play_off(state, state.playoff.plan))
    output.result(row, Group(*tables, *notices, f"{state.name} is ready."))


def _refuse_unfinished(folder: Path, state: State) -> None:
    """A server takes such an event, so that it can be finished on the Setup page."""
    _, file = read_event_file(folder)
    if not any(state.programme.listings()):
        raise file.refusal("has no [rounds.ID] and no [heats.ID]")
    problems = [
        file.refusal(f"{listing.id} has no puzzles yet", *at.split("."), "puzzles")
        for at, listing in state.programme.listings()
        if all(it.reserve for it in slots_of(listing)) and not isinstance(listing, Stage)
    ]
    if plan := state.programme.playoff:
        for key, needed in short_of_puzzles(plan).items():
            cause = f"needs {needed} puzzles" if needed > 1 else "has no puzzles yet"
            problems.append(file.refusal(f"{key} {cause}", "playoff", "heats", key, "puzzles"))
    problems += [Refusal(it.obstacle, it.name) for it in state.heats.values() if it.obstacle]
    if not state.competitors:
        problems.append(file.refusal("has no roster, and nobody is on the People page"))
    refuse_any(problems)


def _schedule(state: State) -> RenderableType:
    people = f"Competitors: {len(state.competitors)}. Teams: {len(state.teams)}."
    table = Table("", "Round", "Starts", "Minutes", "Puzzles", "Points", "Bonus", caption=people)
    for plan in (it.plan for it in state.rounds.values()):
        table.add_row(
            plan.label,
            plan.name + " (teams)" * plan.teams,
            plan.starts,
            f"{plan.length_ms / 60_000:g}",
            str(len(plan.items)),
            str(sum(item.points for item in plan.items)),
            str(plan.bonus.per_minute),
        )
    return table


def _play_off(state: State, plan: PlayoffPlan) -> RenderableType:
    def titles(numbers: tuple[int, ...]) -> str:
        return ", ".join(state.puzzles[number].title for number in numbers)

    title = f"Play-off: {plan.format}, {plan.qualifiers} qualifiers"
    table = Table("", "Heat", "Puzzles", "Reserves", title=title)
    for stage in plan.stages:
        puzzles = titles(stage.puzzles)
        if stage.picked_by:
            puzzles = f"Picked from: {puzzles or 'the same pool'}"
        table.add_row(stage.id, stage.name, puzzles, titles(stage.reserves))
    return table


def _tables(state: State, heat: Heat) -> list[RenderableType]:
    lanes = Table("Seed", "Desk", "Name", "Country", "Points", "Start", title=heat.name)
    for lane in heat.lanes.values():
        who = state.teams.get(lane.competitor) or state.competitors[lane.competitor]
        points = "" if isinstance(who, Team) or who.points is None else str(who.points)
        start = clock_time(lane.start_ms // 1000)
        lanes.add_row(str(lane.seed), str(lane.desk), who.name, who.country, points, start)
    puzzles = Table("", "Puzzle", "File", "Revision", "Solutions")
    for order, number in enumerate(heat.puzzles, 1):
        puzzle = state.puzzles[number]
        by_eye = parse(puzzle.text, puzzle.file).puzzle.solution_picture()
        puzzles.add_row(
            str(order),
            puzzle.title,
            puzzle.file,
            str(puzzle.revision),
            "by eye" if by_eye else "unproved" if puzzle.waived else "one",
        )
    return [lanes, puzzles]
