"""The complete answers that many sheets share, allowing for a misread site here and there."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Site, Value
from judge.puzzles.genres import KEYED
from judge.puzzles.puzzle import Puzzle
from judge.verdicts.nearness import NEAR

FEWEST = 3
MOST_FOUND = 3
_MISREAD = 0.06  # Of an answer's marks.
# Of those who passed. Misreadings and slips coincide in a site or two far more often than in many.
_NEAR_SHARE, _FAR_SHARE = 0.1, 0.03
_MOST_SEEDS = 40
_FULL, _ENOUGH = 0.9, 0.75
_MOST_OF_THEM = 0.6

_Mark: TypeAlias = tuple[str, Site, Value]
_Marks: TypeAlias = frozenset[_Mark]


class Shared(NamedTuple):
    answer: Answer
    sheets: list[int]
    """The nearest first."""


def shared_answers(
    puzzle: Puzzle, solutions: Iterable[Answer], sheets: Mapping[int, Answer], passed: int
) -> list[Shared]:
    """Other than the solutions, and the commonest first. `sheets` are those that did not pass."""
    keys = [_marks(puzzle, it) for it in solutions]
    every = {number: marks for number, it in sheets.items() if (marks := _marks(puzzle, it))}
    to_key = {n: min((_apart(it, key) for key in keys), default=len(it)) for n, it in every.items()}
    left = {n: marks for n, marks in every.items() if to_key[n]}
    found: list[Shared] = []
    while len(left) >= FEWEST and len(found) < MOST_FOUND:
        groups = {centre: _around(centre, left, to_key) for centre in _centres(left)}
        wrong = (it for it in groups if it and puzzle.check(_answer(it)))
        # Of two that draw the same sheets, the one that they are nearer to.
        centre = max(
            wrong,
            key=lambda it: (len(groups[it]), -sum(_apart(it, left[n]) for n in groups[it])),
            default=None,
        )
        if centre is None or len(members := groups[centre]) < FEWEST:
            break
        left = {n: marks for n, marks in left.items() if n not in members}
        key = min(keys, key=lambda it: _apart(it, centre), default=None)
        if key is None:
            counts = _looks_whole(puzzle, centre, len(members), [*every.values()])
        else:
            share = _NEAR_SHARE if _apart(key, centre) <= NEAR else _FAR_SHARE
            counts = len(members) >= share * passed and _as_full(centre, key, passed)
        if counts:
            found.append(Shared(_answer(centre), members))
    return found


def _marks(puzzle: Puzzle, written: Answer) -> _Marks:
    """Without those of a layer that only helps the solver, unless there are no others."""
    meant = written if puzzle.id == KEYED else puzzle.understand(written)[0]
    every = frozenset(
        (name, site, value)
        for name, marks in meant.items()
        for site, value in marks.items()
        if site not in puzzle.layers[name].givens
    )
    return frozenset(it for it in every if not puzzle.layers[it[0]].notation) or every


def _answer(marks: _Marks) -> Answer:
    answer: Answer = {}
    for name, site, value in sorted(marks, key=repr):
        answer.setdefault(name, {})[site] = value
    return answer


def _apart(one: _Marks, other: _Marks) -> int:
    return len({mark[:2] for mark in one ^ other})


def _leeway(marks: _Marks) -> int:
    """An answer of a few marks is another answer if one differs."""
    return round(_MISREAD * len(marks))


def _centres(sheets: Mapping[int, _Marks]) -> Iterator[_Marks]:
    """Readings that recur, and what most of the sheets near some reading have at each site."""
    common = Counter(mark for it in sheets.values() for mark in it)
    exact = Counter(sheets.values())

    def typical(marks: _Marks) -> tuple[int, float]:
        return exact[marks], sum(common[it] for it in marks) / len(marks)

    for seed in sorted(exact, key=typical, reverse=True)[:_MOST_SEEDS]:
        if exact[seed] > 1:
            yield seed
        # A changed value is two marks, and both sheets may be misread.
        near = [it for it in sheets.values() if len(it ^ seed) <= 4 * _leeway(seed)]
        votes = Counter(mark for it in near for mark in it)
        yield frozenset(mark for mark, count in votes.items() if 2 * count > len(near))


def _around(centre: _Marks, sheets: Mapping[int, _Marks], to_key: Mapping[int, int]) -> list[int]:
    apart = sorted((_apart(centre, marks), n) for n, marks in sheets.items())
    return [n for sites, n in apart if sites <= _leeway(centre) and sites < to_key[n]]


def _as_full(answer: _Marks, key: _Marks, passed: int) -> bool:
    """Solvers who are stuck at the same step agree too. A key may hold decoration, though."""
    used = {name for name, _, _ in answer}
    wanted = {mark for mark in key if mark[0] in used}
    if len(answer) < _ENOUGH * len(wanted):
        return False
    return not (passed and answer < key and len(wanted - answer) > NEAR)


def _looks_whole(puzzle: Puzzle, answer: _Marks, count: int, sheets: list[_Marks]) -> bool:
    """With no key to go by: nobody got further, and no part of the board is left out."""
    leeway = _leeway(answer)
    further = sum(
        len(answer - it) <= leeway and len(it) - len(answer) > max(NEAR, 2 * leeway)
        for it in sheets
    )
    if further >= max(1, count // 4):
        return False
    layers = [puzzle.layers[name] for name in {mark[0] for mark in answer}]
    if all(it.kind.written for it in layers):
        filled = len({site for _, site, _ in answer}) / max(len(it.sites) for it in layers)
        # Some genres leave cells empty, but then nearly everyone leaves the same ones.
        if filled < _FULL and count < max(FEWEST + 2, _MOST_OF_THEM * len(sheets)):
            return False
        if _FULL <= filled < 1:
            return False
    return _quarters(puzzle, layers, answer) >= _quarters(puzzle, layers, None)


def _quarters(puzzle: Puzzle, layers: list[Layer], marks: _Marks | None) -> set[tuple[bool, bool]]:
    """Of the board, those that hold one of these marks, or else any site."""
    middle_x, middle_y = puzzle.geometry.box.centre
    marked = None if marks is None else {mark[:2] for mark in marks}
    spots = (
        puzzle.geometry.spot(layer.kind, site)
        for layer in layers
        for site in layer.sites
        if marked is None or (layer.name, site) in marked
    )
    return {(x > middle_x, y > middle_y) for spot in spots for x, y in spot}
