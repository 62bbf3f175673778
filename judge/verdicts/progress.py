"""How far a solver has got and where they first went wrong, from readings of an unfinished sheet.

It is for the audience alone: no verdict depends on it.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from judge.puzzles.boards.drawing import Box
from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.sites import Value
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.reading import Place, Reading, Template
from judge.verdicts.interpretation import SURE
from judge.verdicts.judging import as_usual

NEARLY = 0.9
"""Progress stops here, or a sheet handed in a few marks short would be seen to be wrong."""
_CONFIRMED = 2  # Readings in a row.
_MOST_CHECKED = 12
_MARKED, _EMPTY = 0.7, 0.3
_LEAST_SIDE = 0.6  # Cells. A line has no width of its own.


@dataclass(frozen=True)
class Glance:
    """One reading, held against the solution."""

    marked: frozenset[Place]
    """Sites that surely hold a mark, right or wrong."""
    unsure: frozenset[Place]
    wrong: Mapping[Place, bool]
    """Sites whose likeliest mark contradicts the solution, and whether it was surely read."""
    needed: tuple[Mapping[str, int], ...]
    """For each way to write the solution, the marks that it has in each layer."""


def glance(puzzle: Puzzle, reading: Reading, solution: Answer) -> Glance:
    layers = puzzle.layers
    notations = puzzle.notations(puzzle.understand(solution)[0])
    needed = tuple(
        {
            name: count
            for name, marks in notation.items()
            if (count := len(marks.keys() - layers[name].givens.keys()))
        }
        for notation in notations
    )
    chances, suspects = {}, []
    for place, candidates in as_usual(puzzle, reading).items():
        layer, (value, confidence) = layers[place.layer], candidates[0]
        chances[place] = sum(chance for it, chance in candidates if it in layer.values)
        wanted = [notation.get(place.layer, {}).get(place.site) for notation in notations]
        if value is not None and value in layer.values and value not in wanted:
            suspects.append((confidence, place, value))

    def harmless(place: Place, value: Value) -> bool:
        """Some marks are optional, or mean nothing in the notation that a solver chose."""
        using = [it for it, uses in zip(notations, needed, strict=True) if place.layer in uses]
        tried = ({**it, place.layer: {**it[place.layer], place.site: value}} for it in using)
        return not using or any(not puzzle.check(answer) for answer in tried)

    suspects.sort(key=lambda suspect: -suspect[0])
    wrong = {
        place: confidence >= SURE
        for rank, (confidence, place, value) in enumerate(suspects)
        if rank >= _MOST_CHECKED or not harmless(place, value)
    }
    return Glance(
        frozenset(place for place, chance in chances.items() if chance >= _MARKED),
        frozenset(place for place, chance in chances.items() if _EMPTY < chance < _MARKED),
        wrong,
        needed,
    )


class Progress:
    """Glances at one sheet, steadied: one misreading neither makes a mistake nor mends it."""

    def __init__(self) -> None:
        self.share: float | None = None
        """Marks made against marks needed. It is the same whether they are right or wrong."""
        self._marked: frozenset[Place] = frozenset()
        self._mistakes: list[Place] = []
        self._doubted: dict[Place, int] = {}
        """How many readings in a row have said otherwise than `_mistakes`."""

    @property
    def first_mistake(self) -> Place | None:
        return next(iter(self._mistakes), None)

    @property
    def settled(self) -> bool:
        """False while another reading of the same sheet could confirm something."""
        return not self._doubted

    def add(self, seen: Glance) -> None:
        self._marked = seen.marked | (self._marked & seen.unsure)
        shares = [
            sum(place.layer in counts for place in self._marked) / sum(counts.values())
            for counts in seen.needed
            if counts
        ]
        self.share = round(min(max(shares), NEARLY), 2) if shares else None

        known = set(self._mistakes)
        made = [place for place, sure in seen.wrong.items() if sure and place not in known]
        mended = [place for place in self._mistakes if place not in seen.wrong]
        self._doubted = {place: self._doubted.get(place, 0) + 1 for place in made + mended}
        for place in [place for place, times in self._doubted.items() if times >= _CONFIRMED]:
            del self._doubted[place]
            if place in known:
                self._mistakes.remove(place)
            else:
                self._mistakes.append(place)


def box_of(template: Template, place: Place) -> list[float]:
    """Left, top, right and bottom, as fractions of the drawing's bounds."""
    field = next(it for it in template.fields if it.layer.name == place.layer)
    xs, ys = zip(*field.spots[place.site], strict=True)
    wide, high = (max(0, _LEAST_SIDE - max(along) + min(along)) / 2 for along in (xs, ys))
    box = Box(min(xs) - wide, min(ys) - high, max(xs) + wide, max(ys) + high)
    bounds = template.drawing.bounds
    origin, size = (bounds.left, bounds.top), (bounds.width, bounds.height)
    return [
        round(min(max((at - origin[n % 2]) / size[n % 2], 0), 1), 4) for n, at in enumerate(box)
    ]
