"""What goes in an event's instruction booklet and in its solutions booklet."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from hall.bundled import example_path
from hall.printing import heading_of
from hall.workers.prover import Prover
from judge.boards.drawing import Drawing
from judge.boards.layers import Answer
from judge.championship.state import SetPuzzle
from judge.formats import load, parse
from judge.puzzle import Puzzle
from scanner.sheets import Heading
from scanner.sheets.reference import Entry

_INK, _SHADE = "#1a4f9c", "#9db4d6"
_SOLVING_S = 120


def solved(puzzle: Puzzle, solution: Answer) -> Drawing:
    """Shading goes under the printing, so that clues show through it."""
    written = puzzle.notations(puzzle.understand(solution)[0])[0]
    drawing = puzzle.drawing()
    under = puzzle.draw_answer({"shade": written.get("shade", {})}, _SHADE)
    over = puzzle.draw_answer({k: v for k, v in written.items() if k != "shade"}, _INK)
    return replace(drawing, shapes=(*under, *drawing.shapes, *over))


def solutions(puzzles: Sequence[SetPuzzle], tell: Callable[[str], None]) -> Iterator[Entry]:
    with Prover() as prover:
        for order, entry in enumerate(puzzles, 1):
            board = parse(entry.text, entry.file)
            puzzle, found = board.puzzle, [board.answer]
            if puzzle.check(board.answer):
                found = (
                    []
                    if entry.waived
                    else list(prover.prove(puzzle, _SOLVING_S, entry.file).solutions)
                )
            heading = heading_of(puzzle)
            note = heading.note if found else "No solution is known."
            if not found:
                tell(f"{entry.file} has no known solution to print.")
            figures = tuple(("", solved(puzzle, answer)) for answer in found)
            yield Entry(Heading(f"{order}. {heading.title}", note, heading.points), figures)


def instructions(puzzles: Sequence[SetPuzzle], tell: Callable[[str], None]) -> Iterator[Entry]:
    """One entry for each set of rules, with its puzzles' points but nothing of their clues."""
    groups: dict[tuple[str, str], list[tuple[int, Puzzle]]] = {}
    for order, entry in enumerate(puzzles, 1):
        puzzle = parse(entry.text, entry.file).puzzle
        groups.setdefault((puzzle.id, puzzle.instructions()), []).append((order, puzzle))
    for (genre, rules), members in groups.items():
        example, first = load(example_path(genre)), members[0][1]
        if any(puzzle.fingerprint == example.puzzle.fingerprint for _, puzzle in members):
            tell(f"The event's {first.name} is the bundled example, so this booklet gives it away.")
        if example.puzzle.instructions() != rules and genre != "answer-key":
            rules += f" (In the example: {_differing(example.puzzle.instructions(), rules)})"
        figures = (
            ("Example", example.puzzle.drawing()),
            ("Solution", solved(example.puzzle, example.answer)),
        )
        title = f"{', '.join(str(order) for order, _ in members)}. {first.name}"
        points = ", ".join(str(puzzle.points) for _, puzzle in members if puzzle.points is not None)
        # An answer key's example would show some other puzzle's rules.
        yield Entry(
            Heading(title, rules, points and f"{points} points"),
            () if genre == "answer-key" else figures,
        )


def _differing(example: str, rules: str) -> str:
    sentences = [part for part in example.rstrip(".").split(". ") if part not in rules]
    return ". ".join(sentences) + "." if sentences else "some of these rules are left out."
