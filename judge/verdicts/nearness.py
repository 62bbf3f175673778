"""How far an answer is from right, and when a zero therefore needs a judge."""

from dataclasses import replace

from judge.puzzles.boards.layers import Answer
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.reading import Place
from judge.verdicts.evidence import FAR_OFF, UNTOUCHED
from judge.verdicts.questions import without_zero
from judge.verdicts.verdict import Judgement, Verdict

NEAR = 2
"""A sheet this near to right may hold a minor mistake, which is for a judge to say."""
_UNCONFIRMED = "it differs from the answer key, which nobody has confirmed"
_SECOND = "it is complete and differs from the answer key, so it may be a second solution"
_FEW = 3  # Sites. An answer that differs in more is seen whole.
_COMPLETE = 0.7  # Of as many marks as the key has.
_UNPROVED = "it breaks the rules as read, but with no proved solution a misreading cannot be told"


def measured(
    puzzle: Puzzle, judgement: Judgement, solution: Answer | None, proved: bool
) -> tuple[Judgement, int | None]:
    """The judgement that stands, and at how many places it differs from the solution.

    A sheet that is far from one solution may be near another, unless that one is `proved` alone.
    """
    zero = judgement.verdict is Verdict.INCORRECT and judgement.answer != _givens(puzzle)
    if zero and (solution is None or not proved):
        judgement = replace(judgement, verdict=Verdict.REVIEW, reason=_UNPROVED)
    inked = judgement.verdict is Verdict.INCORRECT and judgement.reason != UNTOUCHED
    if inked and puzzle.unconfirmed():
        judgement = replace(judgement, verdict=Verdict.REVIEW, reason=_UNCONFIRMED)
    if (solution is None or not proved or puzzle.unconfirmed()) and not puzzle.solution_picture():
        judgement = replace(judgement, questions=without_zero(judgement.questions), glance=False)
    if solution is None or not judgement.answer:
        return judgement, None
    apart = differences(puzzle, judgement.answer, solution) if judgement.faults else []
    if apart and may_be_second(puzzle, judgement, solution):
        asked = without_zero(judgement.questions) if len(apart) <= _FEW else ()
        judgement = replace(judgement, questions=asked, glance=False)
        if judgement.verdict is Verdict.INCORRECT:
            judgement = replace(judgement, verdict=Verdict.REVIEW, reason=_SECOND)
    if 0 < len(apart) <= NEAR:
        if zero:
            judgement = replace(judgement, verdict=Verdict.REVIEW, reason="nearly right")
        judgement = replace(judgement, doubts=tuple(dict.fromkeys((*apart, *judgement.doubts))))
    return judgement, len(apart)


def may_be_second(puzzle: Puzzle, judgement: Judgement, solution: Answer) -> bool:
    return puzzle.unproved() and _complete(puzzle, judgement, solution)


def _complete(puzzle: Puzzle, judgement: Judgement, solution: Answer) -> bool:
    """Whether it has about as much in it as the solution, or as little left empty."""

    def enough(name: str, wanted: int) -> bool:
        made = len(judgement.answer.get(name, ()))
        if wanted < len(puzzle.layers[name].sites):
            return made >= _COMPLETE * wanted
        return made >= max(wanted - _FEW, 1) or judgement.reason.startswith(FAR_OFF)

    ways = puzzle.notations(solution)
    return any(all(enough(name, len(marks)) for name, marks in it.items()) for it in ways)


def differences(puzzle: Puzzle, answer: Answer, solution: Answer) -> list[Place]:
    """The fewest, whichever way the answer is written down."""
    notations = puzzle.notations(solution)
    pairs = [(answer, notation) for notation in notations]
    pairs.append((puzzle.understand(answer)[0], puzzle.understand(notations[0])[0]))
    ways = [
        [
            Place(name, site)
            for name, layer in puzzle.layers.items()
            for site in layer.sites
            if site not in layer.givens
            and ours.get(name, {}).get(site) != theirs.get(name, {}).get(site)
        ]
        for ours, theirs in pairs
    ]
    return min(filter(None, ways), key=len, default=[])


def _givens(puzzle: Puzzle) -> Answer:
    return {name: dict(layer.givens) for name, layer in puzzle.layers.items()}
