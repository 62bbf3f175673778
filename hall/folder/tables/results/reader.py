"""From the cells of a table of results to each competitor's total and rank."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from pathlib import Path

from hall.folder.tables.headings import Kind, words
from hall.folder.tables.numbers import ambiguity, readings
from hall.folder.tables.results.grid import Grid, read_grid
from hall.folder.tables.results.rounds import Layout, Values, find_layout
from judge.refusal import Refusal
from judge.results.ranks import shared_ranks
from judge.results.rules import beyond_best

_NO_SCORE = {"", "x", "na", "n a", "dns", "dnf", "dnp", "dq", "dsq", "abs", "absent"}
_NO = {"", "n", "no", "false", "0", "u", "unofficial", "guest"}
_YES = {"y", "yes", "true", "x"}
_readings = lru_cache(4096)(readings)


@dataclass(frozen=True)
class ResultRow:
    line: int
    name: str
    country: str
    official: bool
    total: Decimal
    """The sum of the rounds, or of the best of them."""
    rounds: tuple[Decimal, ...]
    stated: Decimal | None
    rank: int
    mismatch: Refusal | None


@dataclass(frozen=True)
class Results:
    entries: list[ResultRow]
    """In the order of the file."""
    understood: str
    """Which columns were taken for what, to tell the user."""
    notes: list[str]
    """The rows that were left out."""

    @property
    def mismatches(self) -> list[Refusal]:
        return [entry.mismatch for entry in self.entries if entry.mismatch]


def read_results(
    path: Path, encoding: str | None = None, known: Iterable[str] = (), best: int | None = None
) -> Results:
    grid = read_grid(path, encoding, known)
    layout, values = _numbers(grid)
    for at in [*layout.rounds, *([] if layout.total is None else [layout.total])]:
        for line, text in zip(grid.lines, grid.column(at), strict=True):
            if _is_words(text):
                cause = f"{text[:40]!r} under {grid.heading(at)} is not a number"
                raise Refusal(cause, grid.source, line)
    extras = [*grid.headed(Kind.BONUS), *grid.headed(Kind.PENALTY)]
    if best and layout.rounds == grid.headed(Kind.TOTAL):
        raise Refusal("has no columns of rounds to take the best from", grid.source)
    totals = _totals(layout, values, best, extras)
    # The table's own totals may count another number of rounds than is asked for.
    own = layout.best if best else None
    checks = totals if own == best else _totals(layout, values, own, extras)
    ranks = shared_ranks(dict(enumerate(totals)))
    officials, countries = _officials(grid), grid.headed(Kind.COUNTRY)
    entries = []
    for row, (line, total) in enumerate(zip(grid.lines, totals, strict=True)):
        name = grid.name(row)
        stated = None if layout.total is None else values[layout.total][row]
        mismatch = None
        if stated is not None and stated not in (total, checks[row]):
            added = f"the {f'best {own} ' if own else ''}rounds add up to {checks[row]:f}"
            cause = f"the total of {name} is given as {stated:f}, but {added}"
            mismatch = Refusal(cause, grid.source, line)
        country = grid.rows[row][countries[0]] if countries else ""
        rounds = tuple(values[at][row] or Decimal(0) for at in layout.rounds)
        entries.append(
            ResultRow(
                line, name, country, officials[row], total, rounds, stated, ranks[row], mismatch
            )
        )
    understood = _understood(grid, layout, values)
    if layout.best:
        understood += f" Its own totals are of each row's best {layout.best}."
    return Results(entries, understood, [*map(str, grid.left_out)])


def _is_words(text: str) -> bool:
    return not _readings(text) and words(text) not in _NO_SCORE


def _totals(
    layout: Layout, values: Values, best: int | None = None, extras: Container[int] = ()
) -> list[Decimal]:
    """A bonus or a penalty is no round, so it always counts."""
    totals = []
    for row in zip(*(values[at] for at in layout.rounds), strict=True):
        scores = {at: it for at, it in zip(layout.rounds, row, strict=True) if it is not None}
        dropped = beyond_best({at: it for at, it in scores.items() if at not in extras}, best)
        totals.append(
            sum((it for at, it in scores.items() if it and at not in dropped), Decimal(0))
        )
    return totals


def _numbers(grid: Grid) -> tuple[Layout, Values]:
    """Whether 1,068 is a thousand or one is settled by the totals, or else by the other cells."""
    columns = {}
    for at, kind in enumerate(grid.kinds):
        cells = grid.column(at)
        read = [_readings(text) for text in cells]
        numeric = sum(map(bool, read)) > sum(map(_is_words, cells))
        if at not in grid.names and (numeric or kind is Kind.ROUND):
            columns[at] = read
    found = {}
    for mark in ".,":
        values = {
            at: [_value(cell, mark, grid.kinds[at]) for cell in read]
            for at, read in columns.items()
        }
        if layout := find_layout(grid.kinds, values):
            found[mark] = layout, values
    if not found:
        cause = "has no columns headed as rounds (R1, Round 2), and none that add up to a total"
        raise Refusal(cause, grid.source, grid.header_line)
    best, *other = sorted(found.values(), key=lambda it: -it[0].fits)
    if not other or other[0][0].fits < best[0].fits or _totals(*other[0]) == _totals(*best):
        return best
    cells_read = [(at, row, it) for at in best[0].rounds for row, it in enumerate(columns[at])]
    marks = {mark for _, _, it in cells_read if len(it) == 1 for mark in it}
    if len(marks) == 1:
        return found[marks.pop()]
    for at, row, meanings in cells_read:
        if len(set(meanings.values())) > 1 and not _in_hundreds(columns[at]):
            cause = ambiguity(grid.rows[row][at], grid.heading(at))
            raise Refusal(cause, grid.source, grid.lines[row])
    return max(found.values(), key=lambda it: sum(_totals(*it)))


def _in_hundreds(column: list[dict[str, Decimal]]) -> bool:
    """Among many whole scores in the hundreds, 1,068 is no fraction."""
    plain = [min(it.values()) for it in column if len(set(it.values())) == 1]
    return all(it == int(it) for it in plain) and sum(it >= 100 for it in plain) >= 5


def _value(meanings: dict[str, Decimal], mark: str, kind: Kind) -> Decimal | None:
    value = meanings.get(mark, next(iter(meanings.values()), None))
    return -abs(value) if value and kind is Kind.PENALTY else value


def _officials(grid: Grid) -> list[bool]:
    """From a column of yes and no, or else from who has an official rank."""
    columns = [[words(text) for text in grid.column(at)] for at in grid.headed(Kind.OFFICIAL)]
    columns.sort(key=_YES.isdisjoint)
    if not columns or not any(columns[0]):
        return [True] * len(grid.rows)
    return [text not in _NO for text in columns[0]]


def _understood(grid: Grid, layout: Layout, values: Values) -> str:
    left = [at for at in values if at not in (*layout.rounds, layout.total)]
    rounds = [at for at in grid.headed(Kind.ROUND) if at in left and any(values[at])]
    parts = {
        "Names": grid.names,
        "Added up": layout.rounds,
        "Checked against": [] if layout.total is None else [layout.total],
        "Headed as rounds, but not in the total": [at for at in left if at in rounds],
        "Numbers left out": [at for at in left if at not in rounds],
    }
    return grid.note + " ".join(
        f"{label}: {', '.join(map(grid.heading, places))}."
        for label, places in parts.items()
        if places
    )
