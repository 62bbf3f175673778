"""What the trial asks a volunteer to copy, and the leaf that it is printed on."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

from judge.puzzles.boards.drawing import GREY, Circle, Drawing, Shape, Text
from judge.puzzles.boards.layers import Answer, Kind, Layer, lines, shading, writing
from judge.puzzles.boards.sites import Cell
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.reading import SheetCode, Template
from judge.puzzles.rules.rule import Rule
from judge.setup.trial import Layout
from scanner.sheets import Paper, print_sheets
from scanner.sheets.trial import Exercise, TrialPage

SIDES: dict[int, tuple[Layout, int]] = {
    1: ("one-side", 1),
    2: ("both-sides", 1),
    3: ("both-sides", 2),
    4: ("folded", 1),
    5: ("folded", 2),
}
"""The layout and the side, by the revision in a trial page's code."""
ERASED: Cell = (2, 5)
_ROWS, _COLUMNS = 3, 6
_DIGITS = "123456", "789.25", "94716."
_SHADED = "##..#.", ".#.###", "##...#"
_LOOP = "00 01 02 12 13 03 04 05 15 25 24 23 22 21 20 10 00"
_TASKS = {
    Kind.NUMBER: ("Digits", "Copy these. Write the ringed 8 too, and then rub it out."),
    Kind.SHADE: ("Shading", "Shade these cells."),
    Kind.LINE: ("A line", "Draw this loop."),
}
_FILLING = (
    "Use the pencils, pens and erasers that the competitors will have. Copy each small model into "
    "both grids beside it: into the first as you usually write, and into the second as lightly as "
    "a solver in a hurry might. "
)
_SCANNING = {
    "one-side": "Then scan this page",
    "both-sides": "Fill in side 1 and side 2. Then scan both",
    "folded": "Fill in side 1 and side 2. Then unfold the leaf, and scan both of its faces",
}
_HANDING_IN = (
    " as you will scan the booklets, with the same scanner or camera and the same settings. "
    "Give the scan to the Setup page, or to the command “hall trial”."
)
_PLEDGES = {
    "both-sides": "Shade this box if side 1 is on the back of this page, with its top at the top.",
    "folded": "Shade this box if side 1 is on the back of this page, with its top at the top, "
    "and each is as large as a usual page.",
}


class _Grid(Puzzle):
    """It has no rules, but its marks are read and understood as any puzzle's are."""

    id, name, text = "trial", "Trial", ""

    def __init__(self, kind: Kind, light: bool) -> None:
        super().__init__(_ROWS, _COLUMNS)
        self.kind, self.light = kind, light

    def make_layers(self) -> Iterator[Layer]:
        if self.kind is Kind.NUMBER:
            yield writing(Kind.NUMBER, self.grid.cells, range(1, 10), full=False)
        else:
            yield shading(self.grid.cells) if self.kind is Kind.SHADE else lines(self.grid.links)

    def make_rules(self) -> tuple[Rule, ...]:
        return ()

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        yield Text((0, -0.42), "Press lightly" if self.light else "As usual", 0.4, align="left")


@dataclass(frozen=True)
class Copying:
    """One grid, and what belongs in it."""

    kind: Kind
    light: bool

    @property
    def name(self) -> str:
        return _TASKS[self.kind][0].lower().removeprefix("a ")

    @cached_property
    def puzzle(self) -> Puzzle:
        return _Grid(self.kind, self.light)

    @cached_property
    def template(self) -> Template:
        return self.puzzle.template()

    @cached_property
    def answer(self) -> Answer:
        if self.kind is Kind.LINE:
            cells = [divmod(int(it), 10) for it in _LOOP.split()]
            return {"line": {tuple(sorted(link)): 1 for link in pairwise(cells)}}
        rows = _DIGITS if self.kind is Kind.NUMBER else _SHADED
        marks = {
            (row, column): 1 if sign == "#" else int(sign)
            for row, signs in enumerate(rows)
            for column, sign in enumerate(signs)
            if sign != "."
        }
        return {self.kind.value: marks}

    def model(self) -> Drawing:
        shapes = [*self.puzzle.draw_answer(self.answer), *self.puzzle.geometry.draw()]
        if self.kind is Kind.NUMBER:
            middle = ERASED[1] + 0.5, ERASED[0] + 0.5
            shapes += [Text(middle, "8", colour=GREY), Circle(middle, 0.42, width=0.04)]
        return Drawing(tuple(shapes), self.puzzle.geometry.box)


@cache
def copyings(side: int) -> tuple[tuple[Copying, Copying], ...]:
    """By rows. On side 2 they are in another order, so that shading lies behind fine marks."""
    kinds = [*_TASKS]
    return tuple(
        (Copying(kind, False), Copying(kind, True))
        for kind in (*kinds[side - 1 :], *kinds[: side - 1])
    )


def trial_pages(event: int, paper: Paper, layout: Layout) -> list[TrialPage]:
    """In reading order. Their codes name no puzzle, so a stack skips them as it does a cover."""
    pages = [
        TrialPage(
            "Trial of printer, scanner and pens" + f": side {side}" * (layout != "one-side"),
            _FILLING + _SCANNING[layout] + _HANDING_IN,
            SheetCode(event, revision=revision),
            paper,
            tuple(
                Exercise(*_TASKS[it.kind], it.model(), (it.template.drawing, soft.template.drawing))
                for it, soft in copyings(side)
            ),
            _PLEDGES[layout] if side == 2 else "",
        )
        for revision, (of, side) in SIDES.items()
        if of == layout
    ]
    rest = TrialPage("Trial", "There is nothing to do on this page.", SheetCode(event), paper)
    return pages + [rest] * (2 if layout == "folded" else 0)


def print_trial(event: int, paper: Paper, layout: Layout) -> bytes:
    return print_sheets(trial_pages(event, paper, layout), "Trial", layout=layout)
