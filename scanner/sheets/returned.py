"""A competitor's scanned pages as they go back, with each puzzle's mark drawn at it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from judge.puzzles.boards.drawing import BLACK, WHITE, Box
from scanner.sheets import lettering
from scanner.sheets.layout import A4, Paper
from scanner.sheets.lists import Pages, Slip

_TONES = {True: "#0a7030", False: "#c4162f", None: "#555555"}
_TYPE, _TAG = 4.2, 6.5


class Marked(NamedTuple):
    words: str
    right: bool | None
    where: Box | None
    """As fractions of the picture. If it is not known, the words go above the page."""


class ReturnedPage(NamedTuple):
    jpeg: bytes
    marks: Sequence[Marked]


def print_returned(
    title: str, booklets: Iterable[tuple[Slip, Iterable[ReturnedPage]]], paper: Paper = A4
) -> bytes:
    pages = Pages(title, paper)
    for score, scans in booklets:
        pages.slip(score, first=True)
        _draw_scans(pages, scans)
    return pages.finished()


def _draw_scans(pages: Pages, scans: Iterable[ReturnedPage]) -> None:
    for scan in scans:
        pages.turn()
        for mark in (it for it in scan.marks if not it.where):
            _tag(pages, mark, pages.area.left, pages.y)
            pages.y += _TAG + 1
        shown = pages.picture(scan.jpeg, pages.area._replace(top=pages.y))
        tags: dict[Box, int] = {}
        for mark in scan.marks:
            if mark.where:
                left, right = (shown.left + it * shown.width for it in mark.where[::2])
                top, bottom = (shown.top + it * shown.height for it in mark.where[1::2])
                frame = Box(left, top, right, bottom).grown(1)
                lettering.ink(pages.canvas, _TONES[mark.right])
                pages.canvas.setLineWidth(0.5)
                pages.canvas.rect(frame.left, frame.top, frame.width, frame.height)
                # The parts of one puzzle share its frame.
                row = tags[mark.where] = tags.get(mark.where, -1) + 1
                _tag(pages, mark, frame.right, frame.bottom + row * _TAG)


def _tag(pages: Pages, mark: Marked, right: float, top: float) -> None:
    """At the right, clear of the next puzzle's title."""
    canvas, width = pages.canvas, lettering.width_of(mark.words, _TYPE) + 4
    left = max(right - width, pages.area.left)
    canvas.setLineWidth(0.5)
    canvas.setStrokeColor(_TONES[mark.right])
    canvas.setFillColor(WHITE)
    canvas.rect(left, top, width, _TAG, fill=1)
    lettering.ink(canvas, _TONES[mark.right])
    lettering.write(canvas, left + 2, top + 4.7, mark.words, _TYPE, bold=True)
    lettering.ink(canvas, BLACK)
