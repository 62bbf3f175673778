"""Turns the network's classes into what they mean in a layer."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from judge.puzzles.boards.layers import Kind
from judge.puzzles.boards.sites import Value
from judge.puzzles.reading import UNCLEAR, Candidate
from scanner.handwriting.classes import CROSSED_OUT, EMPTY, HEADS, NOTES, OTHER, SYMBOLS
from scanner.handwriting.network import Ink, Table, shares
from scanner.handwriting.writer import read_together

_LEAST = 0.001  # Rivals less likely than this are left out.
_UNUSED_SHAPE = 0.05
_UNUSED_VALUE = 0.15  # Even a wrong answer seldom uses a value that the layer lacks.
_AS_LETTERS = {"circle": "OCDQ", "cross": "XY"}

_DRAWN_AS = {
    "tent": ("triangle",),
    "bulb": ("circle", "blob"),
    "black": ("blob",),
    "white": ("circle",),
}
"""Shapes that stand for a value, unless the layer has another use for them."""

_RULED_OUT: dict[Kind, tuple[Value, ...]] = {
    Kind.NUMBER: (0, "cross"),
    Kind.LETTER: ("O", "X"),
    Kind.SYMBOL: ("cross", "dot", "minus"),
}
"""How solvers' reminders about a cell look, in a layer whose cells may stay empty."""


def read_cells(
    cells: Sequence[Ink], kind: Kind, values: Collection[Value], *, full: bool = True
) -> list[tuple[Candidate, ...]]:
    """The candidates for each crop, likeliest first.

    The crops are one layer of one sheet. Each is square and shows one upright cell with MARGIN
    around it. `values` and `full` are the layer's. They say what a mark means and tip a close
    call, but a plain 7 in a grid of 1 to 6 is a 7.
    """
    return study_cells(cells, kind, values, full)[0]


def study_cells(
    cells: Sequence[Ink], kind: Kind, values: Collection[Value], full: bool
) -> tuple[list[tuple[Candidate, ...]], Table]:
    """As `read_cells`, and with the network's features of each crop."""
    if not kind.written:
        raise ValueError(f"a {kind} layer is not written")
    if len(cells) == 0:
        return [], np.zeros((0, 0))
    meanings = _meanings(kind, values, full)
    chances, features = read_together(cells, "units" if kind is Kind.NUMBER else kind.value)
    if kind is Kind.SYMBOL:
        chances["symbol"] = _symbols(chances, {*values, *meanings})
        _as_plain_as_here(chances["symbol"])
    if kind is Kind.LETTER and "O" not in values and not full:
        # On a sheet with no plain ring for "empty", a round letter is hardly one.
        rings = chances["letter"][:, HEADS["letter"].index("O")]
        rings *= 1 if rings.max() > 0.9 else _UNUSED_SHAPE
        chances["letter"] = shares(chances["letter"])
    heads = {head: rows.tolist() for head, rows in chances.items()}
    readings = []
    for index in range(len(cells)):
        seen: Iterator[tuple[Value, float]]
        if kind is Kind.NUMBER:
            seen = _numbers(heads["tens"][index], heads["units"][index])
        else:
            seen = zip(HEADS[kind], heads[kind][index], strict=True)
        totals: dict[Value | None, float] = defaultdict(float)
        for mark, chance in seen:
            for value, share in meanings.get(mark, {mark: 1.0}).items():
                totals[value] += chance * share
        readings.append(_ranked(totals if kind is Kind.SYMBOL else _tipped(totals, values)))
    return readings, features


def _tipped(
    totals: dict[Value | None, float], values: Collection[Value]
) -> dict[Value | None, float]:
    """Shares out again the chance of a number or letter, in favour of those in use."""
    signs = {value: chance for value, chance in totals.items() if value not in (None, UNCLEAR)}
    odds = {value: p * (1 if value in values else _UNUSED_VALUE) for value, p in signs.items()}
    scale = sum(signs.values()) / max(sum(odds.values()), 1e-12)
    return totals | {value: odd * scale for value, odd in odds.items()}


def _ranked(totals: dict[Value | None, float]) -> tuple[Candidate, ...]:
    ranked = sorted(totals.items(), key=lambda item: -item[1])
    return tuple(Candidate(v, min(p, 1.0)) for v, p in ranked if p >= _LEAST)


def _symbols(chances: dict[str, Table], used: set[Value]) -> Table:
    """Nobody draws an arrow among noughts and crosses, so it takes a very plain one to count."""
    names = HEADS["symbol"]
    unused = np.array([name not in used and name not in _AS_LETTERS for name in names])
    odds = shares(chances["symbol"] * np.where(unused, _UNUSED_SHAPE, 1))
    # The letter head has seen many more hands and pens, so it may claim what fits nothing here.
    strays = unused | np.isin(names, (OTHER, CROSSED_OUT, NOTES))
    claims = {
        shape: chances["letter"][:, [HEADS["letter"].index(c) for c in letters]].sum(axis=1)
        for shape, letters in _AS_LETTERS.items()
    }
    unplaced = odds[:, strays].sum(axis=1)
    odds[:, strays] *= (1 - sum(claims.values(), np.zeros(len(odds))))[:, None].clip(0)
    for shape, claim in claims.items():
        odds[:, names.index(shape)] += claim * unplaced
    return odds


def _as_plain_as_here(chances: Table) -> None:
    """If all of a writer's plus signs look a little odd, that is how they draw them."""
    other, best = HEADS["symbol"].index(OTHER), chances.argmax(axis=1)
    for shape in np.flatnonzero(np.bincount(best) >= 5):
        if HEADS["symbol"][shape] in SYMBOLS:
            chances[best == shape, other] /= max(
                np.median(chances[best == shape, other]) / 0.005, 1
            )
    chances[:] = shares(chances)


def _numbers(tens: list[float], units: list[float]) -> Iterator[tuple[Value, float]]:
    yield from zip(HEADS["units"][10:], units[10:], strict=True)
    for ten, of_ten in enumerate(tens):
        if of_ten >= _LEAST:
            for unit, of_unit in enumerate(units[:10]):
                yield 10 * ten + unit, of_ten * of_unit


def _meanings(
    kind: Kind, values: Collection[Value], full: bool
) -> dict[Value, dict[Value | None, float]]:
    """What each mark that does not stand for itself may mean, and how likely that is."""
    meanings: dict[Value, dict[Value | None, float]] = {
        EMPTY: {None: 1.0},
        NOTES: {None: 1.0},
        CROSSED_OUT: {None: 0.6, UNCLEAR: 0.4},  # An answer may hide in the scribble.
        OTHER: {UNCLEAR: 1.0},
    }
    if kind is Kind.NUMBER:
        meanings["cross"] = {UNCLEAR: 1.0}
    if kind is Kind.SYMBOL or not full:
        meanings |= {mark: {None: 1.0} for mark in _RULED_OUT[kind] if mark not in values}
    if kind is Kind.SYMBOL:
        if "circle" in values and not {"blob", "black"} & set(values):  # A blunt pencil fills it.
            meanings["blob"] = {"circle": 0.9, UNCLEAR: 0.1}
        for name, shapes in reversed(_DRAWN_AS.items()):
            if name in values:
                meanings |= {shape: {name: 1.0} for shape in shapes if shape not in values}
    return meanings
