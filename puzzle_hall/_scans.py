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


def mark(puzzle: Puzzle, scan: str | PathLike[str]) -> tuple[Marking, ...]:
    """Read and judge each page of a JPEG, PNG, HEIC, TIFF or PDF file, as `hall mark` does."""
    from hall.stacks.in_process import mark_file
    from judge.boards.sites import site_name

    return tuple(
        Marking(
            page=page,
            verdict=it.verdict.value,
            answer=named(it.answer),
            doubts=tuple(dict.fromkeys(site_name(place.site) for place in it.doubts)),
            faults=tuple(map(str, it.faults)),
            reason=it.reason,
        )
        for page, it in enumerate(mark_file(puzzle._board, fspath(scan)), 1)
    )
