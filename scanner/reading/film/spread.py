"""Looks over a picture of an open booklet: for hands, and for a back that has ink on it.

A hand is what is wide, has not the colour of paper, and comes in from the edge of a page.
"""

from collections.abc import Mapping

import cv2
import numpy as np

from judge.puzzles.boards.drawing import Box
from judge.puzzles.reading import Template
from judge.verdicts.filming import Spread
from scanner.pictures import Picture, in_grey
from scanner.reading import quality
from scanner.reading.backs import is_bare
from scanner.reading.canvas import Floats, corners_of, project, square
from scanner.reading.corner_marks import Landmarks, find_pages
from scanner.reading.film.following import in_plain_sight
from scanner.reading.page_view import patch
from scanner.sheets.code import NO_PUZZLE

HAND = "a hand is over the page; hold it by its very edge"
BACK_HIDDEN = "part of the back of a page is hidden; lay it flat, and hold it by its very edge"
NO_CODE = "a page's code cannot be read; uncover it, flatten the page, or move the camera closer"

_SIDE = 640
_PAGE_MM = 297
_EDGE_MM = 4  # Of a page, where the desk or the fold may show.
_FINGER_MM = 7
_THUMB_MM = 35  # How far in a page may be held.
_DARKEST_SHADOW, _DARKEST_BACK = 0.4, 0.55  # Of the paper's brightness.
_TINTS = 0.85, 1.35  # Blue over red, against the paper's. Any skin is under the first.
_DIMMEST_PAPER = 90
_KEPT_PIXELS = 2400


def look_over(picture: Picture, templates: Mapping[int, Template]) -> Spread:
    """`picture` is in colour. `templates` has those of the puzzles in it, by number."""
    grey = in_grey(picture)
    pages = find_pages(grey)
    scale = min(1, _SIDE / max(grey.shape))
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA).astype(
        np.uint8
    )
    shrink, covered = np.diag([scale, scale, 1]), set()
    for page in pages:
        if (view := page.homography()) is None or page.spoilt_codes:
            return Spread(NO_CODE)
        known = ((it, templates.get(it.code.puzzle)) for it in page.stamps)
        ours = [(stamp, it) for stamp, it in known if it and it.fingerprint == stamp.fingerprint]
        grids = [stamp.placement.box(template.drawing.bounds) for stamp, template in ours]
        written_on = any(it.fingerprint != NO_PUZZLE for it in page.stamps)
        if written_on and _is_held_over(small, page, shrink @ view, grids):
            return Spread(HAND)
        covered |= {
            stamp.code.puzzle
            for stamp, template in ours
            if not in_plain_sight(picture, grey, template, page, stamp)
        }
    if len(pages) > 1 or (pages and not any(it.code.puzzle for it in pages[0].stamps)):
        return Spread(covered=frozenset(covered))
    if not pages and quality.is_soft(grey):
        return Spread(quality.BLURRED)
    back = _back(picture, small, shrink, pages[0] if pages else None)
    return back._replace(covered=frozenset(covered))


def _is_held_over(small: Picture, page: Landmarks, view: Floats, grids: list[Box]) -> bool:
    """A hand beside a grid counts too, since the answer may be drawn again there."""
    inner = Box(0, 0, page.paper.width, page.paper.height).grown(-_EDGE_MM)
    flat = _without_strokes(patch(small, view, inner, 1))
    other = ~_is_paper(flat, _paper_colour(flat.reshape(-1, 3)), _DARKEST_SHADOW)
    wide = cv2.morphologyEx(
        np.pad(other, 1).astype(np.uint8), cv2.MORPH_OPEN, square(_FINGER_MM), borderValue=0
    )[1:-1, 1:-1]
    parts = cv2.connectedComponents(np.pad(wide, 1, constant_values=1))[1]
    hands = (parts == parts[0, 0])[1:-1, 1:-1]
    for box in (*grids, inner.grown(_EDGE_MM - _THUMB_MM)):
        left, top, right, bottom = (max(0, round(mm - _EDGE_MM)) for mm in box)
        if hands[top:bottom, left:right].any():
            return True
    return False


def _without_strokes(picture: Picture) -> Picture:
    return np.asarray(cv2.morphologyEx(picture, cv2.MORPH_CLOSE, square(3)), np.uint8)


def _paper_colour(pixels: Picture) -> Floats:
    level = pixels.min(axis=1)
    return np.asarray(pixels[level >= np.quantile(level, 0.9)].mean(axis=0))


