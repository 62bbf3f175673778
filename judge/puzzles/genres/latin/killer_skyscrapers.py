from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from judge.puzzles.boards.areas import areas
from judge.puzzles.boards.drawing import BLACK, GREY, THIN, XY, Polygon, Shape, Stroke, Text
from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.placed import InCells, T
from judge.puzzles.clues.signs import Look, Number, Sign
from judge.puzzles.genres.latin.skyscrapers import Skyscrapers
from judge.puzzles.geometries.grid import STEPS, step
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import TRUE
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.values import options
from judge.puzzles.rules.views import in_view, visible

_INSET = 0.42


class WithMargin(InCells[T]):
    """Typed with one more cell on every side of the grid."""

    def layout(self, puzzle: Puzzle) -> Sequence[Sequence[Cell]]:
        return [[(r, c) for c in range(-1, puzzle.columns + 1)] for r in range(-1, puzzle.rows + 1)]


class CageLabel(Sign[str]):
    def parse(self, token: str) -> str:
        if not token.isalnum() or len(token) > 4:
            raise ValueError(f"{token[:20]!r} is not a cage's letter or number")
        return token

    def seen(self, look: Look) -> str:
        return self.parse(look.pop("cage"))

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        return iter(())


class CageTotal(Number):
    def seen(self, look: Look) -> int:
        return self.parse(look.pop("nw"))

    def draw(self, value: int, at: XY) -> Iterator[Shape]:
        yield Text((at[0] - 0.38, at[1] - 0.29), str(value), 0.22, align="left")


class Caged(Rule):
    """A cage's numbers differ. That of a cell in the margin is the count of buildings in view."""

    name = "cages"
    message = "a cage repeats a number"

    def __init__(
        self,
        layer: Layer,
        margin: Mapping[Cell, Sequence[Cell]],
        cages: Iterable[tuple[Sequence[Cell], int]],
    ) -> None:
        self.layer = layer
        self.margin = margin
        self.cages = list(cages)

    def fits(self, numbers: list[int], total: int) -> bool:
        return len(set(numbers)) == len(numbers)

    def require(self, program: Program, cells: list[dict[int, int]], total: int) -> None:
        for value in self.layer.values:
            program.count([n for cell in cells for v, n in cell.items() if v == value], 0, 1)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        for cage, total in self.cages:
            lines = [self.margin.get(cell, [cell]) for cell in cage]
            if all(cell in marks for line in lines for cell in line):
                numbers = [
                    visible(marks[c] for c in line) if cell in self.margin else marks[cell]
                    for cell, line in zip(cage, lines, strict=True)
                ]
                if not self.fits(numbers, total):
                    yield self.fault(dict.fromkeys(cell for line in lines for cell in line))

    def encode(self, program: Program) -> None:
        held = options(program, self.layer)
        for cage, total in self.cages:
            for cell in (cell for cell in cage if cell in self.margin):
                seen = [(n, 1) for n in in_view(program, [held[c] for c in self.margin[cell]])]
                counts = range(1, len(seen) + 1)
                least = [TRUE, *(program.at_least(n + 1, seen) for n in counts)]
                held[cell] = {n: program.all_of((least[n - 1], -least[n])) for n in counts}
            self.require(program, [held[cell] for cell in cage], total)


class CagedSums(Caged):
    name = "totals"
    message = "a cage does not add up to its total"

    def fits(self, numbers: list[int], total: int) -> bool:
        return sum(numbers) == total

    def require(self, program: Program, cells: list[dict[int, int]], total: int) -> None:
        so_far = {0: TRUE}
        for place, cell in enumerate(cells, 1):
            rest = cells[place:]
            least, most = (sum(end(it, default=0) for it in rest) for end in (min, max))
            totals = range(max(total - most, 0), total - least + 1)
            after = dict(zip(totals, program.atoms(len(totals)), strict=True))
            for before, reached in so_far.items():
                for value, literal in cell.items():
                    if before + value in after:
                        program.derive(after[before + value], (reached, literal))
                    else:
                        program.never((reached, literal))
            so_far = after
        program.either(so_far.values())


def outline(cage: Sequence[Cell]) -> Iterator[Shape]:
    """A dashed line just inside its edge."""
    for cell in cage:
        for dy, dx in (by for by in STEPS if step(cell, by) not in cage):
            ends = []
            for ay, ax in ((dx, dy), (-dx, -dy)):
                beside = step(cell, (ay, ax))
                inward = step(beside, (dy, dx)) in cage
                reach = _INSET if beside not in cage else 1 - _INSET if inward else 0.5
                x, y = cell[1] + 0.5 + dx * _INSET, cell[0] + 0.5 + dy * _INSET
                ends.append((x + ax * reach, y + ay * reach))
            yield Stroke(tuple(ends), THIN * 0.75, BLACK, (0.07, 0.06))


class KillerSkyscrapers(Skyscrapers):
    id = "killer-skyscrapers"
    name = "Killer Skyscrapers"
    text = """
        Fill the bold square so that every row and column holds each height from 1 to {last} once.
        A cell outside it counts the buildings seen from there along its row or column: those taller
        than all in front of them. No number repeats in a dashed cage, and the small number is the
        cage's total. Cages may include outside cells, but only the bold square must be filled in.
    """

    cages = WithMargin(CageLabel())
    totals = WithMargin(CageTotal(1))

    @cached_property
    def margin(self) -> dict[Cell, Sequence[Cell]]:
        """Each cell beside the grid, with the line that it looks along."""
        grid, n = self.grid, self.rows
        ends = [(((r, -1), (r, n)), row) for r, row in enumerate(grid.rows)]
        ends += [(((-1, c), (n, c)), column) for c, column in enumerate(grid.columns)]
        return {a: line for (a, _), line in ends} | {b: line[::-1] for (_, b), line in ends}

    @cached_property
    def caged(self) -> list[tuple[Sequence[Cell], int]]:
        """Each cage with its total, or 0. Touching cells with one label are one cage."""
        joined = {
            cell: [other for other in self.grid.around(cell) if self.cages.get(other) == label]
            for cell, label in self.cages.items()
        }
        cages = map(sorted, areas(self.cages, joined))
        return [(cage, sum(self.totals.get(cell, 0) for cell in cage)) for cage in cages]

    def validate(self) -> None:
        super().validate()

        def refusal(clue: str, cell: Cell, cause: str) -> BadClue:
            place = site_name(step(cell, (1, 1)))
            return BadClue(clue, f"{place}, counting the margin: {cause}", cell[0] + 1)

        for cell in self.cages:
            if cell not in self.grid and cell not in self.margin:
                raise refusal("cages", cell, "a corner holds no number")
        for cell in self.totals:
            if cell not in self.cages:
                raise refusal("totals", cell, "a total is in no cage")
        for cage, total in self.caged:
            size = len(cage)
            if size > self.rows:
                raise refusal("cages", cage[0], f"a cage has more than {self.rows} cells")
            if sum(cell in self.totals for cell in cage) > 1:
                raise refusal("totals", cage[0], "a cage has two totals")
            if total and not 0 <= total - size * (size + 1) // 2 <= size * (self.rows - size):
                raise refusal("totals", cage[0], f"no {size} different numbers make {total}")

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        yield Caged(self.written, self.margin, self.caged)
        yield CagedSums(self.written, self.margin, (it for it in self.caged if it[1]))

    def draw(self) -> Iterator[Shape]:
        yield from (Polygon(self.grid.outline(cell), None, GREY) for cell in self.margin)
        yield from super().draw()
        for cage, _ in self.caged:
            yield from outline(cage)
