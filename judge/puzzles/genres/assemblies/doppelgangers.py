from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any, Self

from judge.puzzles.boards.drawing import BLACK, Box, Drawing, Material, Shape, Text
from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import edge, is_edge
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Sign
from judge.puzzles.genres import find_genre
from judge.puzzles.genres.assemblies._clues import Assembled, Cuts, Scored, Token
from judge.puzzles.genres.assemblies._cut_outs import draw_pieces, scaled
from judge.puzzles.genres.assemblies._half import Half
from judge.puzzles.genres.assemblies._pieces import Assembly, Piece, assemblies, loose, turned
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.geometries.panels import Panels
from judge.puzzles.puzzle import BadClue, Found, Genre, Puzzle, Search
from judge.puzzles.rules.fault import Fault
from judge.refusal import Refusal

SIDES = ("first", "second")
TINTS = {
    "yellow": "#fff3b0",
    "pink": "#ffd6e0",
    "blue": "#cfe6ff",
    "green": "#d3f2d0",
    "orange": "#ffddb5",
    "violet": "#e4d7fb",
}
GENRES = (
    *("cave", "fillomino", "four-winds", "jigsaw-sudoku", "lits", "masyu", "minesweeper"),
    *("numberlink", "nurikabe", "shikaku", "star-battle", "tapa", "yin-yang"),
)
"""Those whose clues can all ride on pieces, and whose answers leave clue cells alone."""


