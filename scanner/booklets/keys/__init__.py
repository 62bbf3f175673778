"""Answer keys from a booklet's solutions: each is what a solution adds to its puzzle."""

from collections.abc import Sequence

from judge.puzzles.boards.layers import Kind
from judge.refusal import Refusal
from scanner.booklets.document import Booklet
from scanner.booklets.found import FoundKey, FoundPuzzle, Progress
from scanner.booklets.keys.adding import added_by
from scanner.booklets.keys.clues import Seen, see
from scanner.booklets.keys.figures import cut_figures
from scanner.booklets.keys.layers import layers_of
from scanner.booklets.keys.pairing import Likeness, Pair, heading_likeness, pair
from scanner.booklets.keys.recutting import recut
from scanner.booklets.keys.turning import turned_layer, turned_site
from scanner.booklets.survey import survey

_MOST_CELLS = 3600


def read_keys(
    booklet: Booklet,
    puzzles: Sequence[FoundPuzzle],
    solutions: Booklet,
    progress: Progress | None = None,
) -> list[FoundKey | None]:
    """One for each puzzle: None for a worked example, and where no solution was found."""
    tell = progress or (lambda done, steps: None)
    found = survey(solutions, lambda done, steps: tell(50 * done // max(steps, 1), 100))
    return keys_among(
        booklet, puzzles, solutions, found, lambda done, steps: tell(50 + 50 * done // steps, 100)
    )


def keys_among(
    booklet: Booklet,
    puzzles: Sequence[FoundPuzzle],
    solutions: Booklet,
    found: Sequence[FoundPuzzle],
    progress: Progress,
) -> list[FoundKey | None]:
    """`found` is what the solutions hold."""
    puzzles, found = [_bounded(it) for it in puzzles], [_bounded(it) for it in found]
    steps = 2 * len(puzzles) + len(found)
    seen: list[Seen] = []
    for file, figures in ((booklet, puzzles), (solutions, found)):
        for figure in cut_figures(file, figures):
            seen.append(see(figure))
            progress(len(seen), steps)
    unsolved, solved = seen[: len(puzzles)], seen[len(puzzles) :]
    pairs = pair(unsolved, solved)
    taken = {it.solution for it in pairs.values() if it.likeness.proves}
    lacking = [it for it in unsolved if it not in pairs and not it.figure.found.example]
    if again := recut(lacking, [it for it in solved if it not in taken], solutions):
        solved = [again.get(it, it) for it in solved]
        pairs = pair(unsolved, solved)
    _refuse_strangers(unsolved, solved, pairs, solutions.source)
    _pair_by_heading(unsolved, solved, pairs)
    keys = {}
    for done, puzzle in enumerate(unsolved, len(seen) + 1):
        if puzzle in pairs and not puzzle.figure.found.example:
            keys[puzzle.figure.found] = _key(puzzle, pairs[puzzle])
        progress(done, steps)
    return [keys.get(puzzle) for puzzle in puzzles]


def _bounded(found: FoundPuzzle) -> FoundPuzzle:
    """A grid that would take too much memory is paired as a picture."""
    large = found.grid and found.grid.rows * found.grid.columns > _MOST_CELLS
    return found.model_copy(update={"grid": None}) if large else found


def _key(puzzle: Seen, paired: Pair) -> FoundKey:
    found, doubts = paired.solution.figure.found, paired.doubts
    if puzzle.figure.found.grid is None:
        return FoundKey(page=found.page, area=found.area, doubts=doubts)
    if found.grid is None or paired.solution.figure.size != puzzle.figure.size:
        unread = "The solution's grid was not found to be the size of the puzzle's."
        return FoundKey(page=found.page, area=found.area, doubts=(*doubts, unread))
    layers, unsure, more = layers_of(added_by(puzzle, paired.solution), puzzle.figure.grid)
    size, back = puzzle.figure.size, -puzzle.figure.turn
    borders = {site for it in layers if it.kind is Kind.BORDER for site, _ in it.marks}
    sites = (turned_site(it, size, back, points=it in borders) for it in unsure)
    return FoundKey(
        page=found.page,
        area=found.area,
        layers=tuple(turned_layer(it, size, back) for it in layers),
        unsure=tuple(sorted(sites, key=str)),
        doubts=(*doubts, *more),
    )


def _pair_by_heading(puzzles: list[Seen], solutions: list[Seen], pairs: dict[Seen, Pair]) -> None:
    """A solution that was not understood as its puzzle was can still be shown."""
    taken = {it.solution for it in pairs.values()}
    headings = {
        (puzzle, solution): heading_likeness(puzzle.figure.found, solution.figure.found)
        for puzzle in puzzles
        if puzzle not in pairs and not puzzle.figure.found.example
        for solution in solutions
        if solution not in taken
    }
    for (puzzle, solution), heading in sorted(headings.items(), key=lambda it: -it[1]):
        if heading >= 0.5 and puzzle not in pairs and solution not in taken:
            doubt = "Only its heading says that this solution is this puzzle's."
            pairs[puzzle] = Pair(solution, Likeness(0, 0, 0, True, heading), (doubt,))
            taken.add(solution)


def _refuse_strangers(
    puzzles: list[Seen], solutions: list[Seen], pairs: dict[Seen, Pair], source: str
) -> None:
    if not solutions:
        raise Refusal("no grid or figure was found in the solutions", source)
    gridded = [it for it in puzzles if it.figure.found.grid and not it.figure.found.example]
    grids = [it for it in solutions if it.figure.found.grid]
    if not gridded or not grids:
        return
    paired = [pairs[it].likeness for it in gridded if it in pairs]
    proved = [it for it in paired if it.proves]
    if sum(it.adds for it in proved) >= min(len(gridded), len(grids)) / 3:
        return
    backwards = [it.likeness for it in pair(grids, gridded).values()]
    if sum(it.proves and it.adds for it in backwards) > max(len(proved), len(gridded)) / 2:
        cause = (
            "the booklet holds the solutions of these puzzles; give the files the other way round"
        )
        raise Refusal(cause, source)
    if len(proved) > len(gridded) / 2:
        cause = "these are the booklet's puzzles again, unsolved; choose the file of solutions"
        raise Refusal(cause, source)
    # Solutions with no clues at all can only be told by their sizes and headings.
    bare = [it for it in paired if it.heading >= 0 and not it.differing]
    if len(bare) < 0.7 * min(len(gridded), len(grids)):
        raise Refusal(
            f"these solutions are for another booklet: of its {len(gridded)} grids,"
            f" {len(proved)} were found in them with the same size and clues",
            source,
        )
