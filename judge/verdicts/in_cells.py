"""Notations that give each kind of mark in a cell one meaning, all over the sheet."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, NamedTuple

from judge.puzzles.boards.layers import Kind, Layer
from judge.puzzles.boards.sites import Value
from judge.puzzles.pencil_marks import DRAWN_SIGNS
from judge.puzzles.pencil_marks import CellMark as M
from judge.puzzles.reading import UNCLEAR, Read, mixed, ranked
from judge.verdicts.notation import Notation
from judge.verdicts.sheet import Sheet

FEW = 0.3
"""A less usual notation counts only if the usual one shows less than this share of the answer."""

_SEVERAL = 1.5
_OUTLINED = 6  # Borders.
_NO_MARK = frozenset((M.NOTHING, M.DOT, M.NOTES))
_HALVES = frozenset((M.NW, M.NE, M.SW, M.SE))
_SOLID = frozenset((M.FILL, M.BLOB))
_CROSSES = frozenset((M.CROSS, M.PLUS))
_RINGS = frozenset((M.RING, M.RINGED))
_DOTS = frozenset((M.DOT, M.BLOB))
_FIGURES = frozenset((M.SIGN, M.GLYPH))
_TICKS = frozenset((M.TICK, M.SLASH))
_NOTES = _CROSSES | _RINGS | {M.TICK, M.DASH}
"""These mean "empty" unless the notation has a use for them."""
_BOLD_NOTES = ({M.SLASH}, {M.BLOB}, {M.FILL} | _HALVES)
"""So do these, if there are several. One alone may be an answer that was badly drawn."""
_SCRAWLS = _FIGURES | _HALVES | {M.OTHER}
"""What an unfamiliar way of shading may be taken for."""


class _Way(NamedTuple):
    name: str
    marks: frozenset[M]
    key: Collection[M]
    """It is tried only if the sheet has some of these."""
    lines: Callable[[Sheet, Any], float] | None = None
    """The chance that a line marks a cell."""
    mixed: bool = False
    """Whether it is one style of shading that is read now as a fill, and now as the key."""


def _crossed(sheet: Sheet, cell: Any) -> float:
    return sheet.crossed.get(cell, 0)


def _entered(sheet: Sheet, cell: Any) -> float:
    """A line that begins in a scribble is hard to tell from it, but its end still shows."""
    return max(_crossed(sheet, cell), sheet.cell(cell).inked * sheet.chance(cell, [M.NOTHING]))


_LINED = "a line runs through the shaded cells", _SOLID | {M.SLASH, M.DASH}, tuple(M)
_SHADING = (
    _Way("", _SOLID | {M.SLASH}, tuple(M)),
    _Way(*_LINED, _crossed),
    _Way(*_LINED, _entered),
    _Way("", _SOLID, _SOLID),
    _Way("", frozenset((M.FILL,)), (M.FILL,)),
    _Way("", _SOLID | _RINGS | {M.SLASH}, _RINGS, mixed=True),
    _Way("", _SOLID | _TICKS | {M.DASH}, (M.TICK, M.DASH), mixed=True),
    _Way("crosses are shaded", _CROSSES, _CROSSES),
    _Way("crosses are shaded", _CROSSES | {M.SLASH, M.SIGN}, _CROSSES),
    _Way("ringed cells are shaded", _RINGS, _RINGS),
    _Way("dots are shaded", _DOTS, _DOTS),
    _Way("dots are shaded", _DOTS | {M.RING, M.SIGN}, _DOTS),
    _Way("ticks are shaded", _TICKS, (M.TICK,)),
    _Way("signs are shaded", _FIGURES, _FIGURES),
)
_BOLD = _FIGURES | _HALVES | _RINGS | _SOLID
_SYMBOLS = (
    _Way("", _BOLD, tuple(M)),
    _Way("", _BOLD - {M.FILL} - _HALVES, (M.FILL,)),
    _Way("", _BOLD - _RINGS, _RINGS),
    _Way("", _FIGURES | _RINGS, _SOLID),
    _Way("", _FIGURES, _FIGURES),
    _Way("", _RINGS, _RINGS),
    _Way("", _SOLID, _SOLID),
    _Way("crosses are the symbols", _CROSSES | {M.SIGN}, _CROSSES),
    _Way("dots are the symbols", _DOTS | {M.SIGN, M.RING, M.FILL}, (M.DOT,)),
    _Way("dots are the symbols", _DOTS, (M.DOT,)),
    _Way("ticks are the symbols", _TICKS, _TICKS),
)


class Cells:
    """The marks in one layer's cells."""

    def __init__(self, sheet: Sheet, layer: Layer, others: Collection[Layer] = ()) -> None:
        self.sheet, self.layer = sheet, layer
        self.sites: list[Any] = [site for site in layer.sites if site not in layer.givens]
        self.marks = {cell: sheet.likeliest(cell) for cell in self.sites}
        self.counts = Counter(self.marks.values())
        self.kinds = {other.kind for other in others}
        self.claimed = frozenset(mark for other in others for mark in _claimed_by(other))

    def count(self, marks: Collection[M]) -> int:
        return sum(self.counts[mark] for mark in marks)

    def expected(self, marks: Collection[M]) -> float:
        """Like `count`, with the cells that only may have such a mark."""
        return sum(self.sheet.chance(cell, marks) for cell in self.sites)

    def marked(self) -> Iterator[Notation]:
        """Shading, shown by a mark in each shaded cell."""
        lined = Kind.LINE not in self.kinds and any(
            self.sheet.crossed.get(cell, 0) > 0.5 for cell in self.sites
        )
        outlines = sum(it.drawn > 0.5 for it in self.sheet.seen.borders.values())
        for way in _SHADING:
            marks = way.marks - self.claimed
            if M.FILL in marks and self.expected(_SCRAWLS - self.claimed) > _SEVERAL:
                marks |= _SCRAWLS - self.claimed
            if self.kinds & {Kind.NUMBER, Kind.LETTER} and M.RINGED in way.marks:
                marks = frozenset((M.RINGED,))  # A bare ring among writing is a note, a 0 or an O.
            key = marks.intersection(way.key)
            if way.mixed:
                shown = min(self.expected(key), self.expected(_SOLID)) > _SEVERAL
                # Where white areas are outlined, a ring is the outline of one white cell.
                shown &= not (M.RING in key and outlines > _OUTLINED)
            else:
                shown = lined if way.lines else self.count(key) > 0
            if shown or way is _SHADING[0]:
                yield from self._binary(way._replace(marks=marks))

    def lone_symbol(self) -> Iterator[Notation]:
        for way in _SYMBOLS:
            marks = way.marks - self.claimed
            if way is _SYMBOLS[0] or (self.count(way.key) and self.count(marks)):
                yield from self._binary(way._replace(marks=marks))

    def signs(self) -> Iterator[Notation]:
        """Two or more symbols, or the shaded halves of cells."""
        values = self.layer.values
        if self.layer.kind is Kind.HALF:
            meaning: dict[M, Value | None] = {M(str(value)): value for value in values}
        else:
            meaning = {mark: value for value in values for mark in DRAWN_SIGNS[str(value)]}
        if "plus" not in values and M.CROSS in meaning:
            meaning[M.PLUS] = meaning[M.CROSS]
        elif "cross" not in values and M.PLUS in meaning and self.counts[M.CROSS] < 2:
            meaning[M.CROSS] = UNCLEAR  # A leaning plus, or a note.
        if M.RING in meaning:  # A blunt pencil fills a small ring.
            meaning.setdefault(M.BLOB, meaning[M.RING])
        yield self._taken("", meaning)
        if self.layer.full and len(values) == 2 and M.FILL in meaning and M.RING in meaning:
            black, white = meaning[M.FILL], meaning[M.RING]
            if self.count(_SOLID) and self.count(_RINGS) < FEW * self.count(_NO_MARK):
                yield self._taken("bare cells are white", meaning | dict.fromkeys(_NO_MARK, white))
            if self.count(_CROSSES) > self.count(_SOLID):
                yield self._taken("crosses are black", meaning | dict.fromkeys(_CROSSES, black))

    def _binary(self, way: _Way) -> Iterator[Notation]:
        meaning: dict[M, Value | None] = dict.fromkeys(way.marks, self.layer.values[0])
        yield self._taken(way.name, meaning, lines=way.lines)
        # Solvers tick, ring and cross off the clues that they have dealt with.
        ticks = way.marks - {M.FILL}
        clued = self.sheet.surface.clued.intersection(self.sites)
        ticked = sum(self.sheet.chance(cell, ticks) for cell in clued)
        if len(clued) < len(self.sites) / 2 and ticked > 1.1:
            habits = Counter(self.marks[cell] for cell in clued)
            odd = {mark for mark in ticks if habits[mark] == 1}  # It may be an answer.
            notes = (ticks - odd) | _TICKS | _CROSSES | _RINGS
            usual = max(habits[mark] for mark in _TICKS | _CROSSES | _RINGS)
            if way.name:  # So may the solver's own sign, if most clues are ticked with another.
                notes -= {mark for mark in ticks & (_CROSSES | _RINGS) if 2 * habits[mark] < usual}
            on_clues = meaning | dict.fromkeys(notes)
            yield self._taken(way.name, meaning, on_clues, way.lines)

    def white_only(self) -> Iterator[Notation]:
        bare, white = self.count((M.NOTHING,)), self.count(_DOTS | _RINGS | _CROSSES)
        if white < 2 or self.counts[M.FILL] >= FEW * bare:
            return
        name = "only the white cells are marked"
        meaning: dict[M, Value | None] = {M.NOTHING: 1, M.FILL: 1}
        yield self._taken(name, meaning)
        if 0 < len(self.sheet.surface.clued.intersection(self.sites)) < len(self.sites) / 2:
            on_clues = meaning | dict.fromkeys({M.NOTHING} | _TICKS | _CROSSES | _RINGS)
            yield self._taken(name, meaning, on_clues)

    def _taken(
        self,
        name: str,
        meaning: Mapping[M, Value | None],
        on_clues: Mapping[M, Value | None] | None = None,
        lines: Callable[[Sheet, Any], float] | None = None,
    ) -> Notation:
        repeated = (it for it in _BOLD_NOTES if self.count(it - meaning.keys()) > 1)
        notes = frozenset() if self.layer.full else _NOTES.union(*repeated)
        if notes and self.counts[M.CROSS] > 1 and not self.counts[M.SLASH]:
            notes |= {M.SLASH}  # It would be half of one of the crosses.
        empty = dict.fromkeys(_NO_MARK | self.claimed | notes)
        if self.kinds & {Kind.NUMBER, Kind.LETTER}:  # The writing answers for any other ink.
            empty = dict.fromkeys(M)
        plain, clued = {**empty, **meaning}, {**empty, **(on_clues or meaning)}
        reads: dict[Any, Read] = {}
        for cell in self.sites:
            table = clued if cell in self.sheet.surface.clued else plain
            chances = self.sheet.cell(cell).chances
            reads[cell] = ranked((table.get(mark, UNCLEAR), p) for mark, p in chances.items())
            if lines:
                reads[cell] = mixed(reads[cell], 1, lines(self.sheet, cell))
        return Notation(name, self.layer, reads)

    def emptied(self, cell: Any) -> float:
        """The chance that a cell of a written layer has something else than writing."""
        marks: set[M] = set()
        if not self.layer.full:
            marks |= _SOLID if self.count(_SOLID) > 1 else set()
            marks |= {mark for mark in (M.CROSS, M.DASH) if self.counts[mark] > 1}
            if self.counts[M.SLASH] > 1 and not {1, 7, "I", "J"} & set(self.layer.values):
                marks.add(M.SLASH)
            marks -= {M.CROSS} if {"X", "cross"} & set(self.layer.values) else set()
            marks -= _SOLID | {M.DASH, M.SLASH} if self.layer.kind is Kind.SYMBOL else set()
        if any(kind.on_edges for kind in self.kinds):  # A piece of a line can look like a 1 or a 7.
            marks |= {M.NOTHING, M.DOT}
        return self.sheet.chance(cell, marks)


def _claimed_by(layer: Layer) -> Collection[M]:
    """The marks that another layer in the same cells has a use for."""
    if layer.kind is Kind.SHADE:
        return (M.FILL,)
    if layer.kind in (Kind.NUMBER, Kind.LETTER):
        return _FIGURES | {M.DOT, M.TICK} | (_CROSSES if "X" in layer.values else set())
    if layer.kind is Kind.SYMBOL:
        own = {mark for value in layer.values for mark in DRAWN_SIGNS.get(str(value), ())}
        return (own | _FIGURES | _RINGS) - {M.FILL}
    return _HALVES if layer.kind is Kind.HALF else ()
