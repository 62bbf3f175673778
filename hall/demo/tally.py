"""The demo's account of itself: the log, held against what was really drawn."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hall.demo.booklets import booklet, scanned
from hall.demo.script import Script
from judge.marking.settling import scans_of
from judge.playoff.deadlines import scanner_verdict
from judge.playoff.heat import Heat
from judge.playoff.ranking import standings
from judge.state import State
from judge.verdicts.verdict import Verdict


@dataclass(frozen=True)
class Tally:
    podium: list[str]
    sheets: int
    wrong_sheets: int
    """Those that were drawn with a mistake."""
    reviews: int
    """Those that the scanner doubted, or could not read in any take."""
    retakes: int
    scanner_wrong: int
    wrong_verdicts: int


class _Answer(NamedTuple):
    right: bool
    released: bool | None
    said: Verdict | None
    """The scanner's last word, if it was scanned."""
    takes: int


def tally(state: State, final: Heat, script: Script) -> Tally:
    sheets = wrong_sheets = reviews = retakes = scanner_wrong = wrong_verdicts = 0
    for right, released, said, takes in (*_in_rounds(state, script), *_in_heats(state, script)):
        wrong_verdicts += released is not None and released != right
        if said is None:
            continue
        sheets += 1
        wrong_sheets += not right
        retakes += takes - 1
        reviews += said in (Verdict.REVIEW, Verdict.UNREADABLE)
        scanner_wrong += said is (Verdict.INCORRECT if right else Verdict.CORRECT)
    best = [*state.playoff.ranking(state.heats)]
    best = best or [row.competitor for row in standings(final, state.at)]
    podium = [state.name_of(number) for number in best[:3]]
    return Tally(podium, sheets, wrong_sheets, reviews, retakes, scanner_wrong, wrong_verdicts)


def _in_heats(state: State, script: Script) -> Iterator[_Answer]:
    for attempt in state.attempts.values():
        right = script.turn_of(state, attempt).right
        yield _Answer(right, attempt.correct, scanner_verdict(attempt), len(attempt.scans))


def _in_rounds(state: State, script: Script) -> Iterator[_Answer]:
    """A round's marks are released when it is finalised."""
    for round_ in state.rounds.values():
        for entrant, handed in round_.booklets.items():
            for item, turn in enumerate(booklet(script, state, round_, entrant).turns, 1):
                mark = handed.marks.get(item)
                released = mark.right if mark and round_.finalised else None
                said = None
                if papers := scans_of(round_.plan, handed, item):
                    said = papers[-1].verdict(round_.plan.items[item - 1].part)
                elif mark and entrant in scanned(state, round_):
                    said = Verdict.UNREADABLE  # Not even its code was read.
                yield _Answer(turn.right, released, said, max(1, len(papers)))
