import hashlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import cast, get_args

from judge.puzzles.boards.drawing import PALE, Polygon, Shape, Text
from judge.puzzles.boards.layers import Answer, Kind, Layer
from judge.puzzles.boards.sites import Site
from judge.puzzles.boards.traced import traced
from judge.puzzles.clues.clue import Option, Setting
from judge.puzzles.clues.outside import Outside
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.regions import Regions, Walls
from judge.puzzles.clues.shapes import Shapes
from judge.puzzles.clues.signs import Symbol
from judge.puzzles.genres.keyed._needs import Needs
from judge.puzzles.genres.keyed._stored import Marks, Picture, Prose, Solutions, Word, parse_marks
from judge.puzzles.geometries.geometry import Geometry
from judge.puzzles.geometries.grid import DIAGONALS, Grid, Ruling, cells_beside
from judge.puzzles.geometries.pyramid import Pyramid
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program, atom
from judge.puzzles.rules.rule import Rule

_BOARDS = (*get_args(Ruling), "none", "pyramid")


class MatchesKey(Rule):
    name = "key"
    message = "a mark differs from the stored solution"

    def __init__(self, layers: Sequence[Layer], solutions: Sequence[Answer], needs: Needs) -> None:
        self.layers = layers
        self.solutions = solutions
        self.needs = needs

    def faults(self, answer: Answer) -> Iterator[Fault]:
        if not self.solutions:
            return iter([Fault("no-key", "the puzzle has no key yet")])
        nearest = min((self.needs.differences(answer, key) for key in self.solutions), key=len)
        at_points = {layer.name: layer.at_points for layer in self.layers}
        return (self.fault([site], at_points=at_points[name]) for name, site in nearest)

    def encode(self, program: Program) -> None:
        """Just the first: the setter meant the others, so they are not flaws to report."""
        if not self.solutions:
            program.add("#false.")
            return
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


class _Absent(Symbol):
    def draw(self, value: str, at: tuple[float, float]) -> Iterator[Shape]:
        corners = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
        yield Polygon(tuple((at[0] + x, at[1] + y) for x, y in corners), PALE, None)


class _Unprinted(Option[Setting]):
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
    optional = _Unprinted("", "the kinds of mark that a solver may leave out")
    alternatives = _Unprinted("", "the kinds of mark of which any one is a whole answer")
    filled = _Unprinted(False, "every free cell of an answer has a number or a letter")
    printed = Option("", "a digest of how your own booklet prints it")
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
    absent = InCells(_Absent(absent="#"))
    look = Picture()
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
        if self.printed:  # Its key may still be to come, and its picture is only for judges.
            if not (self.marks or self.picture):
                raise BadClue("marks", "is missing: say what solvers write, or add a picture")
        elif self.picture and (self.solution or self.marks):
            raise BadClue("picture", "is for marking by eye, which has no marks or [[solution]]")
        elif not self.picture and not self.solution:
            raise BadClue("solution", "is missing: add a [[solution]], or a picture of one")
        if not all(any(way.values()) for key in self.solution for way in self.needs.least(key)):
            raise BadClue("optional", "leaves nothing to draw, so a blank sheet would be right")

    def _marks(self, option: str) -> list[Marks]:
        try:
            return parse_marks(getattr(self, option))
        except ValueError as error:
            raise BadClue(option, str(error)) from None

    @cached_property
    def needs(self) -> Needs:
        every, optional, either = (
            tuple(it.kind.value for it in self._marks(option))
            for option in ("marks", "optional", "alternatives")
        )
        if not set(optional) <= set(every):
            raise BadClue("optional", "names a kind of mark that `marks` does not")
        if not set(either) <= set(every) - set(optional):
            raise BadClue("alternatives", "must be among `marks`, and not optional")
        return Needs(tuple(it for it in every if it not in optional + either), either, optional)

    def make_layers(self) -> Iterator[Layer]:
        others = self.needs.optional + self.needs.alternatives[1:]
        for kind, values in self._marks("marks"):
            full = self.filled and kind in (Kind.NUMBER, Kind.LETTER)
            yield Layer(kind.value, kind, self._sites(kind), values, {}, full, kind in others)

    def answered_layers(self) -> list[Layer]:
        """Decoration is left unread, so that the rest has all its notations. Only writing must be
        told from what is drawn around it.
        """
        needed = [it for it in self.layers.values() if it.name not in self.needs.optional]
        written = any(it.kind in (Kind.NUMBER, Kind.LETTER) for it in needed)
        return list(self.layers.values()) if written else needed

    def _sites(self, kind: Kind) -> tuple[Site, ...]:
        if not kind.on_edges:
            taken = {*self.closed, *self.absent, *(self._lettered() if kind.written else ())}
            return tuple(cell for cell in self.geometry.cells if cell not in taken)
        edges = self.grid.borders if kind is Kind.BORDER else self.geometry.links
        if kind is Kind.LINE and self.diagonal:
            edges = (*edges, *self.grid.pairs(*DIAGONALS))
        if self.absent:
            present = set(self.geometry.cells) - self.absent.keys()
            # A ruled outline is printed, and a loop on dots may follow it.
            enough = any if kind is Kind.BORDER and self.board == "dots" else all
            beside = cells_beside if kind is Kind.BORDER else tuple
            edges = tuple(it for it in edges if enough(cell in present for cell in beside(it)))
        printed = traced(self.draw())
        return tuple(e for e in edges if tuple(sorted(self.geometry.spot(kind, e))) not in printed)

    def _lettered(self) -> set[Site]:
        """The cells whose type leaves no room to write."""
        large = {it.at for it in self.shapes if isinstance(it, Text) and it.size >= 0.5}
        return {*self.cells, *(c for c in self.geometry.cells if self.geometry.centre(c) in large)}

    def make_rules(self) -> Iterator[Rule]:
        if self.marks:
            yield MatchesKey(list(self.layers.values()), self.solution, self.needs)

    def check(self, written: Answer) -> list[Fault]:
        if self.solution_picture():
            return [Fault("by-eye", "only a judge can mark this puzzle, by eye")]
        return super().check(written)

    def interpret(self, written: Answer) -> tuple[Answer, list[Fault]]:
        if any(not self.needs.differences(written, key) for key in self.solution):
            return {name: dict(marks) for name, marks in self.solution[0].items()}, []
        return written, []

    def notations(self, solution: Answer) -> list[Answer]:
        least = (way for key in self.solution for way in self.needs.least(key) if way != key)
        return [*self.solution, *least] or [solution]

    def solution_picture(self) -> bytes:
        return b"" if self.marks else self.picture

    def printed_picture(self) -> bytes:
        return self.look

    def published_solution(self) -> bytes:
        return self.picture

    def unconfirmed(self) -> bool:
        return bool(self.marks) and not (self.solution and self.confirmed)

    def unproved(self) -> bool:
        return bool(self.marks)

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
        """Other puzzles that are printed elsewhere differ here in nothing but their titles."""
        told = self.printed or super().fingerprint + self.title * self._undrawn
        return hashlib.sha256(told.encode(errors="replace")).hexdigest()[:8]
