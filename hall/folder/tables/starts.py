"""Staggered starts from a table of scores, with no event."""

import tomllib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from hall.bundled import CONFIG
from hall.folder.tables.qualifying import name_key, read_qualifying
from judge.playoff.starts import (
    Qualifier,
    ladder,
    points_of_place,
    qualified,
    round_half_up,
    seed_order,
    start_s,
)
from judge.refusal import Refusal


class Start(NamedTuple):
    name: str
    heat: int | None
    start_s: float
    """A whole number by the Grand Prix's rule, and to two decimals by the WPC's."""
    winner_start_s: float | None = None


def read_starts(
    scores: Path,
    rule: str,
    *,
    first: Decimal | None = None,
    tenth: Decimal | None = None,
    best: int | None = None,
    absent: Sequence[str] = (),
    encoding: str | None = None,
    tell: Callable[[str], None] = lambda note: None,
) -> list[Start]:
    """In the order of the file. `rule` is `gp` or `wpc`."""
    numbers = tomllib.loads((CONFIG / "start-rules.toml").read_text(encoding="utf-8"))[rule]
    results = read_qualifying(scores, best, tell, encoding)
    field = [Qualifier(it.name, it.points, it.position) for it in results]
    playing = _present(field, absent)
    if rule == "gp" and (best or absent):  # The table is all of qualifying, not only the finalists.
        playing = [playing[it] for it in qualified(playing, numbers["reference_place"])]
    starts = list(
        _wpc(playing, **numbers) if rule == "wpc" else _gp(field, playing, first, tenth, **numbers)
    )
    times = Counter(name_key(it.name) for it in starts)
    if twice := next((it.name for it in starts if times[name_key(it.name)] > 1), None):
        cause = f"{twice} would start twice; delete one row, or make the names differ"
        raise Refusal(cause, str(scores))
    return starts


def _present(field: list[Qualifier], absent: Sequence[str]) -> list[Qualifier]:
    keys = [name_key(it.name) for it in field]
    for name in absent:
        if (count := keys.count(name_key(name))) != 1:
            raise Refusal(f"--absent {name!r} names {count or 'none'} of the official competitors")
    gone = set(map(name_key, absent))
    return [it for it, key in zip(field, keys, strict=True) if key not in gone]


def _gp(
    field: list[Qualifier],
    playing: list[Qualifier],
    first: Decimal | None,
    tenth: Decimal | None,
    reference_place: int,
    spread_s: int,
) -> Iterator[Start]:
    seed_order(field)  # Refuses positions that contradict the points.
    top = Fraction(points_of_place(field, 1, first, "--first"))
    reference = Fraction(points_of_place(field, reference_place, tenth, "--tenth"))
    for it in playing:
        yield Start(it.name, None, start_s(Fraction(it.points), top, reference, spread_s))


def _wpc(
    field: list[Qualifier], qualifiers: int, best_seeds: list[int], spread_s: int
) -> Iterator[Start]:
    if len(field) < qualifiers:
        raise Refusal(f"the ladder needs {qualifiers} qualifiers, and there are {len(field)}")
    order = qualified(field, qualifiers)
    rungs = ladder([Fraction(field[index].points) for index in order], best_seeds, spread_s)
    for index, rung in sorted(zip(order, rungs, strict=True)):
        later = None if rung.winner_start_s is None else _hundredths(rung.winner_start_s)
        yield Start(field[index].name, rung.heat, _hundredths(rung.start_s), later)


def _hundredths(seconds: Fraction) -> float:
    return round_half_up(seconds * 100) / 100
