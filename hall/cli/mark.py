"""`hall mark`: the verdict on each page of some scans."""

from collections.abc import Iterator
from functools import cached_property

import click
from rich.progress import Progress
from rich.text import Text

from hall.cli.output import Output, console, json_option
from hall.cli.puzzles import load_board, puzzle_options
from hall.workers.prover import Prover
from judge.boards.layers import Answer
from judge.boards.sites import site_name
from judge.marking import mark
from judge.puzzle import Puzzle
from judge.reading import Reading
from judge.refusal import Refusal
from judge.verdict import Marking, Verdict
from scanner.pictures import Picture, Scan
from scanner.reading import read_page

_SOLVING_SECONDS = 20
_MOST_SHOWN = 12
_STYLES = {Verdict.CORRECT: "green", Verdict.INCORRECT: "red"}


@click.command()
@click.argument("source", metavar="PUZZLE")
@click.argument("scans", metavar="SCAN...", nargs=-1, required=True)
@puzzle_options
@json_option
def command(
    source: str, scans: tuple[str, ...], genre: str | None, options: tuple[str, ...], as_json: bool
) -> None:
    """Mark each page as correct, incorrect, review or unreadable.

    A SCAN is a JPEG, PNG, HEIC, TIFF or PDF of a sheet from `hall sheet` or `hall print`, or of
    a bare square grid with the same clues.
    """
    output = Output(as_json)
    with output.answering(source):
        board = load_board(source, genre, options)
        marker = _Marker(board.puzzle, board.answer)
        for name in scans:
            with output.answering(name), Scan(name) as scan:
                for index in _counting(len(scan), as_json):
                    with output.answering(name):
                        marking = marker.mark(scan.page(index))
                        _report(output, name, index + 1, len(scan), marking)
    output.finish()


class _Marker:
    def __init__(self, puzzle: Puzzle, stated: Answer) -> None:
        self.puzzle, self.stated, self.template = puzzle, stated, puzzle.template()

    @cached_property
    def solution(self) -> Answer | None:
        if not self.puzzle.check(self.stated):
            return self.puzzle.understand(self.stated)[0]
        try:
            with Prover() as prover:
                proof = prover.prove(self.puzzle, _SOLVING_SECONDS, self.puzzle.name)
        except Refusal:  # Verdicts come from the rules, so marking goes on without it.
            return None
        return proof.solutions[0] if proof.count == 1 else None

    def mark(self, page: Picture) -> Marking:
        scanned = read_page(page, self.template)
        return mark(self.puzzle, scanned, self.solution if isinstance(scanned, Reading) else None)


def _counting(pages: int, as_json: bool) -> Iterator[int]:
    """People see a line for each page. While a script takes those lines, they see a bar."""
    screen = console(stderr=True)
    hidden = pages == 1 or not as_json or not screen.is_terminal
    with Progress(console=screen, transient=True, disable=hidden, redirect_stdout=False) as bar:
        yield from bar.track(range(pages), description="Marking")


def _report(output: Output, source: str, page: int, pages: int, marking: Marking) -> None:
    doubts = list(dict.fromkeys(site_name(place.site) for place in marking.doubts))
    row = {
        "source": source,
        "page": page,
        "verdict": marking.verdict.value,
        "doubts": doubts,
        "faults": [str(fault) for fault in marking.faults],
        "reason": marking.reason,
    }
    shown = Text(f"{source}, page {page}: " if pages > 1 else f"{source}: ")
    shown.append(marking.verdict.value, f"bold {_STYLES.get(marking.verdict, 'yellow')}")
    if marking.reason:
        shown.append(f": {marking.reason}")
    if marking.verdict is Verdict.REVIEW:
        more = f" and {len(doubts) - _MOST_SHOWN} more" * (len(doubts) > _MOST_SHOWN)
        shown.append(f". Look at {', '.join(doubts[:_MOST_SHOWN])}{more}.")
    output.result(row, shown, ok=marking.verdict is Verdict.CORRECT)
