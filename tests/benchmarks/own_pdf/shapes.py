"""What a page holds, in millimetres from its top left."""

from dataclasses import dataclass

BLACK, WHITE = "#000000", "#ffffff"


@dataclass
class Path:
    points: list
    width: float = 0
    colour: str = BLACK
    fill: str | None = None
    closed: bool = False
    dash: float = 0


@dataclass
class Disc:
    x: float
    y: float
    radius: float
    fill: str | None = BLACK
    width: float = 0
    colour: str = BLACK


@dataclass
class Text:
    x: float
    y: float
    """Of the middle of a digit."""
    text: str
    size: float
    font: str
    colour: str = BLACK
    anchor: float = 0
    """The share of its width that lies left of x."""

    @property
    def baseline(self):
        return self.y + 0.36 * self.size


def rectangle(x, y, width, height, line=0, fill=None, colour=BLACK):
    corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    return Path(corners, line, colour, fill, closed=True)
