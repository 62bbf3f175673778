"""Gives each figure of a booklet its number, title and points."""

from collections import Counter
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from judge.puzzles.boards.drawing import Box
from scanner.booklets.captions import Caption
from scanner.booklets.examples import mark_examples
from scanner.booklets.found import FoundPuzzle
from scanner.booklets.labels import (
    MARGIN,
    Figure,
    Label,
    Spread,
    gap_between,
    joined,
    labels_of,
    on_one_line,
)
from scanner.booklets.phrases import turned

_FAR = 250.0  # What it costs for a figure to have no heading, in millimetres.


def puzzles_of(spreads: Sequence[Spread]) -> list[FoundPuzzle]:
    sizes = Counter[float]()
    for phrase in (it for spread in spreads for it in spread.phrases if len(it.text) > 45):
        sizes[round(phrase.size, 1)] += len(phrase.text)
    body = max(sizes, key=lambda it: sizes[it], default=0)
    found: list[FoundPuzzle] = []
    last: Label | None = None
    guessed: list[FoundPuzzle] = []
    for spread, following in zip(spreads, [*spreads[1:], None], strict=False):
        labels = joined(list(labels_of(spread, body)))
        groups, rest = _grouped(spread, labels)
        mark_examples(spread.figures, groups, labels)
        for heading, figures in groups.items():
            _drop_extras(heading, figures, rest, cover=spread.page == 0 and following is not None)
        rest = [it for it in rest if not _stands_alone(it, labels)]
        _give_labels([it for figures in groups.values() for it in figures], rest)
        here: list[FoundPuzzle] = []
        for heading, figures in groups.items():
            if heading is None and last and any(it.grid for it in figures):
                found = [it for it in found if it is not last.stand_in]
            here += _puzzles(spread, heading, figures, last)
        last = next((it for it in reversed(groups) if it), last)
        for label in sorted(labels, key=lambda it: it.box.top):
            if label not in groups and _stands_alone(label, labels):
                label.stand_in = _beneath(label, labels, spread)
                here.append(label.stand_in)
                guessed.append(label.stand_in)
                if not (last and last in labels and last.box.top > label.box.top):
                    last = label
        if any(it.stand_in for it in labels) and all(it.number.isdecimal() for it in here):
            here.sort(key=lambda it: int(it.number))
        found += here
    # A list of contents names puzzles that are drawn elsewhere.
    drawn = {(it.number or it.title) for it in found if it not in guessed}
    return [it for it in found if it not in guessed or (it.number or it.title) not in drawn]


def _stands_alone(label: Label, labels: list[Label]) -> bool:
    """Whether it is plainly a puzzle's heading, and not a row in a table of points."""
    says = label.says
    crowded = any(
        it.says.points and it.says.title and 2 < abs(it.box.top - label.box.top) < 14
        for it in labels
    )
    return bool(label.prominent and says.title and says.points and says.numbers and not crowded)


def _beneath(label: Label, labels: list[Label], spread: Spread) -> FoundPuzzle:
    """For a heading with no figure, all the room down to the next heading."""
    box, (width, height) = label.box, spread.size
    others = [
        it.box for it in labels if it.says.title and it.size > 0.9 * label.size and it.prominent
    ]
    right = min(
        [it.left for it in others if it.left > box.right and on_one_line(it, box)] + [width - 8]
    )
    lower = [it.top for it in others if it.top > box.bottom and box.left - 20 < it.left < right]
    bottom = max(box.bottom + 8, min([*lower, height - 8]) - 2)
    room = Box(box.left, box.top, max(right - 2, box.right), min(bottom, height))
    return FoundPuzzle(
        page=spread.page,
        area=turned(room, spread.size, -spread.turn),
        number=label.says.numbers[0],
        title=label.says.title[:80],
        points=label.says.points[0],
        doubts=("No figure was found under its heading. Check what is to be marked.",),
    )


