"""The sheets of a puzzle or of a whole event."""

from collections.abc import Iterator
from pathlib import Path

from judge.championship.state import State
from judge.formats import parse
from judge.playoff.heat import Heat
from judge.puzzle import Puzzle
from judge.refusal import Refusal
from scanner.sheets import A4, Heading, Paper, Sheet


def heading_of(puzzle: Puzzle, *, name: str = "", event: str = "", note: str = "") -> Heading:
    title = puzzle.caption()
    points = "" if puzzle.points is None else f"{puzzle.points} point{'s' * (puzzle.points != 1)}"
    credit = f"by {puzzle.author}" if puzzle.author else ""
    note = ", ".join(part for part in (note, credit) if part)
    return Heading(title, puzzle.instructions(), points, name, event, note)


def heat_sheets(state: State, heat: Heat, paper: Paper = A4, copy: int = 1) -> Iterator[Sheet]:
    """A pile for each desk, with the puzzles in the order of play."""
    puzzles = {n: parse(state.puzzles[n].text, state.puzzles[n].file).puzzle for n in heat.puzzles}
    templates = {number: puzzle.template() for number, puzzle in puzzles.items()}
    for lane in sorted(heat.lanes.values(), key=lambda lane: lane.desk):
        for order, number in enumerate(heat.puzzles, 1):
            note = f"Desk {lane.desk}, puzzle {order} of {len(heat.puzzles)}"
            name = state.name_of(lane.competitor)
            heading = heading_of(puzzles[number], name=name, event=state.name, note=note)
            code = state.sheet_code(lane.competitor, number, copy)
            yield Sheet(templates[number], heading, code, paper)


def save_pdf(target: Path, pdf: bytes) -> None:
    """Write the file, unless a slip of the hand names one that is no PDF."""
    try:
        if target.is_file():
            with target.open("rb") as existing:
                if existing.read(5) not in (b"%PDF-", b""):
                    raise Refusal("is not a PDF, so it was left alone", str(target))
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(pdf)
    except OSError as error:
        raise Refusal(f"cannot be written: {error.strerror}", str(target)) from None
