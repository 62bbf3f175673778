"""An event's puzzles, from files and links, each proved to have exactly one solution."""

import hashlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any

from hall.folder.event_file import EventFile, Keys, PuzzleEntry
from hall.folder.numbering import LINK, is_link, numbered, same_puzzle
from hall.folder.proofs import Outcome, Proofs
from hall.folder.settings_file import SettingsFile
from judge.files.text import read_text
from judge.puzzles import formats
from judge.puzzles.formats import toml_file
from judge.puzzles.puzzle import Board
from judge.refusal import Refusal
from judge.setup.programme import SetPuzzle
from judge.state import State

_SETTINGS = PuzzleEntry.model_fields.keys() - {"source"}


def puzzle_name(entry: PuzzleEntry) -> str:
    """What the log and messages call it. A link is too long, and may hold the solution."""
    if entry.is_link:
        return f"{LINK}{hashlib.sha256(entry.source.encode()).hexdigest()[:8]}"
    return portable(entry.source)


def told_as(puzzle: SetPuzzle) -> str:
    """A link's name is nowhere in the organiser's files, so its title goes with it."""
    return f"{puzzle.file} ({puzzle.title})" if is_link(puzzle) else puzzle.file


def portable(name: str) -> str:
    return Path(name.replace("\\", "/")).as_posix()


def beside(folder: Path, file: SettingsFile, name: str, *keys: str) -> Path:
    path = folder / portable(name)
    if not path.is_file():
        raise file.refusal(f"there is no file {name}", *keys, value=name)
    return path


def read_puzzles(
    folder: Path,
    event: EventFile,
    file: SettingsFile,
    state: State,
    proofs: Proofs,
    problems: list[Refusal],
) -> dict[str, SetPuzzle]:
    """The puzzles by name. What is wrong with any of them joins the problems."""
    logged = {puzzle.file: puzzle for puzzle in state.puzzles.values()}
    puzzles, boards, unproved = {}, {}, {}
    entries = _entries(event, file, problems)
    for name, (entry, keys) in entries.items():
        known = logged.get(name)
        try:
            digest = _digest(folder, file, entry, keys)
            if known and digest and known.digest == digest:
                puzzles[name] = known
                continue
            board = boards[name] = _load(folder, file, entry, keys)
        except Refusal as refusal:
            problems.append(refusal)
            continue
        puzzle = as_set(board, name)
        if not known or known.text != puzzle.text:  # What the log holds was proved when it went in.
            unproved[name] = board.puzzle
        puzzles[name] = puzzle.model_copy(
            update={"waived": bool(known and known.waived), "digest": digest}
        )

    for name, outcome in proofs.prove(unproved).items():
        if isinstance(outcome, Refusal):
            problems.append(outcome)
        elif cause := flaw(boards[name], outcome, name):
            source = told_as(puzzles[name]) if is_link(puzzles[name]) else folder / name
            problems.append(Refusal(cause, str(source)))
        else:
            puzzles[name] = puzzles[name].model_copy(update={"waived": outcome.waived})
    for name in sorted(proofs.waive - entries.keys()):
        problems.append(
            Refusal(f"cannot waive {name}: no round or heat has that puzzle", file.source)
        )
    problems += _twins(file, entries, puzzles, logged)
    return numbered(state, puzzles, {name: keys for name, (_, keys) in entries.items()})


def _twins(
    file: SettingsFile,
    entries: Mapping[str, tuple[PuzzleEntry, Keys]],
    puzzles: Mapping[str, SetPuzzle],
    logged: Collection[str],
) -> Iterator[Refusal]:
    """Two links may look nothing alike. A file is copied on purpose, and heats may share one."""
    for (first, one), (second, other) in combinations(puzzles.items(), 2):
        (_, where), (entry, keys) = entries[first], entries[second]
        if (
            one.fingerprint == other.fingerprint
            and (is_link(one) or is_link(other))
            and not (first in logged and second in logged)
            and (where == keys or "rounds" in (where[0], keys[0]))
            and same_puzzle(one, other)
        ):
            cause = (
                f"{told_as(other)} has the same clues as {told_as(one)} in {'.'.join(where[:-1])}"
            )
            yield file.refusal(cause, *keys, value=entry.source)


def flaw(board: Board, outcome: Outcome, name: str) -> str | None:
    if outcome.solutions is not None:
        return ("has no solution", None, "has more than one solution")[outcome.solutions]
    if not outcome.waived:
        return (
            f"was not proved unique within {outcome.limit_s:g} s; give `hall validate` "
            f"a longer --timeout, or take it unproved with --waive {name}"
        )
    if board.answer and (faults := board.puzzle.check(board.answer)):
        return f"is unproved, and its own answer is wrong: {faults[0]}"
    return None


