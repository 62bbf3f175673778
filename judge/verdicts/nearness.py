"""How far an answer is from right, and when a zero therefore needs a judge."""

from dataclasses import replace

from judge.puzzles.boards.layers import Answer
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.reading import Place
from judge.verdicts.verdict import Marking, Verdict

NEAR = 2
"""A sheet this near to right may hold a minor mistake, which is for a judge to say."""
_UNPROVED = "it breaks the rules as read, but with no proved solution a misreading cannot be told"


def measured(
    puzzle: Puzzle, marking: Marking, solution: Answer | None, proved: bool
) -> tuple[Marking, int | None]:
    """The marking that stands, and at how many places it differs from the solution.

    A sheet that is far from one solution may be near another, unless that one is `proved` alone.
    """
    zero = marking.verdict is Verdict.INCORRECT and marking.answer != _givens(puzzle)
    if zero and (solution is None or not proved):
        marking = replace(marking, verdict=Verdict.REVIEW, reason=_UNPROVED)
    if solution is None or not marking.answer:
        return marking, None
    apart = differences(puzzle, marking.answer, solution) if marking.faults else []
    if 0 < len(apart) <= NEAR:
        if zero:
            marking = replace(marking, verdict=Verdict.REVIEW, reason="nearly right")
        marking = replace(marking, doubts=tuple(dict.fromkeys((*apart, *marking.doubts))))
    return marking, len(apart)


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
