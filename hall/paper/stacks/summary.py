"""What became of a whole stack, in a few lines for whoever fed the scanner."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from hall.paper.stacks.files import Refused
from hall.paper.stacks.marking import Result, Status
from hall.paper.stacks.sorting import Sorter
from judge.verdicts.verdict import Verdict

if TYPE_CHECKING:
    from hall.paper.stacks.event import EventSheets

HELD = "held"
_MOST_LISTED = 20


class Summary:
    def __init__(self) -> None:
        self.statuses: Counter[Status] = Counter()
        self.verdicts: Counter[str] = Counter()
        self.refused: list[str] = []
        self._listed: dict[Status, list[str]] = {status: [] for status in Status}

    def add(self, result: Result | Refused) -> None:
        if isinstance(result, Refused):
            self.refused.append(str(result))
            return
        self.statuses[result.status] += 1
        if result.status is Status.READ:
            self.verdicts[result.finding.verdict] += 1
        elif result.status in (Status.UNKNOWN, Status.STRANGER, Status.OLD):
            self._listed[result.status].append(f"{result.page}: {result.finding.reason}")

    def of_one_puzzle(self) -> Iterator[str]:
        yield from self._read(self.verdicts)
        yield from _section("Another puzzle's", self._listed[Status.STRANGER])
        yield from _section("Not opened", self.refused)

    def of_event(self, sorter: Sorter, event: "EventSheets") -> Iterator[str]:
        standing = {entry: sorter.verdict(entry) for entry in sorted(sorter.entries)}
        yield from self._read(Counter(verdict or HELD for verdict in standing.values()))
        piles = {
            entry: f"{event.label(entry)}: "
            + "; ".join(f"{it.page} ({it.verdict})" for it in sorter.entries[entry])
            for entry in standing
        }
        again = [piles[e] for e, it in standing.items() if it is Verdict.UNREADABLE]
        yield from _section("To scan again", again)
        yield from _section("Unknown", self._listed[Status.UNKNOWN])
        yield from _section("Strangers", self._listed[Status.STRANGER])
        yield from _section("Of an old revision, not marked", self._listed[Status.OLD])
        if repeats := self.statuses[Status.REPEAT]:
            yield f"Given twice, which changes nothing: {repeats}"
        twice = [piles[e] for e, it in standing.items() if it and len(sorter.entries[e]) > 1]
        yield from _section("The same sheet scanned again", twice)
        held = [piles[entry] for entry, verdict in standing.items() if verdict is None]
        yield from _section("Different sheets for one answer, held for a person", held)
        yield from _section("Not opened", self.refused)
        missing = sorter.missing(event.expected)
        lines = [
            f"{event.state.name_of(competitor)}: puzzle {', '.join(str(e.puzzle) for e in lost)}"
            for competitor, lost in groupby(missing, lambda entry: entry.competitor)
        ]
        yield from _section("Missing", lines, len(missing))

    def _read(self, verdicts: Counter[str]) -> Iterator[str]:
        counts = ", ".join(f"{verdicts[it]} {it}" for it in (*Verdict, HELD) if verdicts[it])
        yield f"Read: {verdicts.total()}" + f" ({counts})" * bool(counts)
        skipped = [
            f"{n} {it}" for it in (Status.BLANK, Status.COVER) if (n := self.statuses[it]) > 0
        ]
        if skipped:
            yield f"Skipped: {', '.join(skipped)}"


def _section(title: str, lines: Sequence[str], count: int | None = None) -> Iterator[str]:
    if lines:
        yield f"{title}: {count or len(lines)}"
        yield from (f"  {line}" for line in lines[:_MOST_LISTED])
    if len(lines) > _MOST_LISTED:
        yield f"  and {len(lines) - _MOST_LISTED} more, which --json lists"
