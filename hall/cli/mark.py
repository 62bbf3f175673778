"""`hall mark`: the verdict on each page of some scans."""

import asyncio
import os
import sys
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterable
from contextlib import aclosing, closing
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click
from rich.progress import MofNCompleteColumn, Progress

from hall.cli import verdicts
from hall.cli.output import Output, console, json_option
from hall.cli.puzzles import load_board, puzzle_options
from hall.paper.stacks.files import Refused
from hall.paper.stacks.marking import Status, key_of, mark_against, mark_by_code
from hall.paper.stacks.sorting import Sorter
from hall.paper.stacks.stack import Stack, open_stack
from hall.paper.stacks.summary import HELD, Summary
from judge.puzzles.puzzle import Puzzle
from judge.refusal import Refusal
from judge.verdicts.verdict import Verdict

if TYPE_CHECKING:
    from judge.puzzles.solver import Proof

_Item = TypeVar("_Item")

_HARMLESS = (Status.READ, Status.RESCAN, Status.REPEAT, Status.BLANK, Status.COVER)


@click.command()
@click.argument("source", metavar="PUZZLE|EVENT_DIR")
@click.argument("scans", metavar="SCAN...", nargs=-1)
@click.option("--overlay", metavar="DIR", type=Path, help="Draw what was read, a picture a page.")
@click.option("--heat", metavar="ID", help="With an event, expect only this heat's sheets.")
@click.option("--record", is_flag=True, help="File rounds' booklets in the event's log.")
@click.option("--workers", type=click.IntRange(1, 60), metavar="N", help="By default, one a core.")
@puzzle_options
@json_option
def command(
    source: str,
    scans: tuple[str, ...],
    overlay: Path | None,
    heat: str | None,
    record: bool,
    workers: int | None,
    genre: str | None,
    options: tuple[str, ...],
    as_json: bool,
) -> None:
    """Mark each page as correct, incorrect, review or unreadable.

    A SCAN is a JPEG, PNG, HEIC, TIFF or PDF, or a folder of them. With a PUZZLE, each page is its
    sheet or a bare square grid with the same clues. With an event's folder, each page goes to the
    competitor and puzzle that its code names. --record also marks filed scans again if their key
    has changed, and then needs no SCAN.
    """
    if not (scans or record):
        raise click.UsageError("Missing argument 'SCAN...'.")
    is_event = os.path.isdir(source)  # noqa: PTH112 (Path raises on a URL too long for a name.)
    if heat and not is_event:
        raise click.UsageError("--heat needs an event's folder in place of the puzzle.")
    if is_event and (genre or options):
        raise click.UsageError("An event's puzzles take no --genre or --option.")
    if record and (heat or overlay or not is_event):
        raise click.UsageError("--record needs an event's folder, and no --heat or --overlay.")
    output = Output(as_json)
    with output.answering(source):
        if record:
            asyncio.run(_record(output, Path(source), scans, workers))
        elif is_event:
            asyncio.run(_mark_event(output, source, heat, scans, workers, _made(overlay)))
        else:
            key = key_of(load_board(source, genre, options), _prove)
            asyncio.run(_mark_puzzle(output, key, scans, workers, _made(overlay)))
    output.finish()


def _prove(puzzle: Puzzle, limit_s: float) -> "Proof":
    from hall.workers.prover import Prover

    with Prover() as prover:
        return prover.prove(puzzle, limit_s, puzzle.name)


async def _mark_puzzle(
    output: Output, key: bytes, scans: Iterable[str], workers: int | None, overlay: Path | None
) -> None:
    summary, advise = Summary(), _adviser()
    async with open_stack(scans, workers) as stack:
        async for results in _counting(mark_against(stack, key, overlay), stack):
            for result in results:
                summary.add(result)
                if isinstance(result, Refused):
                    _refuse(output, result)
                    continue
                verdict = result.finding.verdict
                line = verdicts.line(result, verdict)
                output.result(verdicts.row(result), line, ok=verdict is Verdict.CORRECT)
                advise(result.finding.advice)
    if len(stack.pages) > 1:
        _tell(summary.of_one_puzzle())


