"""From a page with corner marks to the solver's ink, without what the paper and scanner added."""

from dataclasses import dataclass, replace

import numpy as np

from judge.puzzles.boards.drawing import Box
from judge.puzzles.reading import Beside, Template
from scanner.pictures import Picture
from scanner.reading import colours, faintness, quality
from scanner.reading.alignment import Alignment, align
from scanner.reading.canvas import Floats, corners_of, for_the_judge, project, remap
from scanner.reading.creases import find_creases
from scanner.reading.ink import Ink, Printing, darkness, printing_for, separate
from scanner.reading.page_picture import PagePicture
from scanner.reading.page_view import PageView
from scanner.reading.slips import without_slip
from scanner.reading.streaks import Streak, hiding, lying, runs, without
from scanner.reading.surroundings import beside_ours, beside_theirs, own_part
from scanner.sheets.code import Stamp
from scanner.sheets.layout import place

_RIVAL_VIEWS = 40
_LEAST_MATCH = 0.15
_OVERSPILL = 0.3  # Cells.


@dataclass(frozen=True)
class Lifted:
    """The ink, and what a `Reading` says of the picture."""

    ink: Ink
    shown: bytes
    mended: bool
    """Whether the pencil was broken up or barely there, so that some of it may be gone."""
    faint: bool
    beside: Beside
    advice: str


@dataclass(frozen=True)
class _Sheet:
    template: Template
    page: PagePicture
    stamp: Stamp | None
    on_page: Floats
    """From the drawing to millimetres."""
    printing: Printing


def lift_ink(page: PagePicture, template: Template, stamp: Stamp | None) -> Lifted | str:
    """The solver's ink, or why the picture cannot be judged."""
    if colours.needs_colour(template) and colours.is_grey(page.picture):
        return quality.GREY
    landmarks = page.landmarks
    placement = stamp.placement if stamp else place(template.drawing, landmarks.paper)
    (x, y), cell = placement.origin, placement.cell
    original = template.original if stamp and stamp.theirs else None
    height = cell * original.aspect if original else cell
    on_page = np.array([[cell, 0, x], [0, height, y], [0, 0, 1]])
    printing = printing_for(template, original is not None)
    picture = page.picture if colours.needs_colour(template) else page.grey
    if (moved := without_slip(picture, landmarks, on_page, printing)) is not picture:
        page = PagePicture(moved, landmarks)
    sheet = _Sheet(template, page, stamp, on_page, printing)
    view = landmarks.homography()
    views = [] if view is None else [view]
    lifted = _attempt(sheet, views)
    if isinstance(lifted, str) and lifted not in (quality.SMALL, quality.BLURRED):
        return _attempt(sheet, [*views, *landmarks.rivals(_RIVAL_VIEWS)])
    return lifted


