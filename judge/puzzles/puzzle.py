"""The one interface between the genres and everything else.

A genre is a subclass of Puzzle that declares its clues, and gives its layers and its rules.
An instance is one puzzle of that genre.
"""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, ClassVar, Protocol, Self, TypeAlias

from judge.puzzles.boards.drawing import BLACK, Box, Drawing, Shape
from judge.puzzles.boards.drawing import Material as Material
from judge.puzzles.boards.ink import draw_mark
from judge.puzzles.boards.layers import Answer, Kind, Layer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.clue import Clue, Option
from judge.puzzles.clues.table import Mistyped
from judge.puzzles.geometries.geometry import Geometry
from judge.puzzles.geometries.grid import Grid, Ruling
from judge.puzzles.geometries.surface import surface_of
from judge.puzzles.pencil_marks import Surface
from judge.puzzles.reading import Field, Place, Template
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.rule import Rule
from judge.refusal import Refusal

LONGEST_SIDE = 64

Found: TypeAlias = tuple[tuple[Answer, ...], bool]
"""Some answers, and whether the search for them came to its end."""


class Search(Protocol):
    def __call__(self, rules: tuple[Rule, ...], most: int, /, of: "Puzzle | None" = None) -> Found:
        """Up to so many answers that keep these rules, of this puzzle or of another."""


class BadClue(Refusal):
    """A refusal that names its clue, so that a file's reader can find the line."""

    def __init__(self, clue: str, cause: str, row: int | None = None) -> None:
        super().__init__(f"{clue}: {cause}")
        self.args = clue, cause, row
        self.clue = clue
        self.row = row

    @classmethod
    def broken(cls, clue: str, fault: Fault) -> Self:
        """For givens that break a rule by themselves."""
        return cls(clue, str(fault))


