from collections.abc import Iterable, Iterator, Sequence

from judge.boards.layers import Answer, Layer, shading
from judge.boards.sites import Cell
from judge.clues.outside import Outside
from judge.clues.signs import Number
from judge.genres.latin._square import LatinSquare
from judge.puzzle import BadClue
from judge.rules.program import Program
from judge.rules.rule import Rule
from judge.rules.values import ways_to_add
from judge.rules.where import Marked
from judge.verdict import Fault

LARGEST = 14


class NumberOrShade(Rule):
    name = "either"
    message = "a cell must hold a number or be shaded, and not both"

    def __init__(self, number: Layer, shade: Layer) -> None:
        self.number = number
        self.shade = shade

    def faults(self, answer: Answer) -> Iterator[Fault]:
        numbers, shaded = answer[self.number.name], answer[self.shade.name]
        if wrong := [c for c in self.shade.sites if (c in numbers) == (c in shaded)]:
            yield self.fault(wrong)

    def encode(self, program: Program) -> None:
        filled, shade = Marked(self.number).predicate(program), self.shade.name
        site = program.members("site", self.shade.sites)
        program.add(f":- {filled}(C), {shade}(C). :- {site}(C), not {filled}(C), not {shade}(C).")


class SumsBetween(Rule):
    """A line has two shaded cells, and between them different numbers with its total."""

    name = "sum"
    message = "the numbers between two shaded cells do not make their clue"

    def __init__(
        self, number: Layer, shade: Layer, lines: Iterable[tuple[Sequence[Cell], int]]
    ) -> None:
        self.number = number
        self.shade = shade
        self.lines = list(lines)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        numbers, shaded = answer[self.number.name], answer[self.shade.name]
        for line, total in self.lines:
            ends = [place for place, cell in enumerate(line) if cell in shaded]
            between = line[ends[0] + 1 : ends[1]] if len(ends) == 2 else line
            found = {numbers[cell] for cell in between if cell in numbers}
            if len(ends) != 2 or len(found) < len(between) or sum(found) != total:
                yield self.fault(line)

    def encode(self, program: Program) -> None:
        values = self.number.values
        ways = [
            (total, way)
            for total in {total for _, total in self.lines}
            for size in range(len(values) + 1)
            for way in ways_to_add(values, size, total)
        ]
        way = program.facts("way", ((t, w, len(way)) for w, (t, way) in enumerate(ways)))
        uses = program.facts("uses", ((w, v) for w, (_, way) in enumerate(ways) for v in way))
        clue = program.facts("clue", ((n, t, len(line)) for n, (line, t) in enumerate(self.lines)))
        place = program.facts(
            "place",
            ((n, i, c) for n, (line, _) in enumerate(self.lines) for i, c in enumerate(line)),
        )
        span, end, inside, chosen, size, needs, has = map(
            program.fresh, ("span", "end", "inside", "chosen", "size", "needs", "has")
        )
        number, shade = self.number.name, self.shade.name
        program.add(
            f"1 {{ {chosen}(L,W) : {way}(T,W,_) }} 1 :- {clue}(L,T,_).",
            f"{size}(L,S) :- {chosen}(L,W), {way}(_,W,S).",
            f"{needs}(L,V) :- {chosen}(L,W), {uses}(W,V).",
            f"1 {{ {span}(L,I,I+S+1) : I = 0..N-S-2 }} 1 :- {size}(L,S), {clue}(L,_,N).",
            f"{end}(L,I) :- {span}(L,I,_). {end}(L,J) :- {span}(L,_,J).",
            f":- {place}(L,I,C), {end}(L,I), not {shade}(C).",
            f":- {place}(L,I,C), not {end}(L,I), {shade}(C).",
            f"{inside}(L,I+1..J-1) :- {span}(L,I,J).",
            f"{has}(L,V) :- {inside}(L,I), {place}(L,I,C), {number}(C,V).",
            f":- {has}(L,V), not {needs}(L,V). :- {needs}(L,V), not {has}(L,V).",
        )


class DoubleBlock(LatinSquare):
    id = "double-block"
    name = "Double Block"
    pzpr = "doppelblock"
    text = """
        Shade two cells in every row and column, and fill the rest so that every row and column
        holds each number from 1 to {last} once. A clue outside the grid is the total of the numbers
        between the two shaded cells of its row or column. Show both the shading and the numbers.
    """

    top = Outside("top", Number(unknown=True))
    left = Outside("left", Number(unknown=True))

    @property
    def values(self) -> range:
        return range(1, self.rows - 1)

    def impossible(self, clue: int) -> str | None:
        most = sum(self.values)
        return f"{clue} is above {most}, the total of a whole line" if clue > most else None

    def validate(self) -> None:
        if not 3 <= self.rows <= LARGEST:
            raise BadClue("size", f"{self.name} has from 3 to {LARGEST} cells a side")
        super().validate()

    def make_layers(self) -> Iterator[Layer]:
        yield from super().make_layers()
        yield shading(cell for cell in self.grid.cells if cell not in self.cells)

    def make_rules(self) -> Iterator[Rule]:
        shade = self.layers["shade"]
        yield from super().make_rules()
        yield NumberOrShade(self.written, shade)
        yield SumsBetween(self.written, shade, self.views())
