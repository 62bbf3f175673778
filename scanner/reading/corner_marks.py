"""Finds the pages in a picture, by their corner marks and codes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations

import cv2
import numpy as np
import zxingcpp

from judge.puzzles.boards.drawing import Box
from scanner.pictures import Picture
from scanner.reading.canvas import Floats, corners_of, project
from scanner.reading.streaks import find_dust, find_streaks, without
from scanner.sheets.code import Stamp, parse_stamp
from scanner.sheets.layout import ANY_SIZE, LAYOUTS, MARK_DICTIONARY, Paper

MOST_PAGES = 8
"""In one picture."""
_QUICK_SIDE = 1000
_SURE_SIDE = 18  # Pixels to a mark.
_PAPER_OF = {n: paper for paper in (*LAYOUTS, *ANY_SIZE.values()) for n in paper.marks}
_NUMBERS = sorted(_PAPER_OF)
_OUT_OF_PLACE = 0.025  # Of the picture's longer side: more than curl can explain.
_ASTRAY = 25.0  # Millimetres.
_WORST_PAIR = 0.3  # Of the distance between two marks: more than perspective can explain.
_FLAT_PAIR = 0.1
_CORNER = 0.2  # Of the picture's longer side. A scan has its marks there.
_DARKEST_SHOW_THROUGH = 0.45

_Code = tuple[Stamp, Floats]
_Mark = tuple[int, Floats]


@dataclass(frozen=True)
class Landmarks:
    """Squares whose place is known both on the page and in the picture."""

    paper: Paper
    on_page: Floats
    """Squares by four corners by x and y, in millimetres."""
    in_picture: Floats
    stamps: tuple[Stamp, ...]

    @property
    def spoilt_codes(self) -> int:
        """How many of the page's codes were not read, as far as the others tell."""
        slot = self.stamps[0].slot if self.stamps else None
        return (slot.of if slot else 1) - len(self.stamps)

    @property
    def corner_marks(self) -> int:
        sides = np.ptp(self.on_page[..., 0], axis=1)
        return int((np.abs(sides - self.paper.mark_side) < 1).sum())

    def homography(self) -> Floats | None:
        """From millimetres to pixels. It turns a mirrored picture the right way round."""
        return _fit(self.on_page, self.in_picture)

    @property
    def may_be_a_scan(self) -> bool:
        """Whether the page is seen with no perspective, as far as the marks tell."""
        if len(self.on_page) < 4 or (view := self.homography()) is None:
            return True
        a, b, c, d = project(corners_of(self.paper.marked_area), view)
        return bool(np.linalg.norm(a - b + c - d) < 0.015 * np.linalg.norm(c - a))

    def rivals(self, count: int) -> Iterator[Floats]:
        """Other views that the marks allow, when they are few or the paper is bent."""
        rng = np.random.default_rng(0)
        for _ in range(count):
            corners = rng.normal(0, rng.uniform(0.03, 0.25), self.on_page.shape)
            squares = rng.normal(0, 3.0, (len(self.on_page), 1, 2)) * (len(self.on_page) > 3)
            if (view := _fit(self.on_page + corners + squares, self.in_picture)) is not None:
                yield view


def find_pages(picture: Picture) -> tuple[Landmarks, ...]:
    """Each page in the picture, from the top left. A sheet that lies under another is left out."""
    pages = _find_pages(picture)
    if not any(page.spoilt_codes for page in pages):
        return pages
    streaks = [*find_streaks(picture), *find_dust(picture)]  # One may run through a code.
    again = _find_pages(without(picture, streaks)) if streaks else ()
    return max(pages, again, key=lambda found: sum(len(page.stamps) for page in found))


def _find_pages(picture: Picture) -> tuple[Landmarks, ...]:
    marks = _find_marks(picture)
    if not marks:
        return _by_codes_alone(_find_codes(picture))
    found = [(len(group), _page_of(picture, group)) for group in _by_page(marks)[:MOST_PAGES]]
    pages = [(count, page) for count, page in found if page]
    # The edge of another sheet on the desk is no page.
    pages = [(count, page) for count, page in pages if count > 2 or page.stamps] or pages[:1]
    on_top = [
        page
        for count, page in pages
        if not any(it is not page and more >= count and _overlap(it, page) for more, it in pages)
    ]
    return tuple(sorted(on_top, key=lambda page: float(page.in_picture.mean())))


