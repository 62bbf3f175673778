"""Marks each part of a booklet's sheet, and tells how far its answer is from right."""

from collections.abc import Sequence
from dataclasses import replace

from judge.boards.layers import Answer
from judge.marking import mark
from judge.puzzle import Puzzle
from judge.reading import Place, Reading
from judge.verdict import Marking, Verdict

NEAR = 2
"""A sheet this near to right may hold a minor mistake, which is for a judge to say.

A pencil mark near a cell's rim reads as an empty cell, so this also sends a lone one to review.
"""


def mark_parts(
    puzzle: Puzzle, reading: Reading, solution: Answer | None, small: Sequence[Place] = ()
) -> list[tuple[Marking, list[Place] | None]]:
    """For each part, its marking and the places that differ from the solution, if that is known.

    `small` are the marks that may be only pencil notes.
    """
    marked: list[tuple[Marking, list[Place] | None]] = []
    for part in puzzle.parts():
        marking = mark(part, reading, solution)
        if marking.verdict is Verdict.CORRECT and (notes := _needed(part, marking.answer, small)):
            reason = "right as read, but a very small mark may be only a pencil mark"
            marking = replace(marking, verdict=Verdict.REVIEW, doubts=notes, reason=reason)
        if solution is None or not marking.answer:
            marked.append((marking, None))
            continue
        apart = differences(part, marking.answer, solution) if marking.faults else []
        if 0 < len(apart) <= NEAR:
            if marking.verdict is Verdict.INCORRECT and marking.answer != _givens(part):
                marking = replace(marking, verdict=Verdict.REVIEW, reason="nearly right")
            marking = replace(marking, doubts=tuple(dict.fromkeys((*apart, *marking.doubts))))
        marked.append((marking, apart))
    return marked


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


def _needed(puzzle: Puzzle, answer: Answer, places: Sequence[Place]) -> tuple[Place, ...]:
    """Those of the places that hold a mark, unless the answer is right without them."""
    rest = {
        name: {site: value for site, value in marks.items() if (name, site) not in places}
        for name, marks in answer.items()
    }
    if not places or not puzzle.check(rest):
        return ()
    return tuple(it for it in places if it.site in answer.get(it.layer, {}))
