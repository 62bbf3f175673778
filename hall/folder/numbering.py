"""Each puzzle's number. It is in the code on every sheet, so it outlives a change of name."""

from collections.abc import Collection, Iterator, Mapping
from itertools import count

from hall.folder.event_file import Keys
from judge.puzzles.formats import parse
from judge.rounds.plan import RoundPlan
from judge.setup.programme import SetPuzzle
from judge.setup.puzzles import slots_of
from judge.state import State

LINK = "link-"


def is_link(puzzle: SetPuzzle) -> bool:
    return puzzle.file.startswith(LINK)


def numbered(
    state: State, read: Mapping[str, SetPuzzle], listed: Mapping[str, Keys]
) -> dict[str, SetPuzzle]:
    """`listed` has every name in the files, even one that could not be read, and its list."""
    numbers = {it.file: number for number, it in state.puzzles.items() if it.file in listed}

    def left() -> tuple[list[SetPuzzle], list[SetPuzzle]]:
        taken = set(numbers.values())
        gone = [it for number, it in state.puzzles.items() if not (number in taken or it.uploaded)]
        return gone, [it for name, it in read.items() if name not in numbers]

    numbers |= _renamed(state, *left())
    numbers |= _corrected(state, *left(), listed)
    unused = count(max(state.puzzles, default=0) + 1)
    return {
        name: it.model_copy(update={"number": numbers.get(name) or next(unused)})
        for name, it in read.items()
    }


def _renamed(state: State, gone: list[SetPuzzle], new: list[SetPuzzle]) -> dict[str, int]:
    """The same puzzle under another name. Of several, the last to be in play."""
    playing = in_play(state)
    gone = sorted(gone, key=lambda it: (it.number not in playing, -it.number))
    found: dict[str, int] = {}
    for puzzle in new:
        if old := next((it for it in gone if same_puzzle(it, puzzle)), None):
            found[puzzle.file] = old.number
            gone.remove(old)
    return found


def same_puzzle(one: SetPuzzle, other: SetPuzzle) -> bool:
    """A fingerprint leaves out what is secret, such as an answer key."""
    if one.fingerprint != other.fingerprint:
        return False
    first, second = (parse(it.text, it.file).puzzle.stated() for it in (one, other))
    return first | {"confirmed": True} == second | {"confirmed": True}


def _corrected(
    state: State, gone: list[SetPuzzle], new: list[SetPuzzle], listed: Mapping[str, Keys]
) -> dict[str, int]:
    """Links that took the places of as many others of their genre, in one round or heat."""
    links = {it.number: it for it in gone if is_link(it)}
    found: dict[str, int] = {}
    for keys, numbers in _lists(state):
        came = [it for it in new if is_link(it) and listed[it.file][:-1] == keys]
        for genre in {it.genre for it in came}:
            names = [it.file for it in came if it.genre == genre]
            went = [it for it in numbers if it in links and links[it].genre == genre]
            if len(names) == len(went):
                found |= {name: links.pop(it).number for name, it in zip(names, went, strict=True)}
    return found


def _lists(state: State) -> Iterator[tuple[Keys, Collection[int]]]:
    for at, listing in state.programme.listings():
        if isinstance(listing, RoundPlan) and listing.floor_final:
            yield (*at.split("."), "floor_final"), [listing.floor_final.puzzle]
        yield tuple(at.split(".")), [it.puzzle for it in slots_of(listing)]
    for key, heat in state.heats.items():
        if heat.source == "fixed" and key not in state.programme.heats:
            yield ("heats", key), [*heat.planned, *heat.reserves]


def in_play(state: State) -> set[int]:
    return {number for _, numbers in _lists(state) for number in numbers}
