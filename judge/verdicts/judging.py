"""The verdict on a sheet: `correct` by the rules, `incorrect` on evidence, or else `review`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from judge.puzzles.boards.layers import Answer
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.reading import Place, Read, Reading, Scanned, Unreadable
from judge.verdicts.evidence import FAR_OFF, UNTOUCHED, Evidence, untouched, withheld
from judge.verdicts.interpretation import RISK, Interpretation, Values
from judge.verdicts.notations import combinations
from judge.verdicts.objections import objections
from judge.verdicts.questions import known, questions, without_zero
from judge.verdicts.sheet import Sheet
from judge.verdicts.triage import Question
from judge.verdicts.verdict import Judgement, Verdict

_NEAR, _FAR = 6, 4  # Differences from the solution.
_MOST_MENDED = 4


def mark(puzzle: Puzzle, scanned: Scanned, solution: Answer | None = None) -> Judgement:
    """Only the rules make a sheet correct. The solution tells how near a wrong one came."""
    if isinstance(scanned, Unreadable):
        return Judgement(Verdict.UNREADABLE, reason=scanned.reason)
    sheet = Sheet(puzzle, scanned)
    if puzzle.solution_picture():
        return _by_eye(sheet)
    tried = [Interpretation(sheet, notations) for notations in combinations(sheet)]
    budget, ways = RISK / len(tried) ** 0.5, [] if solution is None else puzzle.notations(solution)
    if valid := [it for it in tried if not it.faults]:
        markings = ((_keeping_the_rules(sheet, it, budget), it) for it in valid)
        judgement, taken = min(
            markings, key=lambda it: (it[0].verdict is not Verdict.CORRECT, len(it[0].doubts))
        )
        if judgement.verdict is Verdict.CORRECT:
            return replace(judgement, questions=known(taken))
        return replace(judgement, questions=_asked(sheet, [(it, {}) for it in valid], budget))
    mends = sorted(((it, _mends(it, ways)) for it in tried if ways), key=lambda it: len(it[1]))
    judgement = _breaking_the_rules(sheet, tried, ways, mends[0] if mends else None)
    return replace(judgement, questions=_asked(sheet, mends, budget))


def as_usual(puzzle: Puzzle, reading: Reading) -> Mapping[Place, Read]:
    """Each site of the puzzle's layers, as the usual notation reads it."""
    sheet = Sheet(puzzle, reading)
    return Interpretation(sheet, next(combinations(sheet))).reads


def _by_eye(sheet: Sheet) -> Judgement:
    if untouched(sheet):
        return Judgement(Verdict.INCORRECT, reason=UNTOUCHED)
    return Judgement(
        Verdict.REVIEW, reason="this puzzle is marked by eye", glance=not withheld(sheet)
    )


def _keeping_the_rules(sheet: Sheet, taken: Interpretation, budget: float) -> Judgement:
    reasons = (
        ("the printing differs from the puzzle's", misprinted(sheet)),
        ("right as read, but other ink disagrees", objections(sheet, taken.answer)),
        ("right only if a part that is left blank is meant", sheet.puzzle.left_open(taken.answer)),
        ("right as read, but with doubts", taken.doubts_that_matter(budget)),
    )
    doubts = _once(place for _, places in reasons for place in places)
    reason = next((reason for reason, places in reasons if places), "")
    if sheet.cancelled:
        reason = "right as read, but the grid is crossed out"
    verdict = Verdict.REVIEW if reason else Verdict.CORRECT
    return Judgement(verdict, taken.answer, doubts, (), reason, taken.name)


def _asked(
    sheet: Sheet, mends: list[tuple[Interpretation, Values]], budget: float
) -> tuple[Question, ...]:
    """The fewest questions, over the notations that come nearest."""
    if sheet.cancelled or misprinted(sheet):
        return ()
    nearest = (it for it in mends[:_MOST_MENDED] if len(it[1]) <= len(mends[0][1]) + 1)
    asked = filter(None, (questions(sheet, *it, budget) for it in nearest))
    found = min(asked, key=lambda it: (not it[0].ask.enough, len(it)), default=())
    return without_zero(found) if withheld(sheet) else found


def _breaking_the_rules(
    sheet: Sheet,
    tried: list[Interpretation],
    ways: list[Answer],
    nearest: tuple[Interpretation, Values] | None,
) -> Judgement:
    if nearest:
        taken, differences = nearest[0], [*nearest[1]]
    else:
        taken = min(tried, key=lambda it: sum(1 + len(fault.sites) for fault in it.faults))
        differences = _blamed(taken)
    reason = withheld(sheet) if not misprinted(sheet) else "the printing differs from the puzzle's"
    evidence = None if reason else Evidence(sheet).against(ways)
    if evidence == FAR_OFF and len(differences) < _FAR:
        evidence = None  # It is far in one notation, and near in another.
    if evidence:
        reason = evidence if evidence == UNTOUCHED else f"{evidence}: {taken.faults[0]}"
        doubts = _once(taken.contested())
        return Judgement(Verdict.INCORRECT, taken.answer, doubts, taken.faults, reason, taken.name)
    glance = not reason and nearest is not None and _unfinished(*nearest)
    if not reason:
        near = ways and len(differences) <= _NEAR
        reason = (
            "a near miss, which may be a misreading" if near else "the marks are not understood"
        )
    doubts = _once((*misprinted(sheet), *differences, *taken.contested()))
    return Judgement(
        Verdict.REVIEW, taken.answer, doubts, taken.faults, reason, taken.name, glance=glance
    )


def _unfinished(taken: Interpretation, mends: Values) -> bool:
    missing = sum(taken.likeliest[place] is None for place in mends)
    drawn = sum(value is not None for value in taken.likeliest.values())
    return missing > max(_NEAR, drawn / 3)


def _mends(taken: Interpretation, ways: list[Answer]) -> Values:
    """The fewest sites whose misreading would make the sheet right, with what they would hold."""
    read, wanted = taken.likeliest, [taken.wanted(way) for way in ways]
    found = [{place: it[place] for place in read if read[place] != it[place]} for it in wanted]
    if len(ways) > 1:  # The genre's own notations may be mixed.
        either = {place: value for it in wanted for place, value in it.items() if value is not None}
        wrong = {
            p: either.get(p) for p, value in read.items() if value not in (None, either.get(p))
        }
        found += [wrong] if taken.right(read | wrong) else []
    return min(found, key=len)


def _blamed(taken: Interpretation) -> list[Place]:
    """With no solution to compare with: what the rules point at, if that is little."""
    named = {site for fault in taken.faults for site in fault.sites}
    places = [place for place in taken.reads if place.site in named]
    return [*places[: _NEAR * (len(places) <= _NEAR)], *taken.unsure()]


def misprinted(sheet: Sheet) -> list[Place]:
    """Clues are read only on pages that we did not print. Being known, they need not be sure."""
    layers, reading = sheet.puzzle.layers, sheet.reading
    givens = ((place, layers[place.layer].givens) for place in reading.candidates)
    return [
        *reading.doubts,
        *(p for p, it in givens if p.site in it and reading.candidates[p][0].value != it[p.site]),
    ]


def _once(places: Iterable[Place]) -> tuple[Place, ...]:
    return tuple(dict.fromkeys(places))
