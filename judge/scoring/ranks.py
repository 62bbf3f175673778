"""Shared ranks, and the rows that carry them."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any


def shared_ranks(merits: Mapping[int, Any]) -> dict[int, int]:
    """Ranks by entrant, the greatest merit first. Equals share a rank: 1, 2, 2, 4."""
    ranks: dict[int, int] = {}
    rank, above = 0, None
    for place, entrant in enumerate(sorted(merits, key=merits.__getitem__, reverse=True), 1):
        if merits[entrant] != above:
            rank, above = place, merits[entrant]
        ranks[entrant] = rank
    return ranks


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
    final_rank: int | None = None
    """The official rank once a play-off has reordered the top."""


@dataclass(frozen=True, slots=True)
class Column:
    """A round, as the standings head it."""

    id: str
    name: str
    teams: bool
    provisional: bool


@dataclass(frozen=True, slots=True)
class Results:
    """All the standings at one moment."""

    rounds: tuple[Column, ...]
    competitors: tuple[Row, ...]
    teams: tuple[Row, ...]
    tie_breaks: tuple[str, ...]
