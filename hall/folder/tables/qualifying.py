"""A qualifying table from elsewhere: results by round, or only names and points."""

import unicodedata
from collections.abc import Callable, Collection
from pathlib import Path

from hall.folder.tables.people import read_people
from hall.folder.tables.results import read_results
from judge.playoff.qualifying import Result
from judge.refusal import Refusal


def read_qualifying(
    path: Path,
    best_rounds: int | None,
    tell: Callable[[str], None],
    encoding: str | None = None,
    known: Collection[str] = (),
) -> list[Result]:
    """Its official competitors, in the order of the file. The rows left out are told."""

    def totals(unofficial_lines: set[int]) -> list[Result]:
        """With no rounds to go by, a position column breaks ties and tells of places not listed."""
        notes: list[str] = []
        people = read_people(path, ("position",), ("points",), encoding, known, notes)
        for note in notes:
            tell(note)
        return [
            Result(it.name, it.points, None, it.position)
            for it in people
            if it.points is not None and it.line not in unofficial_lines
        ]

    try:
        results = read_results(path, encoding, known, best_rounds)
    except Refusal as refusal:
        if best_rounds or "no columns headed as rounds" not in refusal.cause:
            raise
        return totals(set())
    if max(len(entry.rounds) for entry in results.entries) < 2:
        if best_rounds:
            raise Refusal("has no columns of rounds to take the best from", str(path))
        return totals({entry.line for entry in results.entries if not entry.official})
    for note in results.notes:
        tell(note)
    official = [entry for entry in results.entries if entry.official]
    if results.mismatches and not best_rounds:  # Under another rule its own totals are not used.
        raise results.mismatches[0]
    return [Result(it.name, it.total, None) for it in official]


def name_key(name: str) -> str:
    """A name without its letter case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
