"""A grid may be drawn again on the back, which a scanner gives as the page before or after."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Generic, TypeVar

from hall.workers.orders import Examined

_Page = TypeVar("_Page")


class Side(Enum):
    BLANK = auto()
    SHEET = auto()
    LOOSE = auto()  # It has ink and no code, or could not be opened.
    OTHER = auto()  # A bare grid.


def side_of(examined: Examined) -> Side:
    if all(page.blank for page in examined.pages):
        return Side.BLANK
    if any(it.code for it in examined.puzzles):
        return Side.SHEET
    return Side.OTHER if any(it.straightened for it in examined.puzzles) else Side.LOOSE


class Neighbours(Generic[_Page]):
    """Calls `adjoin(sheet, loose)` for two such pages with at most blank ones between them."""

    def __init__(self, adjoin: Callable[[_Page, _Page], None]) -> None:
        self._adjoin = adjoin
        self._last: tuple[Side, _Page] | None = None
        self._held: list[_Page] = []

    def add(self, side: Side, page: _Page) -> list[_Page]:
        """Returns the pages that are settled, in order. The last may still get a neighbour."""
        done: list[_Page] = []
        if side is not Side.BLANK:
            match self._last, side:
                case (Side.SHEET, sheet), Side.LOOSE:
                    self._adjoin(sheet, page)
                case (Side.LOOSE, loose), Side.SHEET:
                    self._adjoin(page, loose)
            self._last, done = (side, page), self.rest()
        self._held.append(page)
        return done

    def rest(self) -> list[_Page]:
        held, self._held = self._held, []
        return held