def _entries(
    event: EventFile, file: SettingsFile, problems: list[Refusal]
) -> dict[str, tuple[PuzzleEntry, Keys]]:
    entries: dict[str, tuple[PuzzleEntry, Keys]] = {}
    for keys, puzzles in event.puzzle_lists():
        listed = set[str]()
        for entry in puzzles:
            name = puzzle_name(entry)
            first, where = entries.setdefault(name, (entry, keys))
            cause = ""
            if name in listed:
                cause = f"{name} is listed twice"
            elif where != keys and where[0] == "rounds":
                # A sheet's code names its puzzle, and that must tell which round it is from.
                cause = f"{name} is already in round {where[1]}; make a copy under another name"
            elif _settings(entry) != _settings(first):
                cause = f"{name} is in another heat with other settings"
            if cause:
                problems.append(file.refusal(cause, *keys, value=entry.source))
            listed.add(name)
    return entries


def _settings(entry: PuzzleEntry) -> str:
    return entry.model_dump_json(include=set(_SETTINGS))


def _digest(folder: Path, file: SettingsFile, entry: PuzzleEntry, keys: Keys) -> str:
    """Empty for a file that may draw on another, which must be read each time."""
    text = entry.source
    if not entry.is_link:
        text = read_text(beside(folder, file, entry.source, *keys), formats.LARGEST_FILE)
    if "picture" in text.casefold():
        return ""
    return hashlib.sha256(repr((text, _settings(entry))).encode()).hexdigest()[:32]


def _load(folder: Path, file: SettingsFile, entry: PuzzleEntry, keys: Keys) -> Board:
    source = entry.source if entry.is_link else beside(folder, file, entry.source, *keys)
    try:
        return with_entry(partial(formats.load, source, entry.genre), entry)
    except Refusal as refusal:
        if entry.is_link or not refusal.source:
            raise file.refusal(refusal.cause, *keys, value=entry.source) from None
        raise


def with_entry(load: Callable[[Mapping[str, Any]], Board], entry: PuzzleEntry) -> Board:
    """`load` takes the puzzle's options."""
    board = load(entry.options)
    if entry.points:
        parts = len(board.puzzle.parts())
        if len(entry.points) != parts:
            wanted = (
                f"[{', '.join(['N'] * parts)}], one for each part" if parts > 1 else "one number"
            )
            raise Refusal(f"{board.puzzle.name} needs points = {wanted}")
        if parts > 1:  # Each part's points are an option, which its sheet prints.
            names = [name for name in board.puzzle.declared() if name.endswith("_points")]
            board = load(entry.options | dict(zip(names, entry.points, strict=True)))
        board.puzzle.points = sum(entry.points)
    board.puzzle.title = entry.title or board.puzzle.title
    board.puzzle.author = entry.author or board.puzzle.author
    return board


def with_credits(
    load: Callable[[Mapping[str, Any]], Board],
    title: str | None,
    author: str | None,
    points: Sequence[int | None],
) -> Board:
    """With just these, whatever it says itself."""
    worth = [it for it in points if it is not None] or None
    board = with_entry(load, PuzzleEntry(source="-").model_copy(update={"points": worth}))
    board.puzzle.title, board.puzzle.author = title or "", author or ""
    if not worth:
        board.puzzle.points = None
    return board


def as_set(board: Board, name: str) -> SetPuzzle:
    """It has no number yet."""
    return SetPuzzle(
        number=0,
        file=name,
        genre=board.puzzle.id,
        title=board.puzzle.title or board.puzzle.name,
        fingerprint=board.puzzle.fingerprint,
        text=toml_file.dumps(board),
        points=tuple(part.points for part in board.puzzle.parts()),
    )


def read_example(
    folder: Path, file: SettingsFile, keys: Keys, name: str | None, logged: set[str]
) -> str:
    if not name:
        return ""
    keys = (*keys, "puzzles")
    path = beside(folder, file, name, *keys)
    text = read_text(path, formats.LARGEST_FILE)
    if text in logged:  # It was checked when it went in.
        return text
    board = formats.load(path)
    if not board.answer:
        raise file.refusal(f"the example {name} does not hold its answer", *keys, value=name)
    if faults := board.puzzle.check(board.answer):
        raise file.refusal(f"the example {name} is wrongly solved: {faults[0]}", *keys, value=name)
    return toml_file.dumps(board) if "picture" in text else text
