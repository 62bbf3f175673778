"""The demo's account of itself: the log, held against what was really drawn."""

from dataclasses import dataclass

from hall.demo.script import Script
from judge.championship.state import State
from judge.playoff.heat import Heat
from judge.playoff.minute import scanner_verdict
from judge.playoff.ranking import standings
from judge.verdict import Verdict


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


def tally(state: State, heat: Heat, script: Script) -> Tally:
    sheets = wrong_sheets = reviews = retakes = scanner_wrong = wrong_verdicts = 0
    for attempt in state.attempts.values():
        right = script.turn_of(state, attempt).right
        wrong_verdicts += attempt.correct is not None and attempt.correct != right
        if (said := scanner_verdict(attempt)) is None:
            continue
        sheets += 1
        wrong_sheets += not right
        retakes += len(attempt.scans) - 1
        reviews += said in (Verdict.REVIEW, Verdict.UNREADABLE)
        scanner_wrong += said is (Verdict.INCORRECT if right else Verdict.CORRECT)
    podium = [state.name_of(row.competitor) for row in standings(heat, state.at)[:3]]
    return Tally(podium, sheets, wrong_sheets, reviews, retakes, scanner_wrong, wrong_verdicts)