async def _mark_event(
    output: Output,
    source: str,
    heat: str | None,
    scans: Iterable[str],
    workers: int | None,
    overlay: Path | None,
) -> None:
    # The log is slow to import for one photo.
    from hall.paper.keys import Keys
    from hall.paper.stacks.by_code import ByCode
    from hall.paper.stacks.event import EventSheets

    event, summary, advise = EventSheets(Path(source), heat), Summary(), _adviser()
    async with open_stack(scans, workers) as stack:
        keys = Keys(Path(source), event.state.puzzles, stack.workers)
        by_code = ByCode(stack, event.state, keys, event.puzzles)
        with closing(keys), Sorter() as sorter:
            marked = mark_by_code(stack, by_code, event.look_up, overlay)
            async for results in _counting(marked, stack):
                for result in results:
                    if isinstance(result, Refused):
                        summary.add(result)
                        _refuse(output, result)
                        continue
                    summary.add(result := sorter.file(result))
                    word = result.finding.verdict if result.label else result.status
                    line = verdicts.line(result, word)
                    output.result(verdicts.row(result), line, ok=result.status in _HARMLESS)
                    advise(result.finding.advice)
    standing = {entry: sorter.verdict(entry) for entry in sorted(sorter.entries)}
    missing = sorter.missing(event.expected)
    row = {
        "source": source,
        "answers": [entry._asdict() | {"verdict": it or HELD} for entry, it in standing.items()],
        "missing": [entry._asdict() for entry in missing],
    }
    output.result(row, ok=not missing and set(standing.values()) <= {Verdict.CORRECT})
    _tell(summary.of_event(sorter, event))


async def _record(output: Output, folder: Path, scans: Iterable[str], workers: int | None) -> None:
    from hall.folder.event import open_event
    from hall.paper.stacks.recording import Recording

    with open_event(folder) as ledger:
        recording, advise = Recording(ledger), _adviser()
        async with open_stack(scans, workers) as stack:
            async for filed in _counting(recording.file(stack), stack):
                if isinstance(filed, Refused):
                    _refuse(output, filed)
                    continue
                for outcome in filed.outcomes:
                    row, line = verdicts.filed(filed.page, outcome, ledger.state)
                    output.result(row, line, ok=outcome.status in _HARMLESS)
                    for finding in outcome.findings:
                        advise(finding.advice)
    _tell(recording.summary())


def _adviser() -> Callable[[str], None]:
    """Each piece of advice is told once, and at once, so that the next stack is better."""

    @cache
    def advise(advice: str) -> None:
        if advice:
            console(stderr=True).print(f"Advice: {advice}", style="yellow", soft_wrap=True)

    return advise


def _made(folder: Path | None) -> Path | None:
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"cannot be made a folder: {error.strerror}", str(folder)) from None
    return folder


async def _counting(pages: AsyncGenerator[_Item], stack: Stack) -> AsyncIterator[_Item]:
    """The progress bar is hidden while a line is printed, since both may share a screen."""
    screen = console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    async with aclosing(pages):
        if len(stack.pages) == 1 or not screen.is_terminal:
            async for page in pages:
                yield page
            return
        with Progress(*columns, console=screen, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task("Marking", total=len(stack.pages))
            async for page in pages:
                bar.advance(task)
                if sys.stdout.isatty():
                    bar.stop()
                yield page
                bar.start()


def _tell(lines: Iterable[str]) -> None:
    console(stderr=True).print("\n" + "\n".join(lines), soft_wrap=True)


def _refuse(output: Output, refused: Refused) -> None:
    page = refused.page
    row: dict[str, object] = {"source": page.source, "file": page.file, "error": str(refused)}
    output.result(row if refused.whole_file else row | {"page": page.number}, ok=False)
    if not output.as_json:
        click.echo(f"Error: {refused}", err=True)
