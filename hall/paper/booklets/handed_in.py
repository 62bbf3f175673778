"""What the Setup page has another process do. A server loads this, and not the slow libraries."""

from pathlib import Path

from hall.log.ledger import read_state
from judge.setup.booklets import PutBooklet
from judge.setup.pieces import OwnBooklet
from judge.setup.programme import SetPuzzle
from judge.state import State
from scanner.booklets.found import Progress

_MOST_NAMED = 6


def read_booklet(
    folder: Path, at: str, booklet: Path | None, solutions: Path | None, progress: Progress
) -> tuple[PutBooklet, list[str]]:
    """With no booklet, the solutions are for the one that is there. Also gives the notices."""
    from hall.paper.booklets.drafting import add
    from hall.paper.booklets.sources import Sources

    state = read_state(folder)
    if booklet is None:
        own = next(it for it in state.booklets.values() if it.at == at)
        booklet = Path(Sources(folder, own).booklet.source)
    command, notices = add(folder, state, at, booklet, solutions, progress=progress)
    return command, [*_outcome(state, command), *notices]


def read_key(folder: Path, name: str, puzzle: int) -> tuple[PutBooklet, list[str]]:
    from hall.paper.booklets.drafting import read_again

    return read_again(folder, read_state(folder), name, puzzle)


def _outcome(state: State, command: PutBooklet) -> list[str]:
    new, old = command.booklet, state.booklets.get(command.booklet.name)
    puzzles = {**state.puzzles, **{it.number: it for it in command.puzzles}}
    if old is None:
        count, keys = len(new.played), sum("solution" in puzzles[n].stated for n in new.played)
        points = sum(it or 0 for n in new.played for it in puzzles[n].points)
        found = f"Found {count} puzzle{'s' * (count > 1)}, worth {points} points"
        return [f"{found}, and {keys or 'no'} key{'s' * (keys != 1)}."] * bool(count)
    both = [n for n in new.played if n in old.played]

    def to_check(own: OwnBooklet, puzzle: SetPuzzle) -> object:
        doubts = next(it.doubts for it in own.pieces if it.puzzle == puzzle.number)
        return puzzle.fingerprint, puzzle.stated.get("solution"), doubts

    kept = [n for n in both if to_check(new, puzzles[n]) == to_check(old, state.puzzles[n])]
    groups = {
        "Kept": kept,
        "To check again": [n for n in both if n not in kept],
        "New": [n for n in new.played if n not in both],
        "Gone": [n for n in old.played if n not in both],
    }
    told = []
    for what, numbers in groups.items():
        titles = [puzzles[n].title for n in numbers]
        named = ", ".join(titles) if len(titles) <= _MOST_NAMED else f"{len(titles)} puzzles"
        told += [f"{what}: {named}."] * bool(titles)
    return told