def _attempt(sheet: _Sheet, views: list[Floats]) -> Lifted | str:
    template, printing = sheet.template, sheet.printing
    grey, picture, landmarks = sheet.page.clean, sheet.page.picture, sheet.page.landmarks
    fit = align(grey, printing, [view @ sheet.on_page for view in views])
    if fit is None:
        return quality.NO_SHEET
    if reason := quality.badly_framed(grey, fit, template):
        return reason
    if fit.match < _LEAST_MATCH:
        return quality.BLURRED if quality.is_soft(grey) else quality.MISMATCH

    paper, view = landmarks.paper, fit.view @ np.linalg.inv(sheet.on_page)
    puzzle = _moved(template.drawing.bounds, sheet.on_page)
    page = sheet.page.flat(view)
    dust = [it for it in sheet.page.dust if _cuts_the_printing(it, grey, fit, printing)]
    if more := [*find_creases(grey, page, puzzle), *dust]:
        grey = without(grey, more)
        page = PageView.of(grey, view, page.box)
    streaks = [*sheet.page.streaks, *more]

    bilevel = quality.is_bilevel(grey)
    straight = fit.straighten(grey)
    bare = ink = separate(darkness(straight, printing.canvas), printing)
    if coloured := colours.needs_colour(template):
        ink = replace(ink, tinge=colours.tinge(fit.straighten(without(picture, streaks)), ink))
        bare = replace(ink, printed=ink.printed * ~colours.coverable(template, ink.canvas))
    if reason := quality.spoilt(straight, bare, printing, bilevel):
        return reason
    # A judge sees the streaks too, and so what they might hide.
    as_taken = picture if coloured else sheet.page.grey
    shown = fit.straighten(as_taken) if coloured or streaks else straight

    grid, stamp = template.drawing.grid, sheet.stamp
    if stamp and stamp.theirs:
        others = [it.placement for it in landmarks.stamps if it != stamp]
        back, beside = 0.0, beside_theirs(page, paper.puzzle_area, puzzle, grid, others)
        own = template.drawing.bounds.grown(_OVERSPILL)
        # Our codes may lie just under the puzzle, and are not in its picture.
        foot = _moved(paper.puzzle_area, np.linalg.inv(sheet.on_page)).bottom + _OVERSPILL / 3
        ink = ink.within(own._replace(bottom=foot) if grid.bottom < foot < own.bottom else own)
    else:
        back = faintness.show_through(grey, view, landmarks)
        part = own_part(page, paper, stamp.slot if stamp else None, puzzle, back)
        beside = beside_ours(page, part, puzzle, grid, back)
        ink = ink.within(_moved(part, np.linalg.inv(sheet.on_page)))
    whitened = bilevel and faintness.loses_grey(grey, view, landmarks)
    pale = faintness.is_washed_out(ink, printing.heavy) or faintness.is_black_and_white(grey)
    mended = confusable = False
    if not coloured:
        ink, confusable = faintness.without_show_through(ink, back, grey, fit)
        if bilevel:
            ink, mended = _mended(ink, template, back, whitened)
    if (hidden := hiding(streaks, grey, ink, fit.resolution)) is not None:
        ink = ink.blinded(remap(hidden, fit.places))
    return Lifted(
        ink,
        for_the_judge(shown, printing.canvas, template.drawing),
        mended,
        mended or whitened or pale or confusable,
        beside,
        advice(grey, streaks),
    )


def advice(grey: Picture, streaks: list[Streak]) -> str:
    if any(streak.on_glass for streak in streaks):
        return quality.CLEAN_THE_GLASS
    return quality.SCAN_IN_GREY if faintness.is_black_and_white(grey) else ""


def _moved(box: Box, matrix: Floats) -> Box:
    return Box(*project(corners_of(box), matrix)[::2].ravel().tolist())


def _mended(ink: Ink, template: Template, back: float, whitened: bool) -> tuple[Ink, bool]:
    """For a scan whose paper is pure white: the ink made whole, and whether it needed that."""
    if back >= faintness.NOTICEABLE:  # A scanner that keeps the back has kept the pencil.
        return ink, False
    pale = faintness.is_barely_there(ink, back, whitened)
    if pale and whitened:
        return faintness.strengthened(ink), True
    if ink.broken_up:
        drawn = not any(field.layer.kind.written for field in template.fields)
        return ink.mended() if drawn else ink, True
    return ink, pale


def _cuts_the_printing(dust: Streak, grey: Picture, fit: Alignment, printing: Printing) -> bool:
    """Whether it breaks what is printed across it, unlike a gap between printed things."""
    points = np.stack([dust.rows, dust.path][:: 1 if dust.sideways else -1], axis=1)
    printed = fit.canvas.sample(printing.ink, project(points, np.linalg.inv(fit.view))) > 0.3
    strip = lying(grey, dust.sideways)[dust.rows[:, None], dust.columns].astype(np.float32)
    gaps = strip.max(axis=1) - strip[:, [0, -1]].max(axis=1)
    broken = [gaps[max(0, start - 3) : end + 3].max() > 30 for start, end in runs(printed)]
    return len(broken) >= 2 and bool(np.mean(broken) > 0.7)