def _grouped(
    spread: Spread, labels: list[Label]
) -> tuple[dict[Label | None, list[Figure]], list[Label]]:
    """The figures under each heading, in reading order, and the labels that head nothing."""
    plain = [it for it in labels if not it.says.example or it.says.points]
    titled = [it for it in plain if it.says.title]
    inner = [it for it in titled if MARGIN * 0.7 < it.box.bottom < spread.size[1] - MARGIN * 0.7]
    ranks = (
        [it for it in titled if it.says.points or (it.says.numbers and it.prominent)],
        [it for it in inner if it.says.numbers],
        [it for it in inner if it.prominent],
        [it for it in plain if it.says.numbers and not it.framed],
        [it for it in inner if len(it.says.title) < 30],
    )
    headings = next((it for it in ranks if it), [])
    if headings is ranks[2]:
        # A page's own title is larger than its headings, and a rule's first word is smaller.
        nearest = [min(headings, key=lambda it: _cost(it, f, spread, 1)) for f in spread.figures]
        size = max((it.size for it in nearest), default=0)
        headings = [it for it in headings if it.size > 0.88 * size]
    choices = []
    for way, handicap in ((1, 0), (-1, 6)):
        costs = [
            {it: _cost(it, figure, spread, way) for it in headings} for figure in spread.figures
        ]
        chosen = [min(it, key=it.__getitem__, default=None) for it in costs]
        paid = [min([_FAR, *it.values()]) for it in costs]
        total = sum(
            cost + handicap for cost, it in zip(paid, spread.figures, strict=True) if it.grid
        )
        picks = [it if cost < _FAR else None for it, cost in zip(chosen, paid, strict=True)]
        choices.append((total, picks))
    picks = min(choices, key=lambda it: it[0])[1]
    groups: dict[Label | None, list[Figure]] = {}
    for figure in in_reading_order(spread.figures):
        groups.setdefault(picks[spread.figures.index(figure)], []).append(figure)
    firsts = [it.says.numbers[0] if it and it.says.numbers else "" for it in groups]
    if all(it.isdecimal() for it in firsts):
        order = sorted(zip(firsts, groups, strict=True), key=lambda it: int(it[0]))
        groups = {heading: groups[heading] for _, heading in order}
    return groups, [it for it in plain if it not in groups]


def _cost(label: Label, figure: Figure, spread: Spread, way: int) -> float:
    """How badly a label does as a heading above a figure, or with `way` -1 as one below it."""
    text, box = label.box, figure.core
    aside = max(0, text.left - box.right, box.left - text.right)
    gap = box.top - text.bottom if way > 0 else text.top - box.bottom
    if label.bare and gap_between(text, figure.place) > 15:
        return _FAR
    if gap < -2:
        level = aside and box.top - 2 < text.centre[1] < box.bottom
        lower = (text.top - box.top) / box.height
        if not level:
            return _FAR
        return 20 + 0.25 * aside + 45 * lower + 25 * (text.left > box.right)
    low, high = (text.bottom, box.top) if way > 0 else (box.bottom, text.top)
    between = any(
        low < it.core.centre[1] < high
        and it.core.left < box.centre[0] < it.core.right
        and it.core.width > 0.7 * box.width
        for it in spread.figures
    )
    off = 40 + 0.2 * aside + 25 * (text.left > box.right) if aside else 0
    return min(_FAR - 1, 0.7 * gap + off + 70 * between)


def in_reading_order(figures: Sequence[Figure]) -> list[Figure]:
    rows: list[list[Figure]] = []
    for figure in sorted(figures, key=lambda it: it.core.top):
        first = rows[-1][0].core if rows else None
        if first and figure.core.top < first.bottom - 0.3 * min(first.height, figure.core.height):
            rows[-1].append(figure)
        else:
            rows.append([figure])
    return [it for row in rows for it in sorted(row, key=lambda it: round(it.core.left / 8))]


