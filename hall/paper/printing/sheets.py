"""The sheets of a puzzle or of a whole event."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from hall.folder.cautions import is_public
from judge.files.writing import replace_whole
from judge.playoff.heat import Heat
from judge.puzzles.formats import parse
from judge.puzzles.puzzle import Puzzle
from judge.refusal import Refusal
from judge.state import State
from scanner.sheets import A4, Heading, Paper, Sheet


def practice(puzzle: Puzzle) -> str:
    return "PRACTICE: a public example" * is_public(puzzle.id, puzzle.fingerprint)


def heading_of(puzzle: Puzzle, *, name: str = "", event: str = "", note: str = "") -> Heading:
    title = puzzle.caption()
    points = "" if puzzle.points is None else f"{puzzle.points} point{'s' * (puzzle.points != 1)}"
    credit = f"by {puzzle.author}" if puzzle.author else ""
    note = ", ".join(part for part in (note, practice(puzzle), credit) if part)
    return Heading(title, puzzle.instructions(), points, name, event, note)


def heat_sheets(
    state: State,
    heat: Heat,
    paper: Paper = A4,
    copy: int = 1,
    holders: Collection[str] | None = None,
) -> Iterator[Sheet]:
    """A pile for each desk, with the puzzles in the order of play, and then the reserves.

    The sheets of a player who is not yet known name nobody, so they belong to their desk.
    """
    count = len(heat.puzzles)
    notes = {number: f"puzzle {order} of {count}" for order, number in enumerate(heat.puzzles, 1)}
    notes |= {number: f"reserve {order}" for order, number in enumerate(heat.unused_reserves, 1)}
    puzzles = {n: parse(state.puzzles[n].text, state.puzzles[n].file).puzzle for n in notes}
    templates = {number: puzzle.template() for number, puzzle in puzzles.items()}
    desks = [(it.desk, it.competitor, state.name_of(it.competitor)) for it in heat.lanes.values()]
    desks += [(it.desk, 0, it.holder) for it in heat.awaited]
    for desk, competitor, name in sorted(desks):
        if holders is not None and str(competitor or f"desk {desk}") not in holders:
            continue
        for number, note in notes.items():
            where = f"{heat.name}, desk {desk}"
            heading = heading_of(
                puzzles[number], name=name, event=state.name, note=f"{where}, {note}"
            )
            # With no competitor, a copy's number would name a spare booklet.
            code = state.sheet_code(competitor, number, copy if competitor else 0)
            yield Sheet(templates[number], heading, code, paper)


def pool_sheets(state: State, puzzle: int, desks: Iterable[int], paper: Paper) -> Iterator[Sheet]:
    own = parse(state.puzzles[puzzle].text, state.puzzles[puzzle].file).puzzle
    template, code = own.template(), state.sheet_code(0, puzzle, 0)
    for desk in desks:
        heading = heading_of(own, name=f"Desk {desk}", event=state.name, note="from the pool")
        yield Sheet(template, heading, code, paper)


def save_pdf(target: Path, pdf: bytes) -> None:
    """Write the file, unless a slip of the hand names one that is no PDF."""
    try:
        if target.is_file():
            with target.open("rb") as existing:
                if existing.read(5) not in (b"%PDF-", b""):
                    raise Refusal("is not a PDF, so it was left alone", str(target))
        replace_whole(target, pdf)
    except OSError as error:
        raise Refusal(f"cannot be written: {error.strerror}", str(target)) from None
