"""What goes in an event's instruction booklet and in its solutions booklet."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from hall.bundled import example_path
from hall.paper.printing.sheets import heading_of
from hall.paper.printing.solved import solved
from hall.paper.printing.wording import Race, facts_of, notice_of, tasks_of, title_of
from hall.workers.prover import Prover
from judge.playoff.wording import playoff_rules, stage_rules
from judge.puzzles.formats import load, parse
from judge.puzzles.genres import KEYED
from judge.puzzles.puzzle import Puzzle
from judge.results.working import stated
from judge.rounds.round import Round
from judge.setup.programme import SetPuzzle
from judge.state import State
from scanner.sheets import Heading
from scanner.sheets.reference import Section

_SOLVING_S = 120
_EMPTY = "It has no puzzles yet."
_MOST_NAMED = 10
_MOST_LINES = 10  # A section must fit on a page.
_LONGEST_POINTS = 24  # More would crowd the title out of its line.


class Listed(NamedTuple):
    label: str
    source: SetPuzzle
    points: str = ""
    """In a round. Elsewhere, the puzzle's own are printed."""


class Chapter(NamedTuple):
    heading: Heading
    puzzles: Sequence[Listed]
    secret: bool = False


Maker = Callable[[Sequence[Chapter], Callable[[str], None]], Iterator[Section]]


def chapters(state: State, rounds: Sequence[Round], heats: Sequence[Race]) -> list[Chapter]:
    found = []
    for plan in (it.plan for it in rounds):
        listed = [
            Listed(it.places, state.puzzles[it.number], it.points.removesuffix(" points"))
            for it in tasks_of(state, plan)
        ]
        if final := plan.floor_final:
            listed.append(Listed("Final", state.puzzles[final.puzzle], str(final.bonuses[0])))
        heading = Heading(title_of(plan), f"{facts_of(plan)}\n{notice_of(plan, in_full=True)}")
        found.append(Chapter(heading, listed, bool(plan.examples)))
    for heat in heats:  # Numbered as on its sheets.
        labels = {it: str(order) for order, it in enumerate(heat.puzzles, 1)}
        labels |= {it: f"Reserve {order}" for order, it in enumerate(heat.reserves, 1)}
        listed = [Listed(label, state.puzzles[it]) for it, label in labels.items()]
        found.append(Chapter(Heading(heat.name, "" if heat.puzzles else _EMPTY), listed))
    return found


def totals_chapter(state: State) -> list[Chapter]:
    """None where a total is just the sum of the rounds."""
    said = [words for _, words in stated(state.programme.totals, state.programme.rounds)]
    return [Chapter(Heading("Totals", "\n".join(said)), ())] if said else []


def solutions(book: Sequence[Chapter], tell: Callable[[str], None]) -> Iterator[Section]:
    with Prover() as prover:
        for chapter in book:
            yield Section(chapter.heading, opens=True)
            for listed in chapter.puzzles:
                yield _solution(listed, prover, tell)


def _solution(listed: Listed, prover: Prover, tell: Callable[[str], None]) -> Section:
    source = listed.source
    board = parse(source.text, source.file)
    puzzle, found = board.puzzle, [board.answer]
    heading = heading_of(puzzle)
    title = f"{listed.label}. {heading.title}"
    points = f"{listed.points} points" if listed.points else heading.points
    if picture := puzzle.solution_picture():
        return Section(Heading(title, "Marked by eye.", points), picture=picture)
    if puzzle.check(board.answer):
        found = [] if source.waived else [*prover.prove(puzzle, _SOLVING_S, source.file).solutions]
    if not found:
        tell(f"{source.file} has no known solution to print.")
    figures = tuple(("", it) for answer in found for it in solved(puzzle, answer))
    return Section(
        Heading(title, heading.note if found else "No solution is known.", points), figures
    )


def instructions(book: Sequence[Chapter], tell: Callable[[str], None]) -> Iterator[Section]:
    """One entry for each set of rules, with its puzzles' points but nothing of their clues."""
    shown: dict[str, str] = {}
    for chapter in book:
        yield Section(chapter.heading, opens=True)
        if chapter.secret:
            points = ", ".join(it.points for it in chapter.puzzles)
            yield Section(Heading(f"{len(chapter.puzzles)} puzzles", f"{points} points"))
        else:
            yield from _explained(chapter.puzzles, shown)
    set_puzzles = {it.source.fingerprint for chapter in book for it in chapter.puzzles}
    given_away = [name for fingerprint, name in shown.items() if fingerprint in set_puzzles]
    if len(given_away) > _MOST_NAMED:
        tell(f"{len(given_away)} puzzles are bundled examples, so this booklet gives them away.")
    else:
        for name in given_away:
            tell(f"The event's {name} is the bundled example, so this booklet gives it away.")


def playoff(state: State) -> Iterator[Section]:
    if plan := state.programme.playoff:
        yield Section(Heading("The play-off", "\n".join(playoff_rules(plan))), opens=True)
        for stage in plan.stages:
            lines = list(stage_rules(plan, stage))
            for first in range(0, len(lines), _MOST_LINES):
                name = stage.name + ", continued" * bool(first)
                yield Section(Heading(name, "\n".join(lines[first : first + _MOST_LINES])))


def _explained(puzzles: Sequence[Listed], shown: dict[str, str]) -> Iterator[Section]:
    """`shown` gains the name of each example, by its fingerprint."""
    groups: dict[tuple[str, str], list[tuple[Listed, Puzzle]]] = {}
    for listed in puzzles:
        puzzle = parse(listed.source.text, listed.source.file).puzzle
        groups.setdefault((puzzle.id, puzzle.instructions()), []).append((listed, puzzle))
    for (genre, rules), members in groups.items():
        keyed = genre == KEYED  # Its example would show some other puzzle's rules.
        names = dict.fromkeys(it.caption() if keyed else it.name for _, it in members)
        title = f"{', '.join(listed.label for listed, _ in members)}. {', '.join(names)}"
        worths = (listed.points or it.points for listed, it in members)
        points = ", ".join(str(it) for it in worths if it is not None)
        if len(points) > _LONGEST_POINTS:
            rules, points = f"Points: {points}.\n{rules}", ""
        if keyed:
            yield Section(Heading(title, rules, points and f"{points} points"))
            continue
        example = load(example_path(genre))
        shown[example.puzzle.fingerprint] = example.puzzle.name
        if example.puzzle.instructions() != members[0][1].instructions():
            rules += f" (In the example: {_differing(example.puzzle.instructions(), rules)})"
        figures = (
            ("Example", example.puzzle.drawing()),
            ("Solution", solved(example.puzzle, example.answer)[0]),
        )
        yield Section(Heading(title, rules, points and f"{points} points"), figures)


def _differing(example: str, rules: str) -> str:
    sentences = [part for part in example.rstrip(".").split(". ") if part not in rules]
    return ". ".join(sentences) + "." if sentences else "some of these rules are left out."
