"""How a judge can deal with a sheet most quickly: by a few crops, at a glance, or whole."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import Field, StringConstraints

from judge.engine.messages import Model
from judge.puzzles.boards.layers import Kind
from judge.puzzles.boards.sites import Cell, Value
from judge.puzzles.reading import Place

MOST_ASKED = 9
"""With more crops, it is quicker to look at the whole sheet."""
WHOLE = 0
"""In place of a crop's number, for the thumbnail of the whole answer."""


class Ask(NamedTuple):
    """What a judge is asked of a crop."""

    kind: Kind
    value: Value | None
    """What should be there."""
    notation: str = ""
    suspect: bool = False
    """Whether the scanner read something else."""
    decisive: bool = False
    """Whether anything else there makes the answer wrong."""
    enough: bool = True
    """Whether a yes to it and to the sheet's other crops makes the answer right."""

    @property
    def topic(self) -> "Ask":
        """Crops of one topic are shown together."""
        return Ask(self.kind, self.value, self.notation)


class Question(NamedTuple):
    place: Place
    ask: Ask


class Look(StrEnum):
    """What a thumbnail of the answer can settle."""

    NOTHING = ""
    BLANK = "blank"  # There is no ink, so it is never shown.
    FAR = "far"  # That it is wrong, since it seems far from right.
    BY_EYE = "by_eye"  # Either way, since the scanner has nothing to go by.


class Seen(StrEnum):
    """How a cell or a part compares with the solution. A part is the first that any cell is."""

    WRONG = "-"
    UNLIKELY = "u"
    LIKELY = "l"
    RIGHT = "+"

    @property
    def sure(self) -> bool:
        return self in (Seen.WRONG, Seen.RIGHT)


class Tally(NamedTuple):
    """It is kept for every kind of part, since the hosts may choose another after the scan."""

    parts: tuple[tuple[str, Annotated[str, StringConstraints(pattern=r"^[-ul+]*$")]], ...]
    """By kind, a `Seen` for each."""
    caution: Annotated[str, StringConstraints(max_length=200)] = ""
    """Why a judge must look, however sure its parts are."""
    doubts: Annotated[tuple[Cell, ...], Field(max_length=4096)] = ()

    def of(self, kind: str) -> str:
        return dict(self.parts).get(kind, "")


class Triage(NamedTuple):
    """Of one part of a sheet."""

    look: Look = Look.NOTHING
    shape: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{0,16}$")] = ""
    """A sketch of the answer. Those of like answers differ in few bits."""
    asks: Annotated[tuple[Ask, ...], Field(max_length=MOST_ASKED)] = ()
    """Of its crops, which count from 1. Those of a correct sheet have known answers."""
    tally: Tally | None = None


class Crop(Model):
    """The picture that goes with an `Ask`."""

    layer: str
    site: str
    spot: tuple[tuple[float, float], ...]
    """The site's outline or two ends, as fractions of the picture."""
    jpeg: Annotated[str, StringConstraints(pattern=r"^[\w+/=]*$", max_length=100_000)]
    """In base 64."""


class Reply(StrEnum):
    """What a judge says of a crop or a thumbnail."""

    RIGHT = "right"
    WRONG = "wrong"
    MINOR = "minor"  # Wrong, and proposed as a minor mistake.
    UNSURE = "unsure"  # Somebody must see the whole sheet.


class Replied(NamedTuple):
    reply: Reply
    for_bonus: bool = False
    """Whether a minor mistake could be proposed at the time."""
