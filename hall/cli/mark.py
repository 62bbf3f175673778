"""`hall mark`: the verdict on each page of some scans."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import click
from rich.progress import MofNCompleteColumn, Progress

from hall.cli import verdicts
from hall.cli.output import Output, console, json_option
from hall.cli.puzzles import load_board, puzzle_options
from hall.stacks.files import Refused
from hall.stacks.marking import Key, Status, mark_against, mark_by_code
from hall.stacks.sorting import Sorter
from hall.stacks.stack import Stack
from hall.stacks.summary import HELD, Summary
from judge.refusal import Refusal
from judge.verdict import Verdict

_Item = TypeVar("_Item")

_HARMLESS = (Status.READ, Status.RESCAN, Status.REPEAT, Status.BLANK, Status.COVER)


@click.command()
@click.argument("source", metavar="PUZZLE|EVENT_DIR")
@click.argument("scans", metavar="SCAN...", nargs=-1, required=True)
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
    competitor and puzzle that its code names.
    """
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
            _record(output, Path(source), scans, workers)
        elif is_event:
            _mark_event(output, source, heat, scans, workers, overlay)
        else:
            key = Key(load_board(source, genre, options))
            _mark_puzzle(output, key, scans, workers, overlay)
    output.finish()


def _mark_puzzle(
    output: Output, key: Key, scans: Iterable[str], workers: int | None, overlay: Path | None
) -> None:
    summary = Summary()
    with Stack(scans, workers) as stack:
        for result in _counting(mark_against(stack, key, _made(overlay)), stack):
            summary.add(result)
            if isinstance(result, Refused):
                _refuse(output, result)
            else:
                correct = result.marking.verdict is Verdict.CORRECT
                line = verdicts.line(result, result.marking.verdict)
                output.result(verdicts.row(result), line, ok=correct)
    if len(stack.pages) > 1:
        _tell(summary.of_one_puzzle())


def _mark_event(
    output: Output,
    source: str,
    heat: str | None,
    scans: Iterable[str],
    workers: int | None,
    overlay: Path | None,
) -> None:
    from hall.stacks.event import EventSheets  # The log is slow to import for one photo.

    event, summary = EventSheets(Path(source), heat), Summary()
    with Stack(scans, workers) as stack, Sorter() as sorter:
        for page in _counting(mark_by_code(stack, event.look_up, _made(overlay)), stack):
            if isinstance(page, Refused):
                summary.add(page)
                _refuse(output, page)
                continue
            for result in map(sorter.file, page):
                summary.add(result)
                word = result.marking.verdict if result.label else result.status
                line = verdicts.line(result, word)
                output.result(verdicts.row(result), line, ok=result.status in _HARMLESS)
    standing = {entry: sorter.verdict(entry) for entry in sorted(sorter.entries)}
    missing = sorter.missing(event.expected)
    row = {
        "source": source,
        "answers": [entry._asdict() | {"verdict": it or HELD} for entry, it in standing.items()],
        "missing": [entry._asdict() for entry in missing],
    }
    output.result(row, ok=not missing and set(standing.values()) <= {Verdict.CORRECT})
    _tell(summary.of_event(sorter, event))


def _record(output: Output, folder: Path, scans: Iterable[str], workers: int | None) -> None:
    from hall.folder.event import open_event
    from hall.stacks.recording import Recording

    with open_event(folder) as ledger:
        recording = Recording(ledger)
        with Stack(scans, workers) as stack:
            for filed in _counting(recording.file(stack), stack):
                if isinstance(filed, Refused):
                    _refuse(output, filed)
                    continue
                for outcome in filed.outcomes:
                    row, line = verdicts.filed(filed.page, outcome, ledger.state)
                    output.result(row, line, ok=outcome.status in _HARMLESS)
    _tell(recording.summary())


def _made(folder: Path | None) -> Path | None:
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"cannot be made a folder: {error.strerror}", str(folder)) from None
    return folder


def _counting(pages: Iterable[_Item], stack: Stack) -> Iterator[_Item]:
    """The bar steps aside for each line, since standard output may be the same screen."""
    screen = console(stderr=True)
    if len(stack.pages) == 1 or not screen.is_terminal:
        yield from pages
        return
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=screen, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Marking", total=len(stack.pages))
        for page in pages:
            bar.advance(task)
            if sys.stdout.isatty() or isinstance(page, Refused):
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