def _drop_extras(
    heading: Label | None, figures: list[Figure], labels: list[Label], *, cover: bool
) -> None:
    """Logos, fleets, sets of pieces and answer boxes beside a grid are no puzzles."""
    says = heading.says if heading else Caption()
    scored = says.points or says.numbers or any(it.says.points for it in labels)
    wanted = max(1, len(says.numbers), len(says.points)) if heading and scored else 0
    grids = [it for it in figures if it.grid and not it.example]
    widest = max((it.core.width * it.core.height for it in grids), default=0)
    for figure in grids:
        assert figure.grid
        piece = figure.grid.absent and figure.core.width * figure.core.height < 0.25 * widest
        if piece and len(grids) > wanted:
            figures.remove(figure)
    others = [it for it in figures if not it.grid and not it.example]
    others.sort(key=lambda it: -it.core.width * it.core.height)
    for figure in others[max(0, wanted - len(grids)) :]:
        largest = max(widest, others[0].core.width * others[0].core.height)
        lone = not grids and not cover and min(figure.core.width, figure.core.height) > 50
        if not (wanted or lone) or figure.core.width * figure.core.height < 0.6 * largest:
            figures.remove(figure)


def _give_labels(figures: list[Figure], labels: list[Label]) -> None:
    """Points and numbers that stand by one grid, and not in a heading."""
    puzzles = [it for it in figures if not it.example]
    pairs = [(gap_between(it.box, f.place), it, f) for it in labels for f in puzzles]
    scores = [it for it in labels if len(it.says.points) == 1]
    scores = scores or [it for it in labels if it.bare and it.framed]
    if len(scores) == len(puzzles):  # Then their order says more than their distance.
        places = [Figure(it.box, it.box, it.box.grown(12)) for it in scores]
        ordered = [scores[places.index(it)] for it in in_reading_order(places)]
        matched = list(zip(ordered, in_reading_order(puzzles), strict=True))
        if all(gap_between(it.box, f.place) < 70 for it, f in matched):
            pairs = [(-1.0, it, f) for it, f in matched] + pairs
    used = set()
    for gap, label, figure in sorted(pairs, key=lambda it: it[0]):
        says = label.says
        if label in used:
            continue
        if label in scores and figure.points is None and gap < 70:
            if says.points:
                figure.points = says.points[0]
                figure.number = figure.number or "".join(says.numbers[:1])
            elif says.numbers[0].isdecimal():
                figure.points = int(says.numbers[0])
            used.add(label)
        elif label.bare and label not in scores and not figure.number and gap < 10:
            figure.number = says.numbers[0]
            used.add(label)


def _puzzles(
    spread: Spread, heading: Label | None, figures: list[Figure], last: Label | None
) -> Iterator[FoundPuzzle]:
    says = heading.says if heading else Caption()
    puzzles = [it for it in figures if not it.example]
    if heading is None and last and len(last.says.numbers) + len(last.says.points) > 0:
        heading, says = last, last.says
    count = len(puzzles)
    for index, figure in enumerate(puzzles):
        if len(says.numbers) >= count:
            figure.number = says.numbers[index]
        elif says.numbers and not figure.number:
            figure.number = says.numbers[0] + ascii_lowercase[index % 26]
        if len(says.points) >= count:
            figure.points = says.points[index]
        elif says.points and figure.points is None:
            figure.points = says.points[0] if says.each or index == 0 else None
            if not says.each:
                figure.doubts.append(
                    "Its heading has fewer points than grids. Join them, or set each one's points."
                )
        if heading is None:
            figure.doubts.append("No heading was found for it.")
        if figure.points is None and not figure.doubts:
            figure.doubts.append("Its points were not found.")
        if figure.grid is None:
            figure.doubts.append("It was not understood as a square grid, so it is marked by eye.")
        elif spread.turn:
            figure.doubts.append("It is set sideways on its page.")
    if heading:  # What is left of it may be for grids on the next page.
        heading.says = says._replace(numbers=says.numbers[count:], points=says.points[count:])
    for figure in figures:
        yield FoundPuzzle(
            page=spread.page,
            area=figure.area,
            grid=figure.grid,
            number=figure.number,
            title=says.title[:80],
            points=figure.points,
            example=figure.example,
            doubts=tuple(figure.doubts),
        )