def _is_paper(picture: Picture, paper: Floats, darkest: float) -> Floats:
    blue, _, red = np.moveaxis((picture + np.float32(4)) / (paper + 4), 2, 0)
    tinted = (blue < _TINTS[0] * red) | (blue > _TINTS[1] * red)
    return np.asarray((np.minimum(blue, red) > darkest) & ~tinted)


def _back(picture: Picture, small: Picture, shrink: Floats, page: Landmarks | None) -> Spread:
    """A back has no marks to find it by, and a booklet may be stapled at its side or its corner."""
    outline, size = _outline_of_back(_without_strokes(small), shrink, page)
    if outline is None:
        return Spread()
    x, y, width, height = cv2.boundingRect(outline)
    whole = min(x, y) > 0 and x + width < small.shape[1] and y + height < small.shape[0]
    short, long = sorted(cv2.minAreaRect(outline)[1])
    inside = cv2.fillPoly(np.zeros(small.shape[:2], np.uint8), [outline], 1)
    hull = cv2.fillPoly(np.zeros_like(inside), [cv2.convexHull(outline)], 1)
    depth = cv2.distanceTransform(np.pad(hull, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
    cut_across = whole and (size < 0.65 or not 1.1 < long / short < 1.9)
    if cut_across or depth[inside == 0].max(initial=0) > _THUMB_MM * long / _PAGE_MM:
        return Spread(BACK_HIDDEN)

    back = Spread(back_seen=whole or size > 0.85, back_share=float(inside.mean()))
    inside = cv2.erode(inside, square(round(2 * _EDGE_MM * long / _PAGE_MM) | 1))
    corners = cv2.boxPoints(cv2.minAreaRect(outline))
    sides = np.linalg.norm(corners[1:3] - corners[:2], axis=1)
    across, down = (sides * min(1 / shrink[0, 0], _KEPT_PIXELS / long)).round().astype(int).tolist()
    view = cv2.getPerspectiveTransform(corners, corners_of(Box(0, 0, across, down)).astype("f"))
    cut = np.asarray(cv2.warpPerspective(picture, view @ shrink, (across, down)), np.uint8)
    grey = _paper_alone(in_grey(cut), cv2.warpPerspective(inside, view, (across, down)))
    if is_bare(grey):
        return back
    if find_pages(grey):
        return Spread(NO_CODE)
    if quality.is_soft(grey):
        return Spread(quality.BLURRED)
    kept = cv2.imencode(".jpg", cut, (cv2.IMWRITE_JPEG_QUALITY, 80))[1].tobytes()
    return back._replace(inked_back=kept)


def _paper_alone(grey: Picture, inside: Floats) -> Picture:
    """With the paper carried on over the desk and the thumbs, whose edges would look like ink."""
    small = cv2.dilate(grey, square(3))[::16, ::16].copy()
    around = cv2.inpaint(small, (inside[::16, ::16] == 0).astype(np.uint8), 2, cv2.INPAINT_NS)
    return np.asarray(np.where(inside > 0, grey, cv2.resize(around, grey.shape[::-1])), np.uint8)


def _outline_of_back(
    small: Picture, shrink: Floats, page: Landmarks | None
) -> tuple[Floats | None, float]:
    """The largest paper that is not the page, and its size against the page's."""
    if page is None or (view := page.homography()) is None:
        colour = _paper_colour(small.reshape(-1, 3))
        if colour.min() < max(_DIMMEST_PAPER, 0.75 * colour.max()):
            return None, 0
        outline, area = _largest(_is_paper(small, colour, _DARKEST_BACK))
        return (outline, 1) if 0.1 < area / small[..., 0].size < 0.9 else (None, 0)

    def area_of(box: Box) -> Floats:
        corners = project(corners_of(box), shrink @ view).round().astype(np.int32)
        return np.asarray(cv2.fillPoly(np.zeros(small.shape[:2], np.uint8), [corners], 1)) > 0

    sheet = Box(0, 0, page.paper.width, page.paper.height)
    front = area_of(sheet)
    paper = _is_paper(small, _paper_colour(small[front]), _DARKEST_BACK) & ~area_of(sheet.grown(2))
    outline, area = _largest(paper)
    if area > 1.4 * front.sum():  # The desk is as pale as paper, so look where a back should be.
        outline, area = _largest(paper & area_of(Box(-sheet.right, 0, 0, sheet.bottom).grown(-6)))
    size = area / front.sum()
    return (outline, size) if size > 0.25 else (None, 0)


def _largest(paper: Floats) -> tuple[Floats | None, float]:
    solid = cv2.morphologyEx(paper.astype(np.uint8), cv2.MORPH_OPEN, square(9))
    outlines = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    outline = max(outlines, key=cv2.contourArea, default=None)
    return outline, 0 if outline is None else cv2.contourArea(outline)
