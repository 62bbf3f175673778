"""Files a stack's results by competitor and puzzle, and tells what is doubled or missing."""

import io
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from hall.paper.stacks.files import Page
from hall.paper.stacks.marking import AnswerId, Result, Status
from hall.paper.twins import MOST_RESCANS, RESCAN
from hall.workers.jobs import likeness
from judge.puzzles.reading import SheetCode
from judge.verdicts.verdict import Verdict

_SETTLED_FIRST = (Verdict.CORRECT, Verdict.REVIEW, Verdict.INCORRECT, Verdict.UNREADABLE)


@dataclass(frozen=True, slots=True)
class Filed:
    page: Page
    status: Status
    verdict: Verdict
    code: SheetCode | None
    answer: int
    """A hash of what was read."""
    shelf: tuple[int, int]
    """Where its straightened picture is in the sorter's temporary file, and how long it is."""


class Sorter:
    """Keeps a few hundred bytes of each result in memory, and its picture on disk."""

    def __init__(self) -> None:
        self.entries: dict[AnswerId, list[Filed]] = {}
        self._seen: dict[tuple[str, SheetCode | None], Page] = {}
        self._shelf = tempfile.TemporaryFile()  # noqa: SIM115

    def file(self, result: Result) -> Result:
        """The result, with its status changed if an earlier page has its pixels or its entry."""
        if result.status is Status.BLANK:
            return result
        if earlier := self._seen.get((result.digest, result.code)):
            return replace(result, status=Status.REPEAT, twin=earlier)
        self._seen[result.digest, result.code] = result.page
        if result.entry is None or result.status is not Status.READ:
            return result
        pile = self.entries.setdefault(result.entry, [])
        if pile:
            result = self._doubled(result, pile)
        shelf = self._shelf.seek(0, io.SEEK_END), self._shelf.write(result.straightened)
        verdict, answer = result.finding.verdict, hash(repr(result.finding.reading))
        pile.append(Filed(result.page, result.status, verdict, result.code, answer, shelf))
        return result

    def verdict(self, entry: AnswerId) -> Verdict | None:
        """The verdict of the clearest scan, or None while two sheets claim the one answer."""
        pile = self.entries[entry]
        verdicts = {filed.verdict for filed in pile}
        if any(filed.status is Status.CLASH for filed in pile):
            return None
        legible = [filed for filed in pile if filed.verdict is not Verdict.UNREADABLE]
        if len({it.verdict for it in legible}) > 1 and len({it.answer for it in legible}) > 1:
            return Verdict.REVIEW  # One was misread, or the sheet was altered in between.
        if {Verdict.INCORRECT, Verdict.UNREADABLE} <= verdicts:
            return Verdict.REVIEW  # The unreadable one may be of a clean copy.
        return min(verdicts, key=_SETTLED_FIRST.index)

    def missing(self, expected: Iterable[AnswerId]) -> list[AnswerId]:
        return sorted(set(expected) - set(self.entries))

    def _doubled(self, result: Result, pile: list[Filed]) -> Result:
        alike = [filed for filed in pile if filed.code == result.code]
        legible = [filed for filed in alike if filed.verdict is not Verdict.UNREADABLE]
        twin = alike[0] if alike else None
        if legible and result.straightened:  # An unreadable picture is taken to have been retaken.
            twin = next((it for it in legible[:MOST_RESCANS] if self._same(it, result)), None)
        if twin:
            return replace(result, status=Status.RESCAN, twin=twin.page)
        return replace(result, status=Status.CLASH, twin=(legible or pile)[0].page)

    def _same(self, filed: Filed, result: Result) -> bool:
        self._shelf.seek(filed.shelf[0])
        earlier = self._shelf.read(filed.shelf[1])
        return bool(earlier) and likeness(earlier, result.straightened, result.key) >= RESCAN

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._shelf.close()