def _page_of(picture: Picture, marks: list[_Mark]) -> Landmarks | None:
    paper = _PAPER_OF[marks[0][0]]
    if paper in ANY_SIZE.values():
        paper = _sized(picture, marks)
    marks = _of_one_sheet(marks, paper, max(picture.shape))
    on_page = [corners_of(paper.marks[number]) for number, _ in marks]
    in_picture = [corners for _, corners in marks]
    view = _fit(np.array(on_page), np.array(in_picture))
    if view is None:
        return None
    codes = codes_at(picture, view, paper)
    on_page += [corners_of(_box_of(stamp, paper)) for stamp, _ in codes]
    in_picture += [corners for _, corners in codes]
    if not codes:  # The marks may be too few to say just where the code is.
        codes = [it for it in _find_codes(picture) if _on_the_page(it, paper, view, len(marks))]
    return Landmarks(paper, np.array(on_page), np.array(in_picture), _in_order(codes))


def _by_page(marks: list[_Mark]) -> list[list[_Mark]]:
    """Join the pairs that agree best, never two marks of one number. The fullest page is first."""
    groups = [[n] for n in range(len(marks))]
    pairs = [(_discord(marks[a], marks[b]), a, b) for a, b in combinations(range(len(marks)), 2)]
    for discord, a, b in sorted(pairs):
        first, second = (next(group for group in groups if n in group) for n in (a, b))
        numbers = [marks[n][0] for n in first + second]
        if discord < _WORST_PAIR and len(set(numbers)) == len(numbers):
            groups.remove(second)
            first += second
    return [[marks[n] for n in group] for group in sorted(groups, key=len, reverse=True)]


def _discord(first: _Mark, second: _Mark) -> float:
    """How far two marks are from where each expects the other, as a share of their distance."""
    (a, one), (b, other) = first, second
    paper = _PAPER_OF[a]
    if a == b or _PAPER_OF[b] is not paper or _is_mirrored(one) != _is_mirrored(other):
        return np.inf
    both = one + other
    axes = np.array([both[1] + both[2] - both[0] - both[3], both[2] + both[3] - both[0] - both[1]])
    apart = (other - one).mean(axis=0) @ np.linalg.pinv(axes / 4 / paper.mark_side)
    expected = np.subtract(paper.marks[b].centre, paper.marks[a].centre)
    length = float(np.linalg.norm(apart))
    if paper in ANY_SIZE.values():  # Only the direction is known, so the nearest comes first.
        expected = np.sign(expected) * np.abs(apart)
        return float(np.linalg.norm(apart - expected)) / (length + 1) + length / 5000
    return float(np.linalg.norm(apart - expected) / np.linalg.norm(expected))


def _is_mirrored(corners: Floats) -> bool:
    return cv2.contourArea(corners.astype(np.float32), oriented=True) < 0


def _overlap(first: Landmarks, second: Landmarks) -> bool:
    """Whether the middle of the second page lies on the first."""
    view, other = first.homography(), second.homography()
    if view is None or other is None:
        return False
    middle = np.array([second.paper.width, second.paper.height]) / 2
    x, y = project(middle, np.linalg.pinv(view) @ other)
    return bool(0 < x < first.paper.width and 0 < y < first.paper.height)


def _by_codes_alone(codes: list[_Code]) -> tuple[Landmarks, ...]:
    pages = [codes] if _in_order(codes) else [[code] for code in codes[:MOST_PAGES]]
    return tuple(
        Landmarks(
            paper,
            np.array([corners_of(_box_of(stamp, paper)) for stamp, _ in page]),
            np.array([corners for _, corners in page]),
            _in_order(page),
        )
        for page in pages
        if (paper := page[0][0].paper)
    )


def _as_printed(picture: Picture, stamp: Stamp, corners: Floats) -> Floats:
    """A mirrored code decodes too, and zxing does not say so."""
    dark = np.array(stamp.modules(), np.float32)
    view = _fit(corners_of(Box(0, 0, len(dark), len(dark))) - 0.5, corners)
    if view is None:
        return corners
    seen = cv2.warpPerspective(picture, view, dark.shape, flags=cv2.WARP_INVERSE_MAP)
    return corners[[0, 3, 2, 1]] if (seen * dark.T).sum() < (seen * dark).sum() else corners


def _shows_through(picture: Picture, corners: Floats) -> bool:
    """The back of the page is mirrored and pale. What a webcam mirrors is black."""
    return _is_mirrored(corners) and _is_pale(picture, corners)