class Puzzle(ABC):
    id: ClassVar[str]
    name: ClassVar[str]
    text: ClassVar[str]
    """The rules for competitors. `{option}` stands for an attribute of the puzzle."""
    ruling: ClassVar[Ruling] = "solid"
    pzpr: ClassVar[str | None] = None
    """The genre of pzprv3 files that hold these clues. A variant inherits its parent's."""

    clues_are_copied: ClassVar[bool] = False
    """Whether solvers draw the clues too, so that ink of any kind may lie under the answer."""

    title = ""
    author = ""
    points: int | None = None

    def __init__(self, rows: int, columns: int) -> None:
        """An empty board. `build` and `typed` make whole puzzles."""
        if not (1 <= rows <= LONGEST_SIDE and 1 <= columns <= LONGEST_SIDE):
            raise BadClue("size", f"{rows}x{columns} is not from 1 to {LONGEST_SIDE} cells a side")
        self.rows = rows
        self.columns = columns

    # What a genre gives.

    @abstractmethod
    def make_layers(self) -> Iterable[Layer]: ...

    @abstractmethod
    def make_rules(self) -> Iterable[Rule]: ...

    def make_geometry(self) -> Geometry:
        return Grid(self.rows, self.columns, self.ruling)

    def validate(self) -> None:  # noqa: B027 - Most genres have nothing to add.
        """Raise BadClue if the clues cannot belong together."""

    def instructions(self) -> str:
        return " ".join(self.text.split()).format_map(_Attributes(self))

    def caption(self) -> str:
        """The heading of its sheet."""
        title = self.title or self.name
        return title if self.name.casefold() in title.casefold() else f"{title} ({self.name})"

    def draw(self) -> Iterator[Shape]:
        clues = self.declared().values()
        for clue in (clue for clue in clues if clue.under):
            yield from clue.draw(getattr(self, clue.name), self)
        yield from self.geometry.draw()
        for clue in (clue for clue in clues if not clue.under):
            yield from clue.draw(getattr(self, clue.name), self)

    def draw_first_edition(self) -> Iterator[Shape]:
        """Nothing, unless the drawing has changed since. Its extent must be the same."""
        return iter(())

    def interpret(self, written: Answer) -> tuple[Answer, list[Fault]]:
        """The answer that is meant, where the genre gives credit for several ways to show it."""
        return written, []

    def notations(self, solution: Answer) -> list[Answer]:
        """The ways to write a solution that earn credit, the usual one first."""
        return [solution]

    def shown(self, solution: Answer) -> Answer:
        """The solution as it is drawn for people."""
        return self.notations(solution)[0]

    def left_open(self, written: Answer) -> list[Place]:
        """Where a right answer rests on what the solver has not shown. On paper a judge decides."""
        return []

    def answered_layers(self) -> list[Layer]:
        """Those that are read from its sheet."""
        return list(self.layers.values())

    def choices(self) -> Mapping[Cell, Box]:
        """Boxes in which a solver chooses the grid to be marked, each with its grid."""
        return {}

    def solution_picture(self) -> bytes:
        """A PNG or JPEG. A puzzle that has one is marked by eye alone."""
        return b""

    def unconfirmed(self) -> bool:
        """Whether it is marked against a key that no person has checked."""
        return False

    def unproved(self) -> bool:
        """Whether it has no rules by which to tell a second solution from a wrong answer."""
        return False

    def printed_picture(self) -> bytes:
        """A PNG or JPEG of the drawing's bounds in its setter's booklet, for people to see."""
        return b""

    def published_solution(self) -> bytes:
        """A PNG or JPEG of the solution as its setter drew it, for judges."""
        return b""

    def two_solutions(self, search: Search) -> Found:
        """Up to two solutions. A genre may know a quicker way than one search of all its rules."""
        return search(self.rules, 2)

    def materials(self) -> Iterable[Material]:
        """What a team needs besides its sheet."""
        return ()

    def parts(self) -> "tuple[Puzzle, ...]":
        """The puzzles on its sheet that each score alone, with their own points."""
        return (self,)

    # What the rest of the hall uses.

    @classmethod
    @cache
    def declared(cls) -> Mapping[str, Clue[Any]]:
        """The genre's options, then its clues. A variant drops one by giving it a plain value."""
        members = {name: v for base in reversed(cls.__mro__) for name, v in vars(base).items()}
        clues = [clue for clue in members.values() if isinstance(clue, Clue)]
        return {c.name: c for c in sorted(clues, key=lambda clue: not isinstance(clue, Option))}

    @classmethod
    def build(cls, rows: int, columns: int, /, **clues: Any) -> Self:
        """A puzzle from the values of its clues and options."""
        return cls(rows, columns)._given(clues, typed=False)

    @classmethod
    def typed(cls, rows: int, columns: int, clues: Mapping[str, object]) -> Self:
        """A puzzle from its clues and options as a puzzle file has them."""
        return cls(rows, columns)._given(clues, typed=True)

    def _given(self, values: Mapping[str, object], typed: bool) -> Self:
        declared = self.declared()
        for name in values:
            if name not in declared:
                known = ", ".join(declared)
                raise BadClue(name, f"{self.name} has no such clue or option; it has {known}")
        for name, clue in declared.items():
            take = clue.read if typed and name in values else clue.checked
            try:
                if name in values or getattr(clue, "full", False):
                    setattr(self, name, take(values.get(name, clue.default), self))
            except Mistyped as error:
                raise BadClue(name, str(error), error.line) from None
        self.validate()
        return self

    @cached_property
    def geometry(self) -> Geometry:
        return self.make_geometry()

    @property
    def grid(self) -> Grid:
        assert isinstance(self.geometry, Grid)
        return self.geometry

    @cached_property
    def layers(self) -> Mapping[str, Layer]:
        return {layer.name: layer for layer in self.make_layers()}

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        return tuple(self.make_rules())

    @cached_property
    def printed_borders(self) -> frozenset[object]:
        """Lines that do no harm when traced over, since they are no part of the answer."""
        if not isinstance(self.geometry, Grid):
            return frozenset()
        return frozenset(self.grid.borders).difference(self.grid.inner_borders)

    @cached_property
    def surface(self) -> Surface:
        return surface_of(self.geometry, self.layers.values(), self.drawing(), self.choices())

    def stated(self) -> dict[str, object]:
        """The clues and options that differ from their defaults, as a puzzle file has them."""
        return {
            name: clue.write(getattr(self, name), self)
            for name, clue in self.declared().items()
            if getattr(self, name) != clue.default
        }

    @cached_property
    def fingerprint(self) -> str:
        """Printed on sheets, so it must not depend on spacing or on options added later."""
        secret = {name for name, clue in self.declared().items() if clue.secret}
        stated = {k: str(value).split() for k, value in self.stated().items() if k not in secret}
        text = json.dumps([self.id, self.rows, self.columns, stated], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:8]

    def check(self, written: Answer) -> list[Fault]:
        """Every way in which these marks fall short of a solution."""
        answer, faults = self.understand(written)
        for layer in self.layers.values():
            if layer.full and len(answer[layer.name]) < len(layer.sites):
                empty = tuple(site for site in layer.sites if site not in answer[layer.name])
                faults.append(Fault("complete", f"a cell has no {layer.kind} that fits", empty))
        for rule in self.rules:
            faults.extend(rule.faults(answer))
        return faults

    def understand(self, written: Answer) -> tuple[Answer, list[Fault]]:
        """The answer in the solver's layers, with the givens, and the marks that do not fit."""
        answer: Answer = {}
        faults = []
        for name, layer in self.layers.items():
            answer[name] = marks = dict(layer.givens)
            sites = set(layer.sites)
            for site, value in written.get(name, {}).items():
                if site not in sites:
                    if layer.kind is Kind.BORDER and site in self.printed_borders:
                        continue
                    cause = "a mark is where none can be"
                elif marks.get(site, value) != value:
                    cause = "a mark differs from the given one"
                elif value not in layer.values and site not in marks:
                    cause = f"{value} is not allowed here"
                else:
                    marks[site] = value
                    continue
                faults.append(Fault("allowed", cause, (site,), layer.at_points))
        answer, more = self.interpret(answer)
        return answer, faults + more

    def drawing(self) -> Drawing:
        return Drawing(tuple(self.draw()), self.geometry.box)

    def draw_answer(self, answer: Answer, colour: str = BLACK) -> tuple[Shape, ...]:
        """The marks alone, to lay over the drawing."""
        return tuple(
            shape
            for name, layer in self.layers.items()
            for site, value in answer.get(name, {}).items()
            if layer.givens.get(site) != value
            for shape in draw_mark(layer.kind, self.geometry.spot(layer.kind, site), value, colour)
        )

    def template(self) -> Template:
        fields = tuple(
            Field(layer, {site: self.geometry.spot(layer.kind, site) for site in layer.sites})
            for layer in self.answered_layers()
        )
        square = self.geometry.square
        template = Template(self.drawing(), fields, self.fingerprint, square, surface=self.surface)
        if shapes := tuple(self.draw_first_edition()):
            earlier = replace(template, drawing=Drawing(shapes, self.geometry.box))
            return replace(template, first_edition=earlier)
        return template


Genre: TypeAlias = type[Puzzle]


@dataclass(frozen=True)
class Board:
    """A puzzle and whatever marks came with it."""

    puzzle: Puzzle
    answer: Answer = field(default_factory=dict)


class _Attributes:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle

    def __getitem__(self, name: str) -> object:
        return getattr(self.puzzle, name)
