"""Shared ranks, the rows that carry them, and the rankings for which prizes are given."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple


def exact(points: Fraction) -> Decimal:
    """Points are whole numbers and decimal shares of them, so nothing is rounded."""
    return Decimal(points.numerator) / points.denominator


def shared_ranks(merits: Mapping[int, Any]) -> dict[int, int]:
    """Ranks by entrant, the greatest merit first. Equals share a rank: 1, 2, 2, 4."""
    ranks: dict[int, int] = {}
    rank, above = 0, None
    for place, entrant in enumerate(sorted(merits, key=merits.__getitem__, reverse=True), 1):
        if merits[entrant] != above:
            rank, above = place, merits[entrant]
        ranks[entrant] = rank
    return ranks


def heading(label: str) -> str:
    """A round's name where room is short."""
    return f"R{label}" if label.isdigit() else label


class Adjustment(NamedTuple):
    points: Fraction
    reason: str


class Working(NamedTuple):
    """What a total is made of."""

    counted: Mapping[str, Fraction]
    """The rounds, scaled and weighted."""
    dropped: tuple[str, ...]
    """Those of them that are not among the best, and so are not in the total."""
    carried: Fraction
    adjustments: tuple[Adjustment, ...]
    benched: tuple[str, ...]
    """By name, a team's members who are not among its best."""


@dataclass(frozen=True, slots=True)
class Row:
    """One competitor's or team's standing."""

    entrant: int
    name: str
    country: str
    team: str
    """A competitor's team by name, or a team's kind."""
    categories: tuple[str, ...]
    total: Fraction
    rounds: Mapping[str, Fraction]
    """Points with bonuses, for the rounds that have a score. A team's include its members'."""
    rank: int | None
    """Among all, by total and then the tie-breaks. None for the disqualified."""
    official_rank: int | None
    working: Working
    cut_before: str = ""
    """The name of the round that they did not go on to."""
    final_rank: int | None = None
    """The official rank once a play-off has reordered the top."""


@dataclass(frozen=True, slots=True)
class Column:
    """A round, as the standings head it."""

    id: str
    name: str
    teams: bool
    provisional: bool
    label: str


@dataclass(frozen=True, slots=True)
class Results:
    """All the standings at one moment."""

    rounds: tuple[Column, ...]
    competitors: tuple[Row, ...]
    teams: tuple[Row, ...]
    tie_breaks: tuple[str, ...]
    rules: tuple[str, ...]
    """For totals, in words."""
    adjusted: bool

    @property
    def plain(self) -> bool:
        """Whether every total is just the sum of its rounds."""
        return not (self.rules or self.adjusted)


OFFICIAL, OVERALL, TEAMS, CATEGORY = "official", "overall", "teams", "category:"


def awards(results: Results) -> dict[str, str]:
    """Titles, by the keys that the tables of the standings have."""
    categories = sorted({name for row in results.competitors for name in row.categories})
    found = {OFFICIAL: "Individual", OVERALL: "Overall"}
    found |= {TEAMS: "Teams"} if results.teams else {}
    return found | {CATEGORY + name: name[:1].upper() + name[1:] for name in categories}


def placed(results: Results, award: str) -> list[tuple[int, Row]]:
    """Those who can win it, with their places, best first. A play-off orders `OFFICIAL` alone."""
    rows = results.teams if award == TEAMS else results.competitors
    if award in (OFFICIAL, TEAMS):
        ranks = {it.entrant: it.final_rank or it.official_rank for it in rows}
    else:
        category = award.removeprefix(CATEGORY)
        ranks = {
            it.entrant: it.rank for it in rows if award == OVERALL or category in it.categories
        }
    places = shared_ranks({entrant: -rank for entrant, rank in ranks.items() if rank})
    found = [(places[it.entrant], it) for it in rows if it.entrant in places]
    return sorted(found, key=lambda it: it[0])
