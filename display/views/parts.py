"""What a page must know of an item to ask a judge for its parts or its score."""

from typing_extensions import TypedDict

from judge.marking.counts import count_of
from judge.marking.rereading import read_scan
from judge.puzzles.boards.sites import site_name
from judge.rounds.booklet import Booklet
from judge.rounds.plan import RoundPlan
from judge.rounds.round import Round
from judge.verdicts.scan import Scan

_MOST_NAMED = 12


class CountedParts(TypedDict):
    of: str
    steps: list[int]
    which: bool
    """Whether to ask which are right, and not how many."""


def parts_view(plan: RoundPlan, item: int) -> CountedParts | None:
    parts = plan.counted.get(item)
    return {"of": parts.of, "steps": [*parts.steps], "which": parts.which} if parts else None


def typed_score(booklet: Booklet) -> str | None:
    return f"{booklet.typed.points:f}" if booklet.typed else None


class Proposal(TypedDict):
    """The scanner's count, for a judge to accept."""

    solved: int | list[int]
    words: str
    doubts: str


def count_words(round_: Round, scan: Scan, item: int) -> str:
    if not (count := count_of(round_, scan, round_.plan.items[item - 1].part)):
        return ""
    parts, solved = round_.plan.counted[item], count.mark.solved or 0
    many = f"{solved if isinstance(solved, int) else len(solved)} of {len(parts.steps)} {parts.of}"
    which = f" ({', '.join(map(str, solved))})" if isinstance(solved, tuple) else ""
    return f"{many} right{which}"


def proposal(round_: Round, booklet: Booklet, item: int) -> Proposal | None:
    scan, part = read_scan(round_, booklet, item), round_.plan.items[item - 1].part
    count = count_of(round_, scan, part) if scan and item not in booklet.marks else None
    if not (scan and count and (tally := scan.triage_of(part).tally)):
        return None
    doubts = [f"A judge must look: {count.caution}."] * bool(count.caution)
    if count.doubtful and (of := round_.plan.counted[item].of) != "cells":
        doubts.append(f"Doubtful {of}: {_some([*map(str, count.doubtful)])}.")
    if tally.doubts:
        doubts.append(f"Doubtful cells: {_some([*map(site_name, tally.doubts)])}.")
    solved = count.mark.solved or 0
    return {
        "solved": solved if isinstance(solved, int) else [*solved],
        "words": count_words(round_, scan, item),
        "doubts": " ".join(doubts),
    }


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + f" and {more} more" * (more > 0)
