"""A qualifying table from elsewhere: results by round, or only names and points."""

import unicodedata
from pathlib import Path

from hall.folder.tables.people import read_people
from hall.folder.tables.results import read_results
from judge.playoff.qualifying import Result, best_of
from judge.refusal import Refusal


def read_qualifying(path: Path, best_rounds: int | None = None) -> list[Result]:
    """Its official competitors, in the order of the file."""
    try:
        results = read_results(path)
    except Refusal as refusal:
        if best_rounds or "no columns headed as rounds" not in refusal.cause:
            raise
        return _totals(path, set())
    if max(len(entry.rounds) for entry in results.entries) < 2:
        if best_rounds:
            raise Refusal("has no columns of rounds to take the best from", str(path))
        return _totals(path, {entry.line for entry in results.entries if not entry.official})
    official = [entry for entry in results.entries if entry.official]
    if best_rounds:  # Its own totals may be of the best rounds or of all, so they are not used.
        return [Result(it.name, best_of(it.rounds, best_rounds), None) for it in official]
    if results.mismatches:
        raise results.mismatches[0]
    return [Result(it.name, it.total, None) for it in official]


def _totals(path: Path, unofficial_lines: set[int]) -> list[Result]:
    """With no rounds to go by, a position column breaks ties and tells of places not listed."""
    return [
        Result(it.name, it.points, None, it.position)
        for it in read_people(path, ("position",), ("points",))
        if it.points is not None and it.line not in unofficial_lines
    ]


def name_key(name: str) -> str:
    """A name without its letter case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
