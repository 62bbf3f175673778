"""A grid may be drawn again on a blank page of a two-sided booklet.

On a folded leaf, pages that lie side by side in a scan are far apart in the booklet. So such a
page's code names the puzzle that it is next to, and the order of the stack does not matter.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from hall.workers.orders import PageSeen
from judge.marking.pages import PutPageBeside
from judge.puzzles.reading import BLANK_PAGE, SheetCode
from judge.state import State
from judge.verdicts.scan import Scan


def written_on(page: PageSeen) -> SheetCode | None:
    """The code of a blank page that has ink on it."""
    codes = (it.code for it in page.puzzles if it.fingerprint == BLANK_PAGE and page.trouble)
    return next(codes, None)


class BlankPages:
    def __init__(self, state: State) -> None:
        self._state = state
        self._written: dict[tuple[int, int, int], set[int]] = defaultdict(set)
        """Their scans, by the competitor or else the spare, and by the puzzle."""

    def add(self, code: SheetCode | None, scans: Sequence[Scan]) -> Iterator[PutPageBeside]:
        """For each page as it is filed. `code` is what `written_on` gave for it."""
        state = self._state
        if code and scans and code.event == state.code:
            self._written[code.competitor, code.spare, code.revision].add(scans[0].number)
            round_, owner = state.round_of(code.revision), state.owner_of(code)
            booklet = round_.booklets.get(owner or 0) if round_ else None
            filed = (*(booklet.scans.values() if booklet else ()), *state.strays.values())
            scans = [it for it in filed if it.puzzle == code.revision]
        for scan in scans:
            whose = 0 if scan.spare else scan.entrant, scan.spare, scan.puzzle
            for beside in sorted(self._written.get(whose, ())):
                for same_page in state.filed(scan.picture):
                    yield PutPageBeside(scan=same_page.number, beside=beside)
