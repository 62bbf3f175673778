"""`hall mark`: the verdict on each page of some scans."""

import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TypeVar

import click
from rich.progress import MofNCompleteColumn, Progress
from rich.text import Text

from hall.cli.output import Output, console, json_option
from hall.cli.puzzles import load_board, puzzle_options
from hall.stacks.files import Refused
from hall.stacks.marking import Key, Result, Status, mark_against, mark_by_code
from hall.stacks.sorting import Sorter
from hall.stacks.stack import Stack
from hall.stacks.summary import HELD, Summary
from judge.boards.sites import site_name
from judge.refusal import Refusal
from judge.verdict import Verdict

_Item = TypeVar("_Item")

_MOST_SHOWN = 12
_STYLES = {Verdict.CORRECT: "green", Verdict.INCORRECT: "red"}
_HARMLESS = (Status.READ, Status.RESCAN, Status.REPEAT, Status.BLANK, Status.COVER)
_TWINS = {
    Status.REPEAT: "the same picture as",
    Status.RESCAN: "the same sheet as",
    Status.CLASH: "held for a person: a different sheet for this answer is",
}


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
                output.result(_row(result), _line(result, result.marking.verdict), ok=correct)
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
                output.result(_row(result), _line(result, word), ok=result.status in _HARMLESS)
    verdicts = {entry: sorter.verdict(entry) for entry in sorted(sorter.entries)}
    missing = sorter.missing(event.expected)
    row = {
        "source": source,
        "answers": [entry._asdict() | {"verdict": it or HELD} for entry, it in verdicts.items()],
        "missing": [entry._asdict() for entry in missing],
    }
    output.result(row, ok=not missing and set(verdicts.values()) <= {Verdict.CORRECT})
    _tell(summary.of_event(sorter, event))


def _record(output: Output, folder: Path, scans: Iterable[str], workers: int | None) -> None:
    from hall.folder.event import open_event
    from hall.stacks.filing import Filer, Tally
    from judge.championship.marking.finalising import obstacles
    from judge.roles import SERVER

    tally, puzzles = Tally(), set()
    with open_event(folder) as ledger:
        state = ledger.state
        if not state.rounds:
            raise Refusal("has no rounds; a heat's sheets are scanned at its stations", str(folder))
        with Stack(scans, workers) as stack:
            for filed in _counting(Filer(folder, state).sort(stack), stack):
                tally.add(filed)
                if isinstance(filed, Refused):
                    _refuse(output, filed)
                    continue
                if command := filed.command:
                    ledger.execute(command, SERVER)
                page = filed.page
                for status, reason, found, _ in filed.outcomes:
                    row: dict[str, object] = {"source": page.source, "file": page.file}
                    row |= {"page": page.number, "status": status.value, "reason": reason}
                    words = [str(page), status.value, reason]
                    if found and found.entrant:
                        puzzles.add(found.puzzle)
                        row |= {"competitor": found.entrant, "puzzle": found.puzzle}
                        row["verdicts"] = list(found.verdicts)
                        words.insert(1, f"{state.name_of(found.entrant)}, puzzle {found.puzzle}")
                        words.insert(3, ", ".join(found.verdicts))
                    line = Text(": ".join(filter(None, words)))
                    output.result(row, line, ok=status in _HARMLESS)
    lines = [f"Pages: {tally}"]
    for round_ in (it for it in state.rounds.values() if puzzles & it.plan.places.keys()):
        left = "; ".join(obstacles(state, round_)) or "nothing is missing or in doubt"
        lines.append(f"{round_.plan.name}: {left}")
    _tell(lines)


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


def _doubts(result: Result) -> list[str]:
    return list(dict.fromkeys(site_name(place.site) for place in result.marking.doubts))


def _row(result: Result) -> dict[str, object]:
    page, marking, twin = result.page, result.marking, result.twin
    extras = {
        "code": result.code and asdict(result.code),
        "twin": twin and {"file": twin.file, "page": twin.number},
        "overlay": result.overlay and str(result.overlay),
    }
    return {
        "source": page.source,
        "file": page.file,
        "page": page.number,
        "verdict": marking.verdict.value,
        "doubts": _doubts(result),
        "faults": [str(fault) for fault in marking.faults],
        "reason": marking.reason,
        "status": result.status.value,
        **(result.entry._asdict() if result.entry else {}),
        **{name: value for name, value in extras.items() if value},
    }


def _line(result: Result, word: Verdict | Status) -> Text:
    marking, doubts = result.marking, _doubts(result)
    shown = Text(f"{result.page}: " + f"{result.label}: " * bool(result.label))
    shown.append(word.value, f"bold {_STYLES.get(marking.verdict, 'yellow')}")
    if marking.reason and word is not Status.BLANK:
        shown.append(f": {marking.reason}")
    if marking.verdict is Verdict.REVIEW and doubts:
        more = f" and {len(doubts) - _MOST_SHOWN} more" * (len(doubts) > _MOST_SHOWN)
        shown.append(f". Look at {', '.join(doubts[:_MOST_SHOWN])}{more}.")
    if result.twin:
        shown.append(f" ({_TWINS[result.status]} {result.twin})")
    return shown
