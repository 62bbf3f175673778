"""Tells worked examples and their solutions from puzzles."""

from collections.abc import Sequence

from scanner.booklets.labels import Figure, Label, gap_between


def mark_examples(
    figures: list[Figure], groups: dict[Label | None, list[Figure]], labels: list[Label]
) -> None:
    solved = [_labelled(it, figures) for it in labels if it.says.solution and not it.says.numbers]
    for label in (it for it in labels if it.says.example and not it.says.points):
        if figure := _labelled(label, figures):
            figure.example = True
    for heading, group in groups.items():
        examples = [it for it in group if it.example]
        wanted = max(1, len(heading.says.numbers), len(heading.says.points)) if heading else 0
        for figure in group:
            left = sum(not it.example for it in group)
            largest = max(it.core.width for it in group if it.grid or not figure.grid)
            small = figure.core.width < 0.8 * largest
            twin = any(it is not figure and _twins(figure, it) for it in examples)
            if twin and (figure in solved or (left > wanted and (small or len(examples) == 1))):
                examples += [] if figure.example else [figure]
                figure.example = True
            elif examples and figure in solved and left > 1:
                figure.example = True
            elif small and left > wanted > 0 and _is_its_solution(figure, examples):
                figure.example = True
                figure.doubts.append("It was taken for the solution of the example beside it.")
        if heading and not examples:
            _guess_examples([it for it in group if it.grid], wanted, bool(heading.says.points))


def _is_its_solution(figure: Figure, examples: list[Figure]) -> bool:
    """Of a lone example, even if what is drawn in it hides its rows and columns."""
    if len(examples) != 1 or figure.example:
        return False
    ours, theirs = figure.core, examples[0].core
    alike = 0.7 < max(ours.width, ours.height) / max(theirs.width, theirs.height) < 1.15
    return alike and gap_between(ours, theirs) < 0.5 * theirs.width


def _guess_examples(grids: list[Figure], wanted: int, scored: bool) -> None:
    """With no label, an example shows by being small, and often by its solution beside it."""
    grids.sort(key=lambda it: it.core.width)
    cells = [it.core.width / it.grid.columns for it in grids if it.grid]
    guessed = []
    if len(grids) > 2 and _twins(*grids[:2]) and grids[1].core.width < 0.8 * grids[2].core.width:
        if len(grids) >= wanted + 2 or cells[1] < 0.8 * min(cells[2:]):
            guessed = grids[:2]
    elif scored and len(grids) == wanted + 1 and cells[0] < 0.75 * min(cells[1:]):
        guessed = grids[:1] if grids[0].core.width < 0.7 * grids[1].core.width else []
    for figure in guessed:
        figure.example = True
        figure.doubts.append("It was taken for an example because it is small.")


def _labelled(label: Label, figures: Sequence[Figure]) -> Figure | None:
    """The figure that a small label belongs to. It stands above it more often than below."""

    def distance(figure: Figure) -> float:
        off = (
            abs(label.box.left - figure.core.left),
            abs(label.box.centre[0] - figure.core.centre[0]),
        )
        below = label.box.top > figure.core.bottom
        return gap_between(label.box, figure.place) + 0.1 * min(off) + 2 * below

    nearest = min(figures, key=distance, default=None)
    return nearest if nearest and distance(nearest) < 45 else None


def _twins(one: Figure, other: Figure) -> bool:
    shapes = [(it.grid.rows, it.grid.columns) if it.grid else None for it in (one, other)]
    return shapes[0] == shapes[1] and abs(one.core.width / other.core.width - 1) < 0.12
