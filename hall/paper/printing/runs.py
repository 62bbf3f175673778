"""Which sheets have been printed. It is kept beside the log, which has one writer only."""

import hashlib
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from hall.folder.templates import kept_at
from hall.paper.booklets.contents import in_own_booklets
from hall.paper.printing.wording import seated
from judge.championship.state import State
from judge.files.versions import refuse_newer
from judge.files.writing import write_whole
from judge.playoff.heat import Heat
from judge.rounds.round import Round

RUNS = "print-runs"
FORMAT = 1
_RECORD = TypeAdapter(dict[str, set[str]])
"""By a puzzle's edition, who has its sheet."""


class Unprinted(NamedTuple):
    puzzles: list[int]
    holders: int
    ever: bool
    """Whether anything was printed for this round or heat."""
    own_booklet: bool
    """Whether all of it is in the organiser's own booklets."""


def record_run(
    folder: Path, state: State, played: Round | Heat, competitor: int | None, puzzle: int | None
) -> None:
    record = _read(folder, played)
    holders = {names[0] for names in _holders(state, played) if _chosen(names[0], competitor)}
    theirs = in_own_booklets(folder, state)
    for number, edition in _editions(state, played).items():
        if puzzle in (None, number) and number not in theirs:
            record.setdefault(edition, set()).update(holders)
    write_whole(_path(folder, played), _RECORD.dump_json(record))


def unprinted(folder: Path, state: State, played: Round | Heat) -> Unprinted:
    record, holders = _read(folder, played), _holders(state, played)
    puzzles, short = [], set[str]()
    theirs, editions = in_own_booklets(folder, state), _editions(state, played)
    for number, edition in editions.items():
        if kept_at(folder, state.puzzles[number].fingerprint).exists():
            continue  # It was printed in the organiser's own booklet.
        have = set() if number in theirs else record.get(edition, set())
        if lacking := {names[0] for names in holders if have.isdisjoint(names)}:
            puzzles.append(number)
            short |= lacking
    ever = bool(record) or any(it in theirs and it not in puzzles for it in editions)
    return Unprinted(puzzles, len(short), ever, theirs.keys() >= editions.keys())


def was_printed(folder: Path, played: Round | Heat) -> bool:
    return bool(_read(folder, played))


def _chosen(holder: str, competitor: int | None) -> bool:
    return competitor is None or holder.startswith(f"{competitor} ")


def _holders(state: State, played: Round | Heat) -> Collection[tuple[str, ...]]:
    """The names that each may be recorded under: a winner's sheets were printed for the desk."""
    if isinstance(played, Round):
        return [(f"{it.number} {it.name}",) for it in seated(state, played)]
    lanes = played.lanes.values()
    known = [(f"{it.competitor} {state.name_of(it.competitor)}", f"desk {it.desk}") for it in lanes]
    return [*known, *((f"desk {it.desk}",) for it in played.awaited)]


def _editions(state: State, played: Round | Heat) -> dict[int, str]:
    """A sheet also shows its points, place and round, which change with no new revision."""
    order = played.plan.places if isinstance(played, Round) else played.planned
    places = {number: place for place, number in enumerate(order, 1)}
    if isinstance(played, Heat):
        places |= dict.fromkeys(played.reserves, 0)
    cover = ""
    if isinstance(played, Round):
        cover = f"{played.plan.name} {played.plan.length_ms} {len(places)}"
    editions = {}
    for number, place in places.items():
        puzzle = state.puzzles[number]
        digest = hashlib.sha256(f"{cover} {place} {puzzle.text}".encode()).hexdigest()[:12]
        editions[number] = f"puzzle {number}, revision {puzzle.revision}, {digest}"
    return editions


def _path(folder: Path, played: Round | Heat) -> Path:
    name = f"round {played.plan.id}" if isinstance(played, Round) else f"heat {played.id}"
    return folder / RUNS / f"{hashlib.sha256(name.encode()).hexdigest()[:16]}.json"


def _read(folder: Path, played: Round | Heat) -> dict[str, set[str]]:
    path = _path(folder, played)
    try:
        refuse_newer(content := path.read_bytes(), FORMAT, str(path))
        return _RECORD.validate_json(content)
    except (OSError, ValidationError):
        return {}