def _is_pale(picture: Picture, corners: Floats) -> bool:
    x, y, width, height = cv2.boundingRect(corners.clip(0).astype(np.float32))
    around = picture[y : y + height, x : x + width]
    dark, light = np.quantile(around, (0.15, 0.95)) if around.size else (1, 0)
    return bool(dark > (1 - _DARKEST_SHOW_THROUGH) * light)


def _box_of(stamp: Stamp, paper: Paper) -> Box:
    return paper.code_box(*stamp.slot[:2]) if stamp.slot else paper.code_area


def _on_the_page(code: _Code, paper: Paper, view: Floats, marks: int) -> bool:
    """A code that peeps out from another sheet must not name this one."""
    stamp, corners = code
    centre = project(corners, np.linalg.pinv(view)).mean(axis=0)
    astray = float(np.linalg.norm(centre - _box_of(stamp, paper).centre))
    return stamp.paper == paper and astray < (_ASTRAY if marks > 2 else 4 * _ASTRAY)


def _in_order(codes: list[_Code]) -> tuple[Stamp, ...]:
    """Codes that cannot all be of one page name nobody."""
    stamps = {stamp for stamp, _ in codes}
    slots = {stamp.slot and stamp.slot.number for stamp in stamps}
    pages = {(it.code.event, it.code.competitor, it.slot and it.slot.of) for it in stamps}
    if len(slots) < len(stamps) or len(pages) > 1:
        return ()
    return tuple(sorted(stamps, key=lambda stamp: stamp.slot or ()))


def _sized(picture: Picture, marks: list[_Mark]) -> Paper:
    """A frame of another size: its codes tell it, and its marks tell roughly where they are."""
    rough, seen = _PAPER_OF[marks[0][0]], dict(marks)
    if len(seen) == 4:
        squares = np.array([seen[number] for number in rough.marks])
        unit = _fit(squares.mean(axis=1), corners_of(Box(0, 0, 1, 1)))
        if unit is not None:
            sides = np.ptp(project(squares, unit), axis=1).mean(axis=0)
            margins = 2 * rough.margin, rough.head + rough.foot
            width, height = rough.mark_side / sides.clip(0.01) + margins + rough.mark_side
            rough = replace(rough, width=float(width), height=float(height))
    codes = _find_codes(picture)
    if not codes and len(seen) == 4:
        view = _fit(np.array([corners_of(box) for box in rough.marks.values()]), squares)
        codes = [] if view is None else _codes_within(picture, view, rough.code_area)
    frames = (stamp.paper for stamp, _ in codes)
    return next((it for it in frames if it and it.first_mark == rough.first_mark), rough)


def _fit(on_page: Floats, in_picture: Floats) -> Floats | None:
    view: Floats | None = cv2.findHomography(on_page.reshape(-1, 2), in_picture.reshape(-1, 2))[0]
    return view


def _of_one_sheet(marks: list[_Mark], paper: Paper, side: int) -> list[_Mark]:
    """Drop a mark that peeps out from another sheet on the desk."""

    def misfit(chosen: list[_Mark]) -> float:
        on_page = np.array([corners_of(paper.marks[number]) for number, _ in chosen])
        seen = np.array([corners for _, corners in chosen])
        view = _fit(on_page, seen)
        return np.inf if view is None else float(np.abs(project(on_page, view) - seen).max())

    while len(marks) > 2 and misfit(marks) > _OUT_OF_PLACE * side:
        marks = min((marks[:i] + marks[i + 1 :] for i in range(len(marks))), key=misfit)
    return marks


@cache
def _detector() -> cv2.aruco.ArucoDetector:
    """It knows our marks and, numbered on from there, their mirror images."""
    usual = cv2.aruco.getPredefinedDictionary(MARK_DICTIONARY)
    ours = usual.bytesList[_NUMBERS]
    bits = (usual.getBitsFromByteList(it[None], usual.markerSize) for it in ours)
    mirrored = [usual.getByteListFromBits(np.ascontiguousarray(it[:, ::-1])) for it in bits]
    both = np.concatenate([ours, *mirrored])
    settings = cv2.aruco.DetectorParameters()
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    settings.adaptiveThreshWinSizeMin = 13
    settings.adaptiveThreshWinSizeMax = 33
    settings.adaptiveThreshWinSizeStep = 20
    dictionary = cv2.aruco.Dictionary(both, usual.markerSize, usual.maxCorrectionBits)
    return cv2.aruco.ArucoDetector(dictionary, settings)


