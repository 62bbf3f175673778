"""One puzzle for one competitor, and the words that are printed with it."""

from dataclasses import dataclass, field

from judge.puzzles.reading import SheetCode, Template
from scanner.sheets.layout import A4, Paper, Placement, place

LONGEST_RULES = 4000


@dataclass(frozen=True)
class Heading:
    title: str
    rules: str = ""
    points: str = ""
    """As it is to be printed: "35 points"."""
    name: str = ""
    """The competitor. Without one, there is a line to write on."""
    event: str = ""
    note: str = ""
    """Small print beside the code, such as "Puzzle 3 of 8"."""


@dataclass(frozen=True)
class Sheet:
    template: Template
    heading: Heading
    code: SheetCode = field(default_factory=SheetCode)
    paper: Paper = A4

    @property
    def placement(self) -> Placement:
        return place(self.template.drawing, self.paper)
