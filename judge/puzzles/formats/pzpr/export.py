"""What is written is read back, so that nothing is lost without a refusal."""

from collections.abc import Callable

from judge.puzzles.boards.layers import Answer
from judge.puzzles.formats.pzpr.bank import in_any_order
from judge.puzzles.formats.pzpr.layout import Layout
from judge.puzzles.formats.pzpr.layouts import LAYOUTS
from judge.puzzles.puzzle import Board, Puzzle
from judge.refusal import Refusal


def exported(
    board: Board,
    form: str,
    write: Callable[[Layout, Puzzle, Answer], str],
    read: Callable[[str], Board],
) -> str:
    puzzle = board.puzzle
    cannot = f"{form} cannot hold"
    layout = next((it for it in LAYOUTS.values() if it.holds(puzzle.id)), None)
    if layout is None:
        raise Refusal(f"{cannot} the genre {puzzle.id}")
    meant, faults = puzzle.understand(board.answer)
    # The marks as they are or, if the format lacks their notation, as they are meant.
    for answer in (board.answer, _without_givens(puzzle, meant)):
        try:
            text = write(layout, puzzle, answer)
            back = read(text)
        except ValueError as error:
            raise Refusal(f"{cannot} a clue as large as {error}") from None
        except Refusal as refusal:
            raise Refusal(f"{cannot} this puzzle: {refusal.cause}") from None
        if lost := [name for name in puzzle.declared() if not _same(name, puzzle, back.puzzle)]:
            raise Refusal(f"{cannot} this puzzle's {', '.join(lost)}")
        again, new_faults = puzzle.understand(back.answer)
        if not board.answer or (again == meant and set(new_faults) == set(faults)):
            return text
    raise Refusal(f"{cannot} the marks of this answer")


def _without_givens(puzzle: Puzzle, answer: Answer) -> Answer:
    return {
        name: {at: value for at, value in marks.items() if at not in puzzle.layers[name].givens}
        for name, marks in answer.items()
    }


def _same(name: str, puzzle: Puzzle, other: Puzzle) -> bool:
    if name == "box":  # The usual boxes may be stated or not.
        name = "box_size"
    ours, theirs = getattr(puzzle, name), getattr(other, name, None)
    if name == "pieces":
        return in_any_order(ours) == in_any_order(theirs or ())
    return bool(ours == theirs)