class Doppelgangers(Puzzle):
    id = "doppelgangers"
    name = "Doppelgangers"
    ruling = "dashed"
    clues_are_copied = True
    text = """
        Fit the pieces into one {rows}x{columns} grid, {handling}. Only one fit can be solved both
        ways. Copy it into both grids and solve each; each scores alone, on the right fit only.
    """

    first = Option("lits", "the left grid's genre, then any options: `star-battle stars=1`")
    second = Option("star-battle", "the right grid's genre, likewise")
    first_points = Option(0, "the left grid's points", high=9999)
    second_points = Option(0, "the right grid's points", high=9999)
    turn = Option(False, "pieces may be turned")
    tint = Option("yellow", f"the pieces' colour: {', '.join(TINTS)}")
    half = Scored(0, "judge only the left grid (1) or the right one (2)", high=2)
    regions = Cuts()
    cells = Assembled(Token())

    @property
    def handling(self) -> str:
        return "turning them as you like" if self.turn else "with every grey arrow pointing up"

    @cached_property
    def assembly(self) -> Assembly:
        return tuple(tuple((c, self.cells.get(c, "")) for c in piece) for piece in self.regions)

    @cached_property
    def pieces(self) -> list[Piece]:
        return loose(self.assembly, self.turn)

    @cached_property
    def halves(self) -> list[Half]:
        puzzles = self._on(self.assembly)
        return [Half(SIDES[i], puzzles[i], i * (self.columns + 1)) for i in range(2)]

    @property
    def _scored(self) -> list[Half]:
        return self.halves[self.half - 1 : self.half] if self.half else self.halves

    def _genre(self, side: str) -> tuple[Genre, dict[str, Any]]:
        name, *options = getattr(self, side).lower().split() or [""]
        if name not in GENRES:
            raise BadClue(side, f"must be one of {', '.join(GENRES)}")
        parts = (option.replace("-", "_").partition("=") for option in options)
        return find_genre(name), {key: value or True for key, _, value in parts}

    def _sign(self) -> Sign[Any] | None:
        clues = (self._genre(side)[0].declared().get("cells") for side in SIDES)
        return next((clue.sign for clue in clues if isinstance(clue, InCells)), None)

    def _on(self, assembly: Assembly) -> list[Puzzle]:
        """The two puzzles that an assembly makes."""
        puzzles = []
        for genre, given in map(self._genre, SIDES):
            if isinstance(clue := genre.declared().get("cells"), InCells):
                try:
                    given["cells"] = {c: clue.sign.parse(t) for p in assembly for c, t in p if t}
                except ValueError as error:
                    raise BadClue("cells", f"in {genre.name}, {error}") from None
            if "regions" in genre.declared():
                given["regions"] = [[cell for cell, _ in piece] for piece in assembly]
            puzzles.append(genre.build(self.rows, self.columns, **given))
        return puzzles

    def validate(self) -> None:
        if self.tint not in TINTS:
            raise BadClue("tint", f"must be one of {', '.join(TINTS)}")
        if len(self.regions) > 100:
            raise BadClue("regions", "may have at most 100 pieces")
        if self.cells and not any(half.clued for half in self.halves):
            raise BadClue("cells", "neither genre has clues in cells")
        if self.turn and (self.rows != self.columns or self.cells):
            raise BadClue("turn", "only blank pieces of a square grid may be turned")
        self.layers  # noqa: B018 - Each genre checks its clues.

    def instructions(self) -> str:
        rules = (f"{half.puzzle.name}: {half.puzzle.instructions()}" for half in self.halves)
        outlined = any("regions" in half.puzzle.declared() for half in self.halves)
        return " ".join(
            [super().instructions() + " The pieces are the regions." * outlined, *rules]
        )

    def make_geometry(self) -> Panels:
        return Panels(self.rows, self.columns, ruling=self.ruling)

    def make_layers(self) -> Iterator[Layer]:
        return (layer for half in self.halves for layer in half.layers(half in self._scored))

    def make_rules(self) -> list[Half]:
        return self._scored

    def parts(self) -> tuple[Self, ...]:
        stated = {name: getattr(self, name) for name in self.declared()}
        parts = tuple(self.build(self.rows, self.columns, **stated | {"half": n}) for n in (1, 2))
        for part, half in zip(parts, self.halves, strict=True):
            part.title, part.points = half.puzzle.name, getattr(self, f"{half.name}_points")
        return parts

    def understand(self, written: Answer) -> tuple[Answer, list[Fault]]:
        copies = {mark for half in self.halves for mark in half.copies(written)}
        sides = tuple(half.name for half in self._scored)
        return super().understand(
            {
                name: {site: v for site, v in marks.items() if (name, site) not in copies}
                for name, marks in written.items()
                if name.startswith(sides)
            }
        )

    def interpret(self, written: Answer) -> tuple[Answer, list[Fault]]:
        answer: Answer = {name: {} for name in self.layers}
        faults: list[Fault] = []
        for half in self._scored:
            ways = [half.taken(written)]
            for _ in range(3 * self.turn):  # An assembly of blank pieces has no right way up.
                ways.append(self._turned(ways[-1], half.puzzle))
            meant = min(ways, key=lambda way: len(half.puzzle.check(way))) if self.turn else ways[0]
            understood, found = half.puzzle.understand(meant)
            answer |= half.placed(understood)
            faults += map(half.told, (*found, *half.spoilt(understood)))
        return answer, faults

    def _turned(self, answer: Answer, puzzle: Puzzle) -> Answer:
        def put(site: Any, last: int) -> Any:
            return (
                edge(*(put(end, last) for end in site))
                if is_edge(site)
                else (site[1], last - site[0])
            )

        return {
            name: {
                put(s, self.rows - 1 + puzzle.layers[name].at_points): v for s, v in marks.items()
            }
            for name, marks in answer.items()
        }

    def notations(self, solution: Answer) -> list[Answer]:
        ways = [list(map(half.placed, self._written(half, solution))) for half in self._scored]
        return [
            {name: marks for way in ways for name, marks in way[min(i, len(way) - 1)].items()}
            for i in range(max(map(len, ways)))
        ]

    def _written(self, half: Half, solution: Answer) -> list[Answer]:
        ways = half.puzzle.notations(half.puzzle.understand(half.taken(solution))[0])
        count = len(ways)
        for _ in range(3 * self.turn):
            ways += [self._turned(way, half.puzzle) for way in ways[-count:]]
        return ways

    def two_solutions(self, search: Search) -> Found:
        """A second solution may be another assembly, and is then shown without its clues."""
        found, ended = self._solved([half.puzzle for half in self.halves], search)
        seen = {self._looks(self.assembly)}
        for assembly in assemblies(self.pieces, Grid(self.rows, self.columns), self.turn):
            if len(found) != 1 or not ended:
                break
            if (looks := self._looks(assembly)) not in seen:
                seen.add(looks)
                try:
                    puzzles = self._on(assembly)
                except Refusal:  # Its clues are impossible on sight.
                    continue
                more, ended = self._solved(puzzles, search)
                found += more[:1]
        return found, ended

    def _solved(self, puzzles: list[Puzzle], search: Search) -> Found:
        answers: list[Answer] = [{}]
        for half, puzzle in zip(self.halves, puzzles, strict=True):
            found, ended = puzzle.two_solutions(partial(search, of=puzzle))
            if not (found and ended):
                return (), ended
            own = Half(half.name, puzzle, half.offset)
            answers = [answer | own.placed(one) for answer in answers for one in found]
        return tuple(answers[:2]), True

    def _looks(self, assembly: Assembly) -> object:
        """What can be told of an assembly once it has been copied."""
        if not any("regions" in half.puzzle.declared() for half in self.halves):
            return frozenset(part for piece in assembly for part in piece)
        ways = [tuple(sorted(assembly))]
        for _ in range(3 * self.turn):
            ways.append(turned(ways[-1], self.rows))
        return min(ways)

    def _cut_outs(self, width: float) -> Iterator[Shape]:
        return draw_pieces(self.pieces, self._sign(), TINTS[self.tint], width, arrows=not self.turn)

    def draw(self) -> Iterator[Shape]:
        yield from self.geometry.draw()
        for half in self.halves:
            points = getattr(self, f"{half.name}_points")
            label = half.puzzle.name + f" ({points} points)" * bool(points)
            yield Text((half.offset + self.columns / 2, -0.6), label, 0.55, bold=True)
        small = self._cut_outs(self.grid.width / 0.62)
        yield from (scaled(shape, (0, self.rows + 1), 0.62) for shape in small)

    def draw_answer(self, answer: Answer, colour: str = BLACK) -> tuple[Shape, ...]:
        """The assembly is part of the answer."""
        shapes = list(super().draw_answer(answer, colour))
        for half in self.halves if any(answer.values()) else ():
            for name, clue in half.puzzle.declared().items():
                drawn = clue.draw(getattr(half.puzzle, name), half.puzzle)
                shapes += (scaled(shape, (half.offset, 0)) for shape in drawn)
        return tuple(shapes)

    def answered_layers(self) -> list[Layer]:
        sides = tuple(half.name for half in self._scored)
        return [layer for name, layer in self.layers.items() if name.startswith(sides)]

    def materials(self) -> Iterator[Material]:
        grid = Grid(self.rows, self.columns, self.ruling)
        names = " and ".join(half.puzzle.name for half in self.halves)
        pieces = Drawing(
            tuple(self._cut_outs(self.columns * 1.6)), Box(0, 0, self.columns * 1.6, 1)
        )
        yield Material(f"{names}: pieces", "Cut along the bold lines.", pieces)
        blank = Drawing(tuple(grid.draw()), pieces.bounds._replace(bottom=self.rows))
        yield Material(f"{names}: spare grid", "For trials. It is not marked.", blank)
