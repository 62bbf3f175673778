import hashlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import cast, get_args

from judge.puzzles.boards.drawing import Polygon, Shape, Text
from judge.puzzles.boards.layers import Answer, Kind, Layer
from judge.puzzles.boards.sites import Site
from judge.puzzles.boards.traced import traced
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.outside import Outside
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.regions import Regions, Walls
from judge.puzzles.clues.shapes import Shapes
from judge.puzzles.clues.signs import Symbol
from judge.puzzles.genres.keyed._stored import Picture, Prose, Solutions, Word, parse_marks
from judge.puzzles.geometries.geometry import Geometry
from judge.puzzles.geometries.grid import DIAGONALS, Grid, Ruling
from judge.puzzles.geometries.pyramid import Pyramid
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program, atom
from judge.puzzles.rules.rule import Rule

_BOARDS = (*get_args(Ruling), "none", "pyramid")


class MatchesKey(Rule):
    name = "key"
    message = "a mark differs from the stored solution"

    def __init__(self, layers: Sequence[Layer], solutions: Sequence[Answer]) -> None:
        self.layers = layers
        self.solutions = solutions

    def faults(self, answer: Answer) -> Iterator[Fault]:
        nearest = min((self._differences(answer, key) for key in self.solutions), key=len)
        return (self.fault([site], at_points=layer.at_points) for layer, site in nearest)

    def _differences(self, answer: Answer, key: Answer) -> list[tuple[Layer, Site]]:
        return [
            (layer, site)
            for layer in self.layers
            for site in sorted({s for s, _ in answer[layer.name].items() ^ key[layer.name].items()})
        ]

    def encode(self, program: Program) -> None:
        """Just the first: the setter meant the others, so they are not flaws to report."""
        for layer in self.layers:
            marks = self.solutions[0][layer.name]
            program.add(*(f":- not {atom(layer, site, value)}." for site, value in marks.items()))
            marked = program.members("keyed", marks)
            program.add(f":- {layer.name}({'S' if layer.plain else 'S,_'}), not {marked}(S).")


class _Unruled(Grid):
    def draw(self) -> Iterator[Shape]:
        return iter(())


class _Closed(Symbol):
    def draw(self, value: str, at: tuple[float, float]) -> Iterator[Shape]:
        return iter(())


class _Unprinted(Option[bool]):
    secret = True


class AnswerKey(Puzzle):
    """Its layers follow from what is printed and from `marks`, so they tell nothing of the key."""

    id = "answer-key"
    name = "Answer key"
    text = "Solve this puzzle as the instructions for its round say, and show your answer here."

    task = Prose("", "the instructions to print")
    marks = Option("", "the kinds of mark in an answer, such as: shade, number 1-6")
    board = Option("solid", f"how the board is ruled: {', '.join(_BOARDS)}")
    diagonal = Option(False, "lines may also join cells that touch at a corner")
    confirmed = _Unprinted(False, "a person has checked the solutions, so they can give a zero")
    backdrop = Shapes(under=True)
    regions = Regions(full=False)
    walls = Walls()
    cells = InCells(Word())
    top = Outside("top", Word())
    bottom = Outside("bottom", Word())
    left = Outside("left", Word())
    right = Outside("right", Word())
    shapes = Shapes()
    closed = InCells(_Closed(closed="#"))
    picture = Picture()
    solution = Solutions()

    def make_geometry(self) -> Geometry:
        board = self.board.lower()
        if board not in _BOARDS:
            raise BadClue("board", f"must be one of {', '.join(_BOARDS)}")
        if board == "pyramid":
            if self.rows != self.columns:
                raise BadClue("size", "a pyramid is as wide as it is high")
            return Pyramid(self.rows)
        if board == "none":
            return _Unruled(self.rows, self.columns)
        return Grid(self.rows, self.columns, cast(Ruling, board))

    @property
    def grid(self) -> Grid:
        if not isinstance(self.geometry, Grid):
            raise BadClue("board", "a pyramid has no regions, walls, borders or diagonals")
        return self.geometry

    def validate(self) -> None:
        self.drawing()
        if self.picture and (self.solution or self.marks):
            raise BadClue("picture", "is for marking by eye, which has no marks or [[solution]]")
        if not self.picture and not self.solution:
            raise BadClue("solution", "is missing: add a [[solution]], or a picture of one")

    def make_layers(self) -> Iterator[Layer]:
        try:
            stated = parse_marks(self.marks)
        except ValueError as error:
            raise BadClue("marks", str(error)) from None
        for kind, values in stated:
            yield Layer(kind.value, kind, self._sites(kind), values)

    def _sites(self, kind: Kind) -> tuple[Site, ...]:
        if not kind.on_edges:
            taken = {*self.closed, *(self._lettered() if kind.written else ())}
            return tuple(cell for cell in self.geometry.cells if cell not in taken)
        edges = self.grid.borders if kind is Kind.BORDER else self.geometry.links
        if kind is Kind.LINE and self.diagonal:
            edges = (*edges, *self.grid.pairs(*DIAGONALS))
        printed = traced(self.draw())
        return tuple(e for e in edges if tuple(sorted(self.geometry.spot(kind, e))) not in printed)

    def _lettered(self) -> set[Site]:
        """The cells whose type leaves no room to write."""
        large = {it.at for it in self.shapes if isinstance(it, Text) and it.size >= 0.5}
        return {*self.cells, *(c for c in self.geometry.cells if self.geometry.centre(c) in large)}

    def make_rules(self) -> Iterator[Rule]:
        if self.solution:
            yield MatchesKey(list(self.layers.values()), self.solution)

    def check(self, written: Answer) -> list[Fault]:
        if self.picture:
            return [Fault("by-eye", "only a judge can mark this puzzle, by eye")]
        return super().check(written)

    def interpret(self, written: Answer) -> tuple[Answer, list[Fault]]:
        if written in self.solution:
            return {name: dict(marks) for name, marks in self.solution[0].items()}, []
        return written, []

    def notations(self, solution: Answer) -> list[Answer]:
        return list(self.solution) or [solution]

    def solution_picture(self) -> bytes:
        return self.picture

    def unconfirmed(self) -> bool:
        return bool(self.solution) and not self.confirmed

    def caption(self) -> str:
        return self.title or "Puzzle"

    def instructions(self) -> str:
        return self.task or self.text

    @cached_property
    def _undrawn(self) -> bool:
        clues = (clue for clue in self.declared().values() if not isinstance(clue, Option))
        return not any(getattr(self, clue.name) for clue in clues if not clue.secret)

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        if self._undrawn and isinstance(self.geometry, _Unruled):
            width, height = self.columns, self.rows
            yield Polygon(((0, 0), (width, 0), (width, height), (0, height)))

    @cached_property
    def fingerprint(self) -> str:
        """Puzzles that are printed elsewhere differ here in nothing but their titles."""
        told = super().fingerprint + self.title * self._undrawn
        return hashlib.sha256(told.encode(errors="replace")).hexdigest()[:8]
