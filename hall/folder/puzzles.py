"""An event's puzzles, from files and links, each proved to have exactly one solution."""

import hashlib
from pathlib import Path

from hall.folder.event_file import EventFile, PuzzleEntry
from hall.folder.proofs import Outcome, Proofs
from hall.folder.settings_file import SettingsFile
from judge import formats
from judge.championship.state import SetPuzzle, State
from judge.formats import toml_file
from judge.puzzle import Board
from judge.refusal import Refusal


def puzzle_name(entry: PuzzleEntry) -> str:
    """What the log and messages call it. A link is too long, and may hold the solution."""
    if entry.is_link:
        return f"link-{hashlib.sha256(entry.source.encode()).hexdigest()[:8]}"
    return portable(entry.source)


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
    boards = _boards(folder, event, file, problems)
    numbers = {puzzle.file: puzzle.number for puzzle in state.puzzles.values()}
    puzzles, unproved = {}, {}
    for name, board in boards.items():
        number = numbers.setdefault(name, max(numbers.values(), default=0) + 1)
        text, known = toml_file.dumps(board), state.puzzles.get(number)
        if not known or known.text != text:  # What the log holds was proved when it went in.
            unproved[name] = board.puzzle
        puzzles[name] = SetPuzzle(
            number=number,
            file=name,
            genre=board.puzzle.id,
            title=board.puzzle.title or board.puzzle.name,
            fingerprint=board.puzzle.fingerprint,
            text=text,
            waived=bool(known and known.waived),
        )
    for name, outcome in proofs.prove(unproved).items():
        if isinstance(outcome, Refusal):
            problems.append(outcome)
        elif cause := _flaw(boards[name], outcome, name):
            source = (
                f"{name} ({puzzles[name].title})" if name.startswith("link-") else folder / name
            )
            problems.append(Refusal(cause, str(source)))
        else:
            puzzles[name] = puzzles[name].model_copy(update={"waived": outcome.waived})
    for name in sorted(proofs.waive - boards.keys()):
        problems.append(Refusal(f"cannot waive {name}: no heat has that puzzle", file.source))
    return puzzles


def _flaw(board: Board, outcome: Outcome, name: str) -> str | None:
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


def _boards(
    folder: Path, event: EventFile, file: SettingsFile, problems: list[Refusal]
) -> dict[str, Board]:
    boards: dict[str, Board] = {}
    entries: dict[str, PuzzleEntry] = {}
    for key, heat in event.heats.items():
        keys, listed = ("heats", key, "puzzles"), set[str]()
        for entry in heat.puzzles:
            name = puzzle_name(entry)
            try:
                if name in listed:
                    raise file.refusal(f"{name} is listed twice", *keys, value=entry.source)
                listed.add(name)
                if name not in entries:
                    entries[name] = entry
                    boards[name] = _load(folder, file, entry, keys)
                elif entry.model_dump(exclude={"source"}) != entries[name].model_dump(
                    exclude={"source"}
                ):
                    cause = f"{name} is in another heat with other settings"
                    raise file.refusal(cause, *keys, value=entry.source)
            except Refusal as refusal:
                problems.append(refusal)
    return boards


def _load(folder: Path, file: SettingsFile, entry: PuzzleEntry, keys: tuple[str, ...]) -> Board:
    source = entry.source if entry.is_link else beside(folder, file, entry.source, *keys)
    try:
        board = formats.load(source, entry.genre, entry.options)
    except Refusal as refusal:
        if entry.is_link:
            raise file.refusal(refusal.cause, *keys, value=entry.source) from None
        raise
    board.puzzle.title = entry.title or board.puzzle.title
    board.puzzle.author = entry.author or board.puzzle.author
    board.puzzle.points = board.puzzle.points if entry.points is None else entry.points
    return board
