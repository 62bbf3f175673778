"""What goes in an event's instruction booklet and in its solutions booklet."""

from collections.abc import Callable, Iterator, Sequence

from hall.bundled import example_path
from hall.printing import heading_of
from hall.printing.solved import solved
from hall.workers.prover import Prover
from judge.championship.state import SetPuzzle
from judge.formats import load, parse
from judge.puzzle import Puzzle
from scanner.sheets import Heading
from scanner.sheets.reference import Entry

_SOLVING_S = 120


def solutions(puzzles: Sequence[SetPuzzle], tell: Callable[[str], None]) -> Iterator[Entry]:
    with Prover() as prover:
        for order, entry in enumerate(puzzles, 1):
            board = parse(entry.text, entry.file)
            puzzle, found = board.puzzle, [board.answer]
            heading = heading_of(puzzle)
            title = f"{order}. {heading.title}"
            if picture := puzzle.solution_picture():
                yield Entry(Heading(title, "Marked by eye.", heading.points), picture=picture)
                continue
            if puzzle.check(board.answer):
                found = (
                    []
                    if entry.waived
                    else list(prover.prove(puzzle, _SOLVING_S, entry.file).solutions)
                )
            note = heading.note if found else "No solution is known."
            if not found:
                tell(f"{entry.file} has no known solution to print.")
            figures = tuple(("", it) for answer in found for it in solved(puzzle, answer))
            yield Entry(Heading(title, note, heading.points), figures)


def instructions(puzzles: Sequence[SetPuzzle], tell: Callable[[str], None]) -> Iterator[Entry]:
    """One entry for each set of rules, with its puzzles' points but nothing of their clues."""
    groups: dict[tuple[str, str], list[tuple[int, Puzzle]]] = {}
    for order, entry in enumerate(puzzles, 1):
        puzzle = parse(entry.text, entry.file).puzzle
        groups.setdefault((puzzle.id, puzzle.instructions()), []).append((order, puzzle))
    for (genre, rules), members in groups.items():
        example, first = load(example_path(genre)), members[0][1]
        fingerprints = {puzzle.fingerprint for _, puzzle in members}
        if example.puzzle.fingerprint in fingerprints and genre != "answer-key":
            tell(f"The event's {first.name} is the bundled example, so this booklet gives it away.")
        if example.puzzle.instructions() != rules and genre != "answer-key":
            rules += f" (In the example: {_differing(example.puzzle.instructions(), rules)})"
        figures = (
            ("Example", example.puzzle.drawing()),
            ("Solution", solved(example.puzzle, example.answer)[0]),
        )
        names = (
            puzzle.caption() if genre == "answer-key" else puzzle.name for _, puzzle in members
        )
        title = (
            f"{', '.join(str(order) for order, _ in members)}. {', '.join(dict.fromkeys(names))}"
        )
        points = ", ".join(str(puzzle.points) for _, puzzle in members if puzzle.points is not None)
        # An answer key's example would show some other puzzle's rules.
        yield Entry(
            Heading(title, rules, points and f"{points} points"),
            () if genre == "answer-key" else figures,
        )


def _differing(example: str, rules: str) -> str:
    sentences = [part for part in example.rstrip(".").split(". ") if part not in rules]
    return ". ".join(sentences) + "." if sentences else "some of these rules are left out."