def _find_marks(picture: Picture) -> list[_Mark]:
    """Look at a small copy first, and at its corners first, which is nearly always enough."""
    best: list[_Mark] = []
    most = max(1, round(max(picture.shape) / _QUICK_SIDE))
    for shrink in sorted({most, (most + 1) // 2, 1}, reverse=True):
        if min(picture.shape) < 32 * shrink:
            continue
        small = cv2.resize(
            picture, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA
        )
        if not best and _is_one_page(found := _marks_in(picture, small, shrink, _CORNER)):
            return found
        found = _marks_in(picture, small, shrink)
        best = max(found, best, key=len)
        # Where marks are small, as on an open booklet, some of either page's may have been missed.
        large = all(cv2.contourArea(it.astype("f")) > (_SURE_SIDE * shrink) ** 2 for _, it in best)
        if len(best) >= 4 and len(best) % 4 < 2 and large:
            break
    return best[: 8 * MOST_PAGES]


def _marks_in(picture: Picture, small: Floats, shrink: int, corner: float = 1) -> list[_Mark]:
    """Only in the four corners, whose sides are that share of the picture's longer one."""
    side = round(corner * max(small.shape))
    gaps = np.maximum(np.array(small.shape[::-1]) - 2 * side, 0)
    for axis, gap in zip((1, 0), gaps, strict=True):
        small = np.delete(small, slice(side, side + gap), axis)
    squares, numbers, _ = _detector().detectMarkers(small)
    found = []
    for square, index in zip(squares, np.ravel(numbers) if squares else (), strict=True):
        mirrored, place = divmod(int(index), len(_NUMBERS))
        corners = square.reshape(4, 2)
        corners = (corners + (gaps * (corners >= side)).astype(np.float32) + 0.5) * shrink - 0.5
        found.append((_NUMBERS[place], corners[[1, 0, 3, 2]] if mirrored else corners))
    return [mark for mark in found if not _shows_through(picture, mark[1])]


def _is_one_page(marks: list[_Mark]) -> bool:
    """Whether they are the four of one page, and not the outer ones of two side by side."""
    if len(marks) != 4 or _PAPER_OF[marks[0][0]] in ANY_SIZE.values():
        return False
    return all(_discord(*pair) < _FLAT_PAIR for pair in combinations(marks, 2))


def codes_at(picture: Picture, view: Floats, paper: Paper) -> list[_Code]:
    """Any one code tells how many there are, so that the others can be looked for one by one."""
    found = dict(_codes_within(picture, view, paper.code_area))
    if slot := next((stamp.slot for stamp in found), None):
        for number in set(range(slot.of)) - {it.slot.number for it in found if it.slot}:
            found |= _codes_within(picture, view, paper.code_box(number, slot.of))
    return [(stamp, corners) for stamp, corners in found.items() if stamp.paper == paper]


def _codes_within(picture: Picture, view: Floats, area: Box) -> list[_Code]:
    """Straightened, enlarged and sharpened, a code reads when it is small, soft or faint."""
    box, scale = area.grown(9), 8
    to_picture = view @ np.array([[1 / scale, 0, box.left], [0, 1 / scale, box.top], [0, 0, 1]])
    size = round(box.width * scale), round(box.height * scale)
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    crop = cv2.warpPerspective(
        picture, to_picture, size, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    crop = cv2.normalize(crop, crop, 0, 255, cv2.NORM_MINMAX)
    for boost in (0, 1, 3):
        soft = cv2.GaussianBlur(crop, (0, 0), 4) if boost else crop
        sharp = cv2.addWeighted(crop, 1 + boost, soft, -boost, 0)
        codes = [
            (stamp, project(corners, to_picture))
            for stamp, corners in _decoded(np.asarray(sharp, np.uint8))
            # Telling a code from its mirror image is slow, and only a pale one can be the back's.
            if not _is_pale(picture, project(corners, to_picture))
            or not _is_mirrored(_as_printed(np.asarray(sharp, np.uint8), stamp, corners))
        ]
        if codes:
            return codes
    return []


def _find_codes(picture: Picture) -> list[_Code]:
    found = [(stamp, _as_printed(picture, stamp, corners)) for stamp, corners in _decoded(picture)]
    return [code for code in found if not _shows_through(picture, code[1])]


def _decoded(picture: Picture) -> list[_Code]:
    found = []
    for code in zxingcpp.read_barcodes(picture, formats=zxingcpp.BarcodeFormat.QRCode):
        if stamp := parse_stamp(code.text):
            at = code.position
            corners = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
            found.append((stamp, np.array([(p.x, p.y) for p in corners], np.float32) - 0.5))
    return found
