"""The small messages of the stable routes. The public feed's are in `display.shapes`."""

from typing import Literal

from display.shapes import Shape
from judge.engine.actors import Role
from judge.verdicts.filming import Sight


class Done(Shape):
    ok: Literal[True]


class Refusal(Shape):
    error: str
    """The cause, for people. Its words may change, so go by the status."""


class Device(Shape):
    id: int
    role: Role
    label: str
    desks: list[int]
    """Empty means all."""


class ScanAnswer(Shape):
    """It never tells the verdict."""

    scan: int | None
    """Null if the picture was not stored, since it is not known whose it is."""
    readable: bool
    """False when the picture should be taken again."""
    reason: str
    competitor: int | None
    advice: str = ""
    """What the operator should do for better pictures, such as clean the glass. Often left out."""


class StationAnswer(ScanAnswer):
    status: Literal[200]


class StationRefusal(Refusal):
    status: int
    """As in HTTP. After 425 (no hand yet), 429 or 5xx, send the scan again."""


class FrameAnswer(Shape):
    state: Sight
    advice: str


class Desk(Shape):
    type: Literal["desk"]
    desk: int
    competitor: int | None
    puzzle: int | None
    """An index into the heat's puzzles. When it changes, drop the old picture."""
    state: Sight
    progress: float | None
    """From 0 to 1."""
    mistake: tuple[float, float, float, float] | None
    """Left, top, right and bottom, as fractions of the picture."""


class DeskBeat(Shape):
    type: Literal["beat"]
