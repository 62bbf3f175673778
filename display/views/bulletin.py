"""What is published but too large for the feed: the standings and the ladder."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NotRequired

from typing_extensions import TypedDict

from display.views.ladder import Ladder, ladder_view
from display.views.standings import tie_break_words
from judge.results.freeze import published
from judge.results.ranks import Results, Row, awards
from judge.results.working import remarks
from judge.state import State


class ColumnJson(TypedDict):
    """A round that has ended."""

    id: str
    label: str
    """What it is called on paper: usually its id."""
    name: str
    teams: bool
    provisional: bool
    """Whether its marking is not final."""


class Standing(TypedDict):
    id: int
    name: str
    country: str
    team: str
    """A competitor's team, or a team's kind."""
    categories: list[str]
    total: float
    rounds: list[float | None]
    """Points, in the order of the bulletin's rounds."""
    rank: int | None
    """Among all. Null for the disqualified."""
    official: int | None
    """Among official entrants."""
    final: int | None
    """The official rank once a play-off has reordered the top."""
    counted: NotRequired[list[float | None]]
    """The same rounds once they are scaled and weighted, where that changes them."""
    remarks: NotRequired[str]
    """What else made the total: points carried in, adjustments, what was not counted, a cut."""


class BulletinJson(TypedDict):
    """The standings as published, and the play-off's ladder."""

    frozen: bool
    """Whether these are the standings as they were at the freeze."""
    tie_breaks: str
    """In words."""
    rules: NotRequired[str]
    """For totals, where they are more than a sum of rounds."""
    rounds: list[ColumnJson]
    people: list[Standing]
    teams: list[Standing]
    ladder: Ladder | None


@dataclass(frozen=True, slots=True)
class Bulletin:
    body: bytes
    """JSON."""
    edition: str
    """A digest of the body, so it changes with what is published and with nothing else."""
    awards: dict[str, str]


def bulletin(state: State) -> Bulletin:
    return _bulletin(*_source(state))


def _source(state: State) -> tuple[Results, bool, Ladder | None]:
    return published(state), state.frozen is not None, ladder_view(state)


def _bulletin(results: Results, frozen: bool, ladder: Ladder | None) -> Bulletin:
    keys = [it.id for it in results.rounds]
    content: BulletinJson = {
        "frozen": frozen,
        "ladder": ladder,
        "tie_breaks": tie_break_words(results),
        "rounds": [
            {
                "id": it.id,
                "label": it.label,
                "name": it.name,
                "teams": it.teams,
                "provisional": it.provisional,
            }
            for it in results.rounds
        ],
        "people": _rows(results, results.competitors, keys),
        "teams": _rows(results, results.teams, keys),
    }
    if results.rules:
        content["rules"] = " ".join(results.rules)
    body = json.dumps(content, separators=(",", ":")).encode()
    return Bulletin(body, hashlib.sha256(body).hexdigest()[:16], awards(results))


def _rows(results: Results, rows: Iterable[Row], keys: list[str]) -> list[Standing]:
    """In order of id, so that a new score changes some ranks and moves no row."""
    return [_row(results, it, keys) for it in sorted(rows, key=lambda it: it.entrant)]


def _row(results: Results, row: Row, keys: list[str]) -> Standing:
    standing: Standing = {
        "id": row.entrant,
        "name": row.name,
        "country": row.country,
        "team": row.team,
        "categories": list(row.categories),
        "total": _points(row.total),
        "rounds": [_points(row.rounds[key]) if key in row.rounds else None for key in keys],
        "rank": row.rank,
        "official": row.official_rank,
        "final": row.final_rank,
    }
    if (counted := row.working.counted) != row.rounds:
        standing["counted"] = [_points(counted[key]) if key in counted else None for key in keys]
    if not results.plain and (said := remarks(results, row)):
        standing["remarks"] = said
    return standing


def _points(value: Fraction) -> float:
    numerator, denominator = value.as_integer_ratio()
    return numerator if denominator == 1 else numerator / denominator


class _Press:
    """The last bulletin, kept until the state changes: every view and every phone shares it."""

    _QUICK = 250
    """So many scores take about a millisecond."""

    def __init__(self) -> None:
        self._last: tuple[State, int, object, Bulletin] | None = None
        self._paced: tuple[State, int | None, Bulletin] | None = None

    def latest(self, state: State) -> Bulletin:
        last = self._last
        if last and last[0] is state and last[1] == state.seq:
            return last[3]
        source = _source(state)
        made = last[3] if last and last[2] == source else _bulletin(*source)
        self._last = state, state.seq, source, made
        return made

    def paced(self, state: State, now: int | None) -> Bulletin:
        """Large standings are worked out once for each `now`, and not after every mark."""
        waits = now is not None and len(state.competitors) * len(state.rounds) > self._QUICK
        if not (waits and self._paced and self._paced[0] is state and self._paced[1] == now):
            self._paced = state, now, self.latest(state)
        return self._paced[2]


_press = _Press()
latest_bulletin, paced_bulletin = _press.latest, _press.paced
