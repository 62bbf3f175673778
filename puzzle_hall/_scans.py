"""Reading sheets."""

from dataclasses import dataclass
from os import PathLike, fspath

from puzzle_hall._puzzles import Answer, Puzzle, named


@dataclass(frozen=True, kw_only=True)
class Marking:
    page: int
    """From 1."""
    verdict: str
    """`correct`, `incorrect`, `review` or `unreadable`."""
    answer: Answer
    """The likeliest reading."""
    doubts: tuple[str, ...]
    """The sites that a judge should look at."""
    faults: tuple[str, ...]
    reason: str
    notation: str = ""
    """How the marks were taken, such as "crosses are shaded". Empty for the usual way."""
    advice: str = ""
    """What to do for better pictures, such as clean the scanner's glass."""


def mark(puzzle: Puzzle, scan: str | PathLike[str]) -> tuple[Marking, ...]:
    """Read and judge each page of a JPEG, PNG, HEIC, TIFF or PDF file, as `hall mark` does."""
    from hall.paper.stacks.files import Refused
    from hall.paper.stacks.in_process import mark_file
    from judge.verdicts.findings import Finding, answer_of, doubts_of, faults_of
    from judge.verdicts.verdict import Verdict

    def marking(page: int, it: Finding) -> Marking:
        return Marking(
            page=page,
            verdict=it.verdict.value,
            answer=named(answer_of(it)),
            doubts=tuple(dict.fromkeys(doubt.name for doubt in doubts_of(it))),
            faults=tuple(map(str, faults_of(it))),
            reason=it.reason,
            notation=it.notation,
            advice=it.advice,
        )

    return tuple(
        marking(it.page.number, Finding(verdict=Verdict.UNREADABLE, reason=it.cause))
        if isinstance(it, Refused)
        else marking(it.page.number, it.finding)
        for it in mark_file(puzzle._board, fspath(scan))
    )
