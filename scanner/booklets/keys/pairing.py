"""Which solution is whose: one to one, by the puzzle's own ink first and its heading second."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from scanner.booklets.found import FoundPuzzle
from scanner.booklets.keys.clues import Seen
from scanner.reading.canvas import CELL, Floats

_WALL = 0.3  # What a bold border counts for, where a clue counts 1.
_SHOWN = 0.85


class Likeness(NamedTuple):
    clues: float
    """How much the puzzle has to go by."""
    shown: float
    """The share of that which the solution shows."""
    differing: float
    """The cells where it has another number or letter."""
    adds: bool
    heading: float

    @property
    def proves(self) -> bool:
        return self.clues >= 3 and self.shown >= _SHOWN and self.differing <= self.clues / 20

    @property
    def possible(self) -> bool:
        if self.differing > max(1, self.clues / 8):
            return False
        return self.heading > 0 or self.shown >= (0.7 if self.clues >= 3 else 0)

    @property
    def score(self) -> float:
        ink = self.shown - 3 * self.differing / max(self.clues, 1)
        return ink + 0.1 * self.heading + 0.3 * self.adds


class Pair(NamedTuple):
    solution: Seen
    likeness: Likeness
    doubts: tuple[str, ...]


def heading_likeness(puzzle: FoundPuzzle, solution: FoundPuzzle) -> float:
    """Up to 1.5. Below 0 if they differ, and 0 if they do not tell."""
    numbers = [re.sub(r"\W|\b0+", "", it.number.casefold()) for it in (puzzle, solution)]
    first, second = (re.sub(r"\W", "", it.title.casefold()) for it in (puzzle, solution))
    score = -0.4 * (puzzle.example != solution.example)
    if all(numbers):
        score += 1 if numbers[0] == numbers[1] else -1
    if first and second:
        alike = first in second or second in first
        alike = alike or SequenceMatcher(None, first, second).ratio() > 0.8
        score += 0.5 if first == second else 0.3 if alike else -0.3
    return score


def likeness(puzzle: Seen, solution: Seen) -> Likeness:
    heading = heading_likeness(puzzle.figure.found, solution.figure.found)
    rows, columns = puzzle.figure.size
    y, x = np.divmod(puzzle.detail, (columns + 2) * CELL)
    places, count = y // CELL * (columns + 2) + x // CELL, (rows + 2) * (columns + 2)
    wanted = np.bincount(places, minlength=count).reshape(rows + 2, -1)
    met = np.bincount(places, _near(puzzle, solution), count).reshape(rows + 2, -1)
    # Any digit lies near most of any other's pixels, so only nearly all of them count.
    shown = ((met / np.maximum(wanted, 1) - 0.6) / 0.3).clip(0, 1)
    weight = (wanted > 8).astype(float)
    black = puzzle.tones > 0.7
    plain = (puzzle.tones > 0.12) & (wanted[1:-1, 1:-1] < np.where(black, 30, 9))
    shown[1:-1, 1:-1][plain] = (solution.tones > 0.3 * puzzle.tones)[plain]
    by_chance = (solution.tones[~plain] > 0.1).mean() if not plain.all() else 1
    weight[1:-1, 1:-1][plain] = np.where(black, 1, _WALL)[plain] * (1 - by_chance) ** 2
    pale = plain & (puzzle.tones < 0.3)
    if not shown[1:-1, 1:-1][pale].any():  # A photocopy loses them all, and a setter may omit them.
        weight[1:-1, 1:-1][pale] *= 0.15
    for r, c in puzzle.figure.grid.absent:
        shown[r + 1, c + 1] = (r, c) in solution.figure.grid.absent
        weight[r + 1, c + 1] = _WALL
    # Shading may hide a clue, and what stands beside a grid is often left out.
    if weight[1:-1, 1:-1].sum() + _WALL * len(puzzle.own_walls) >= 3:
        weight[np.pad(np.zeros_like(black), 1, constant_values=True) & (shown < 0.9)] *= 0.15
    weight[1:-1, 1:-1][~black & (solution.tones > 0.7) & (shown[1:-1, 1:-1] < 0.5)] *= 0.1
    differing = 0.0
    for (r, c), (text, _) in puzzle.words.items():
        at = r + 1, c + 1
        if at[0] < rows + 2 and weight[at] and (other := solution.words.get((r, c))):
            if "?" in text + other.text:
                weight[at] *= 0.1
            elif text == other.text or {text, other.text} in ({"0", "O"}, {"1", "I"}):
                shown[at] = 1
            else:
                # Where the pixels agree, a picture may only have been misread.
                typed = (r, c) in puzzle.typed and (r, c) in solution.typed
                differing += 1 if typed or shown[at] < 1 else 0.3
                shown[at] = 0
    walls = [it for it in puzzle.own_walls if it in solution.weights]
    clues = float(weight.sum()) + _WALL * len(walls)
    total = float((shown * weight).sum()) + _WALL * len(solution.walls.intersection(walls))
    clues, total = clues + len(puzzle.studs), total + len(puzzle.studs & solution.studs)
    adds = (
        int((~_near(solution, puzzle)).sum()) > 30
        or bool((solution.tones - puzzle.tones > 0.06).any())
        or len(solution.walls - puzzle.walls) > 2
    )
    return Likeness(clues, total / clues if clues else 0, differing, adds, heading)


def _near(one: Seen, other: Seen) -> Floats:
    return np.asarray(other.near_detail[one.detail >> 3] >> (7 - (one.detail & 7)) & 1 > 0)


def pair(puzzles: Sequence[Seen], solutions: Sequence[Seen]) -> dict[Seen, Pair]:
    """Worked examples take part, so that their solutions go to no puzzle."""
    table = {
        (puzzle, solution): alike
        for puzzle in puzzles
        for solution in solutions
        if _comparable(puzzle, solution) and (alike := likeness(puzzle, solution)).possible
        if alike.heading > 0 or puzzle.figure.found.grid or alike.proves
    }
    chosen: dict[Seen, Seen] = {}
    for puzzle, solution in sorted(table, key=lambda it: -table[it].score):
        if puzzle not in chosen and solution not in chosen.values():
            chosen[puzzle] = solution
    pairs = {}
    for puzzle, solution in chosen.items():
        alike = table[puzzle, solution]
        rivals = (
            it
            for (p, s), it in table.items()
            if (p is puzzle) != (s is solution) and it.score > alike.score - 0.05
        )
        pairs[puzzle] = Pair(solution, alike, _doubts(alike, any(rivals)))
    return pairs


def _comparable(puzzle: Seen, solution: Seen) -> bool:
    gridded = [it.figure.found.grid is not None for it in (puzzle, solution)]
    return gridded[0] == gridded[1] and puzzle.figure.size == solution.figure.size


def _doubts(alike: Likeness, rivalled: bool) -> tuple[str, ...]:
    if alike.differing:
        return ("A clue differs between the puzzle and this solution.",)
    if rivalled:
        return ("Another solution fits this puzzle as well, or this one fits another puzzle.",)
    if not alike.proves or (alike.heading < 0 and alike.clues < 8):
        return ("The solution shows too few of the puzzle's clues to be sure that it is its own.",)
    return ()
