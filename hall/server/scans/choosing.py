"""Which of the pages in a play-off photo is the one that was handed in."""

from hall.workers.orders import Examined, PuzzleSeen
from judge.state import State
from judge.verdicts.findings import Finding
from judge.verdicts.scan import Scan
from judge.verdicts.verdict import Verdict

_SEVERAL = "more than one sheet in the picture could be the one; take it again with just that one"


def the_sheet(state: State, scan: Scan, examined: Examined) -> PuzzleSeen:
    """If the only sheet of this puzzle is someone else's, that one is given, to be flagged."""

    def could_be(seen: PuzzleSeen) -> bool:
        if seen.code is None:
            return bool(seen.straightened)
        return (
            seen.code.event in (0, state.code)
            and seen.code.puzzle in (0, scan.puzzle)
            and state.owner_of(seen.code) in (None, scan.entrant)
        )

    if examined.refused:
        return _unreadable(examined.refused)
    of_the_puzzle = [it for it in examined.puzzles if not it.other]
    read = [it for it in of_the_puzzle if it.straightened]
    possible = [*filter(could_be, of_the_puzzle)] or read or (of_the_puzzle or examined.puzzles)[:1]
    return possible[0] if len(possible) == 1 else _unreadable(_SEVERAL)


def _unreadable(reason: str) -> PuzzleSeen:
    return PuzzleSeen(finding=Finding(verdict=Verdict.UNREADABLE, reason=reason))
