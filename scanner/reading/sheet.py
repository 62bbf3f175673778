"""From a picture of a sheet to a reading, or to the reason why there is none."""

import cv2
import numpy as np

from judge.puzzles.reading import Reading, Scanned, Template, Unreadable
from scanner.pictures import Picture, in_grey
from scanner.reading import colours, quality
from scanner.reading.canvas import blur, square
from scanner.reading.corner_marks import Landmarks
from scanner.reading.ink import Ink, without_patches
from scanner.reading.layers import read_layers
from scanner.reading.lifting import lift_ink
from scanner.reading.page_picture import PagePicture
from scanner.reading.unmarked import read_unmarked
from scanner.reading.writing import perhaps_faint
from scanner.sheets.code import Stamp
from scanner.sheets.layout import Frame

SPOILT_CODE = (
    "the puzzle's code cannot be read, and it alone tells where on the page the puzzle is; "
    "take it again with the code in view, or mark it by eye"
)
NO_BOOKLET = "this page is from an organiser's own booklet; mark it with the event's folder"
_SPECKS, _END = 12, 9  # Pixels.


def read_found(picture: Picture, template: Template, landmarks: Landmarks | None) -> Scanned:
    """Read a page that has been searched for landmarks already, in colour if it needs that."""
    if not landmarks:
        return _read_bare(in_grey(picture), template)
    page, stamps = PagePicture(picture, landmarks), landmarks.stamps
    if stamp := next((it for it in stamps if it.fingerprint == template.fingerprint), None):
        return read_stamped(page, template, stamp)
    if isinstance(landmarks.paper, Frame) and (not stamps or landmarks.spoilt_codes):
        return Unreadable(SPOILT_CODE)
    if stamps:
        return Unreadable(quality.OTHER_PUZZLE, stamps[0].code)
    return _read_sheet(page, template, None)


def read_stamped(page: PagePicture, template: Template, stamp: Stamp) -> Scanned:
    """Read the puzzle that one of the page's codes names."""
    if stamp.fingerprint != template.fingerprint:
        return Unreadable(quality.OTHER_PUZZLE, stamp.code)
    if stamp.theirs and not template.original:
        return Unreadable(NO_BOOKLET, stamp.code)
    return _read_sheet(page, template, stamp)


def _read_bare(picture: Picture, template: Template) -> Scanned:
    if reason := quality.nothing_to_see(picture):
        return Unreadable(reason)
    plain = template.square and not colours.needs_colour(template)
    scanned = read_unmarked(picture, template) if plain else Unreadable(quality.NO_SHEET)
    if isinstance(scanned, Unreadable) and quality.is_soft(picture):
        return Unreadable(quality.BLURRED)
    return scanned


def _read_sheet(page: PagePicture, template: Template, stamp: Stamp | None) -> Scanned:
    code = stamp.code if stamp else None
    template = template.of_edition(page.landmarks.paper.edition)
    lifted = lift_ink(page, template, stamp)
    if isinstance(lifted, str):
        return Unreadable(lifted, code)
    found, seen, pale, looks = read_layers(lifted.ink, template)
    if lifted.mended:
        found = {place: perhaps_faint(candidates) for place, candidates in found.items()}
    faint = lifted.faint or pale
    inked = bool(template.fields) or _any_ink(lifted.ink.within(template.drawing.bounds))
    return Reading(
        found,
        code,
        lifted.shown,
        faint,
        lifted.beside,
        lifted.advice,
        seen,
        inked=inked,
        looks=looks,
    )


def _any_ink(ink: Ink) -> bool:
    """Nothing fixes a lone rule along its length, so its ends may leave specks."""
    inked = (blur(without_patches(ink.marks), 1.2) > ink.faintest).astype(np.uint8)
    _, labels, blots, _ = cv2.connectedComponentsWithStats(inked)
    touching = np.unique(labels[(inked > 0) & (cv2.dilate(ink.printed, square(7)) > 0.3)])
    ends = [it for it in touching if blots[it, 2:4].max() <= _END]
    return int(inked.sum() - blots[ends[:2], 4].sum()) > _SPECKS
