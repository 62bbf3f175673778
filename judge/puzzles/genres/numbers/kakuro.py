import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from judge.puzzles.boards.drawing import BLACK, PALE, THIN, XY, Shape, Stroke, Text
from judge.puzzles.boards.layers import Kind, Layer, writing
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Look, Sign, cell_fill
from judge.puzzles.geometries.grid import DOWN, RIGHT, step
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.sums import Cages, ways_to_add
from judge.puzzles.rules.values import Distinct

DIGITS = tuple(range(1, 10))


class Totals(Sign[tuple[int, int]]):
    """A clue cell's totals across and down, 0 for none. Typed as it looks: `down\\across`, or #."""

    def parse(self, token: str) -> tuple[int, int]:
        match = re.fullmatch(r"#|(\d{0,2})\\(\d{0,2})", token)
        if not match:
            raise ValueError(f"'{token[:20]}' is not # or down\\across, such as 16\\7, 16\\ or \\7")
        return int(match[2] or 0), int(match[1] or 0)

    def format(self, value: tuple[int, int]) -> str:
        return f"{value[1] or ''}\\{value[0] or ''}" if any(value) else "#"

    def seen(self, look: Look) -> tuple[int, int]:
        filled = look.get("fill") in ("black", "grey", "hole") and look.pop("fill")
        if not ((look.get("symbol") == "split" and look.pop("symbol")) or filled):
            raise ValueError("a clue cell is black or split")
        return self.parse(f"{look.pop('sw', '')}\\{look.pop('ne', '')}")

    def draw(self, value: tuple[int, int], at: XY) -> Iterator[Shape]:
        x, y = at
        yield cell_fill(at, PALE)
        if any(value):
            yield Stroke(((x - 0.5, y - 0.5), (x + 0.5, y + 0.5)), THIN, BLACK)
        for total, shift in zip(value, (0.21, -0.21), strict=True):
            if total:
                yield Text((x + shift, y - shift), str(total), 0.36)


class Kakuro(Puzzle):
    id = "kakuro"
    name = "Kakuro"
    pzpr = "kakuro"
    text = """
        Write a digit from 1 to 9 in every white cell, so that none is repeated in an unbroken run
        of white cells across or down. A number above a diagonal is the total of the run to its
        right, and a number below a diagonal is the total of the run beneath it.
    """

    cells = InCells(Totals(), under=True)

    @cached_property
    def runs(self) -> list[tuple[Sequence[Cell], int]]:
        """Each run of white cells with its total, or 0."""
        runs: list[tuple[Sequence[Cell], int]] = []
        for which, (lines, by) in enumerate(((self.grid.rows, RIGHT), (self.grid.columns, DOWN))):
            for line in lines:
                for black, cells in groupby(line, self.cells.__contains__):
                    if not black:
                        run = tuple(cells)
                        runs.append((run, self.cells.get(step(run[0], by, -1), (0, 0))[which]))
        return runs

    def validate(self) -> None:
        for cell, totals in self.cells.items():
            for total, by in zip(totals, (RIGHT, DOWN), strict=True):
                if total and (step(cell, by) in self.cells or step(cell, by) not in self.grid):
                    cause = f"{site_name(cell)}: the total {total} has no white cell after it"
                    raise BadClue("cells", cause, cell[0])
        for run, total in self.runs:
            if len(run) > len(DIGITS) or (total and not ways_to_add(DIGITS, len(run), total)):
                where = f"{site_name(run[0])} to {site_name(run[-1])}"
                cause = f"no {len(run)} different digits " + (f"make {total}" if total else "exist")
                raise BadClue("cells", f"{where}: {cause}", run[0][0])

    def make_layers(self) -> Iterator[Layer]:
        yield writing(Kind.NUMBER, (c for c in self.grid.cells if c not in self.cells), DIGITS)

    def make_rules(self) -> Iterator[Rule]:
        number = self.layers["number"]
        yield Cages(number, ((run, total) for run, total in self.runs if total)).called(
            "totals", "a run repeats a digit or does not add up to its clue"
        )
        yield Distinct(number, (run for run, total in self.runs if not total)).called(
            "runs", "a run repeats a digit"
        )
