"""What the judge asks of a scanner, and what it gets back. Nothing here holds a solution."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias

from judge.puzzles.boards.drawing import XY, Box, Drawing
from judge.puzzles.boards.layers import Layer
from judge.puzzles.boards.sites import Site, Value
from judge.puzzles.pencil_marks import BORDERS, CELLS, LINKS, Seen, Surface

UNCLEAR = "?"
"""The value of ink that is there but is no mark the reader knows."""
BLANK_PAGE = "00000001"
"""The fingerprint on a booklet's blank page. Its code's revision is the nearest puzzle's number."""


@dataclass(frozen=True)
class Field:
    """A layer and where its sites lie in the drawing."""

    layer: Layer
    spots: Mapping[Site, tuple[XY, ...]]
    """A cell's outline, or the two ends of a line or border."""


@dataclass(frozen=True)
class Original:
    """A puzzle as the organiser's own booklet prints it, with whatever lies around it."""

    png: bytes = field(repr=False)
    box: Box
    """The part of the drawing that the picture covers."""
    aspect: float = 1.0
    """How much taller than in our drawing the booklet's cells are, for their width."""


@dataclass(frozen=True)
class Template:
    """All that a scanner may know of a puzzle: what is printed, and where marks go."""

    drawing: Drawing
    fields: tuple[Field, ...]
    fingerprint: str
    """Eight hex digits that change with the genre, its options or the clues."""
    square: tuple[int, int] | None = None
    """Rows and columns, if the cells are a plain square grid that can be found on a bare page."""
    original: Original | None = None
    """What is printed in place of the drawing on a stamped page."""
    surface: Surface = field(default_factory=Surface)
    first_edition: "Template | None" = None
    """For sheets of that edition, if the genre was drawn differently then."""

    def of_edition(self, edition: int) -> "Template":
        return (
            self.first_edition
            if edition == 1 and self.first_edition and not self.original
            else self
        )

    def spot(self, place: "Place") -> tuple[XY, ...] | None:
        """Where a site lies. A notation may use a kind of site that none of the layers has."""
        surface = self.surface
        planes: dict[str, Any] = {
            CELLS: surface.cells,
            LINKS: surface.links,
            BORDERS: surface.borders,
        }
        own = (it.spots for it in self.fields if it.layer.name == place.layer)
        spots = (*own, planes.get(place.layer, surface.cells))
        return next((it[place.site] for it in spots if place.site in it), None)


@dataclass(frozen=True)
class SheetCode:
    """Who and what a printed sheet is for. Zero means none, as on a sheet outside any event."""

    event: int = 0  # Below 2**32.
    competitor: int = 0
    puzzle: int = 0
    revision: int = 0
    copy: int = 0

    @property
    def spare(self) -> int:
        """An event's sheet with no competitor is from a spare booklet, which `copy` numbers."""
        return self.copy if self.event and not self.competitor else 0


class Place(NamedTuple):
    layer: str
    site: Site


class Candidate(NamedTuple):
    value: Value | None
    """None for no mark. It may be UNCLEAR, or a value that the layer does not allow."""
    confidence: float


Read: TypeAlias = tuple[Candidate, ...]
"""What one site may hold, with the likeliest value first."""


def ranked(chances: Iterable[tuple[Value | None, float]]) -> Read:
    """With the chances of like values added up."""
    totals: dict[Value | None, float] = {}
    for value, chance in chances:
        totals[value] = totals.get(value, 0) + chance
    found = (Candidate(value, chance) for value, chance in totals.items() if chance > 0)
    return tuple(sorted(found, key=lambda candidate: -candidate.confidence))


def mixed(read: Read, value: Value | None, share: float) -> Read:
    """With that share of the whole given to the value."""
    if share < 1e-4:
        return read
    share = min(share, 1)
    return ranked([(value, share), *((other, chance * (1 - share)) for other, chance in read)])


class Beside(StrEnum):
    """What the solver put on the paper around the puzzle."""

    NOTHING = "nothing"
    NOTES = "notes"
    DRAWING = "drawing"  # Large enough to be the grid drawn again.


@dataclass(frozen=True)
class Reading:
    candidates: Mapping[Place, Read]
    """Writing, colours, stickers and strokes in cells.

    Givens are read only on pages that we did not print. All other marks are in `seen`.
    """
    code: SheetCode | None = None
    straightened: bytes = field(default=b"", repr=False)
    """A JPEG of exactly the drawing's bounds, for a judge to look at."""
    faint: bool = False
    """Whether the picture may have lost light pencil, so that bare paper proves nothing."""
    beside: Beside = Beside.NOTHING
    advice: str = ""
    """What the operator should do for better pictures, such as clean the glass."""
    seen: Seen = field(default_factory=Seen, repr=False)
    doubts: tuple[Place, ...] = ()
    """Sites that a judge must see whatever they hold, as where a clue seems to differ."""
    inked: bool = True
    """False if nothing was added anywhere in the drawing. It is looked for where no layer is."""
    looks: Mapping[Place, bytes] = field(default_factory=dict, repr=False)
    """How each written site looks, in a form that only the scanner can compare."""


@dataclass(frozen=True)
class Unreadable:
    reason: str
    code: SheetCode | None = None


Scanned: TypeAlias = Reading | Unreadable
