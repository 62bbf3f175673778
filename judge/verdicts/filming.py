"""What the scanner says of one frame from a desk's camera. None of it needs a solution."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

MOST_PIXELS = 9_000_000


class Sight(StrEnum):
    CLEAR = "clear"
    COVERED = "covered"
    LOST = "lost"
    """The camera works, but does not see the sheet of the desk's puzzle."""
    OFF = "off"


@dataclass(frozen=True)
class Still:
    sight: Sight
    advice: str = ""
    picture: bytes = field(default=b"", repr=False)
    """A JPEG of exactly the drawing's bounds. Empty if it might show another sheet."""
    changed: bool = False
    """Whether a clear sheet differs from the last one that had changed."""
    fine: bool = False
    """Whether it is clear, and large enough in the frame to stand for a scan."""


class Spread(NamedTuple):
    """What a picture of an open booklet shows besides its puzzles."""

    fault: str = ""
    """Why it must be taken again."""
    covered: frozenset[int] = frozenset()
    """The puzzles on which something may lie."""
    back_seen: bool = False
    """Whether the whole of a page with no corner marks is in view."""
    inked_back: bytes = b""
    """That page as a JPEG, unless it is bare."""
    back_share: float = 0
    """How much of the picture it fills."""
