"""Several puzzles on one page, each in a panel with its own title, rules and code."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from judge.puzzles.boards.drawing import Box
from scanner.sheets import lettering
from scanner.sheets.layout import Frame, Placement, frame_for, place_within
from scanner.sheets.sheet import LONGEST_RULES, Sheet

SMALLEST_SHARED_CELL = 7.0
"""Room for a pencilled digit. A puzzle that would have less gets a page to itself."""
RULES_SIZE = 2.8
LEADING = 1.3 * RULES_SIZE
TITLE_HEIGHT = 8.0
_GUTTER = 6.0


@dataclass(frozen=True)
class Panel:
    sheet: Sheet
    box: Box
    rules: tuple[str, ...]
    placement: Placement


@dataclass(frozen=True)
class SharedPage:
    """One competitor's sheets, on the paper and under the name of the first."""

    sheets: tuple[Sheet, ...]

    @property
    def frame(self) -> Frame:
        return frame_for(self.sheets[0].paper.width, self.sheets[0].paper.height)

    @cached_property
    def panels(self) -> list[Panel]:
        """In one column or two, whichever leaves the smallest cells larger."""
        return max((self._in_columns(1), self._in_columns(2)), key=_smallest_cell)

    @property
    def has_one_holder(self) -> bool:
        codes = {(it.paper, it.code.event, it.code.competitor, it.code.spare) for it in self.sheets}
        return len(codes) == 1

    @property
    def fits(self) -> bool:
        """The scanner tells a page's puzzles apart by their clues, so none may be there twice."""
        return (
            len(self.sheets) <= self.frame.most_codes
            and self.has_one_holder
            and len({it.template.fingerprint for it in self.sheets}) == len(self.sheets)
            and all(len(it.heading.rules) <= LONGEST_RULES for it in self.sheets)
            and _smallest_cell(self.panels) >= SMALLEST_SHARED_CELL
        )

    def _in_columns(self, columns: int) -> list[Panel]:
        panels = []
        for number, sheet in enumerate(self.sheets):
            box = panel_box(self.frame, number, len(self.sheets), columns)
            rules = tuple(lettering.wrap(sheet.heading.rules, RULES_SIZE, box.width))
            room = box._replace(top=box.top + TITLE_HEIGHT + len(rules) * LEADING + 3)
            placement = place_within(sheet.template.drawing, self.frame, room)
            panels.append(Panel(sheet, box, rules, placement))
        return panels


def panel_box(frame: Frame, number: int, count: int, columns: int) -> Box:
    area, rows = frame.puzzle_area.grown(-4), math.ceil(count / columns)
    across, down = (area.width + _GUTTER) / columns, (area.height + _GUTTER) / rows
    left, top = area.left + number % columns * across, area.top + number // columns * down
    return Box(left, top, left + across - _GUTTER, top + down - _GUTTER)


def share_pages(sheets: Iterable[Sheet], most: int = 4) -> Iterator[Sheet | SharedPage]:
    """Keeps the order, and starts a new page for a new competitor or when cells get too small."""
    page: tuple[Sheet, ...] = ()
    for sheet in sheets:
        if page and (len(page) >= most or not SharedPage((*page, sheet)).fits):
            yield _as_page(page)
            page = ()
        page += (sheet,)
    if page:
        yield _as_page(page)


def _as_page(sheets: tuple[Sheet, ...]) -> Sheet | SharedPage:
    return SharedPage(sheets) if len(sheets) > 1 else sheets[0]


def _smallest_cell(panels: list[Panel]) -> float:
    return min(panel.placement.cell for panel in panels)
