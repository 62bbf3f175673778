"""Finds a sheet's corner marks and codes in a picture."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
import zxingcpp

from judge.boards.drawing import Box
from scanner.pictures import Picture
from scanner.reading.canvas import Floats, corners_of, project
from scanner.sheets.code import Stamp, parse_stamp
from scanner.sheets.layout import ANY_SIZE, FRAMES, MARK_DICTIONARY, PAPERS, Frame, Paper, frame_for

_QUICK_SIDE = 1000
_UNSIZED = Frame("of unknown size", 200, 200, ANY_SIZE)
_PAPER_OF = {n: paper for paper in (*PAPERS.values(), *FRAMES, _UNSIZED) for n in paper.marks}
_OUT_OF_PLACE = 0.025  # Of the picture's longer side: more than curl can explain.
_ASTRAY = 25.0  # Millimetres.

_Code = tuple[Stamp, Floats]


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

    def homography(self) -> Floats | None:
        """From millimetres to pixels."""
        return _fit(self.on_page, self.in_picture)

    def rivals(self, count: int) -> Iterator[Floats]:
        """Other views that the marks allow, when they are few or the paper is bent."""
        rng = np.random.default_rng(0)
        for _ in range(count):
            corners = rng.normal(0, rng.uniform(0.03, 0.25), self.on_page.shape)
            squares = rng.normal(0, 3.0, (len(self.on_page), 1, 2)) * (len(self.on_page) > 3)
            if (view := _fit(self.on_page + corners + squares, self.in_picture)) is not None:
                yield view


class SeveralSheets(Exception):
    """Marks of more than one sheet are in view."""


def find_landmarks(picture: Picture) -> Landmarks | None:
    marks = _find_marks(picture)
    if not marks:
        return _by_codes_alone([it for it in _find_codes(picture) if not _mirrored(picture, it)])
    papers = [_PAPER_OF[number] for number, _ in marks]
    paper = max(papers, key=papers.count)
    marks = [mark for mark in marks if mark[0] in paper.marks]
    if len(marks) > len(dict(marks)) + 1:
        raise SeveralSheets
    if paper is _UNSIZED:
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


def _by_codes_alone(codes: list[_Code]) -> Landmarks | None:
    if not codes or not (paper := codes[0][0].paper):
        return None
    stamps = _in_order(codes)
    on_page = [corners_of(_box_of(stamp, paper)) for stamp, _ in codes]
    return Landmarks(paper, np.array(on_page), np.array([at for _, at in codes]), stamps)


def _mirrored(picture: Picture, code: _Code) -> bool:
    """A code that shows through from the back of the page decodes too, and zxing does not say."""
    stamp, corners = code
    dark = np.array(stamp.modules(), np.float32)
    view = _fit(corners_of(Box(0, 0, len(dark), len(dark))) - 0.5, corners)
    if view is None:
        return False
    seen = cv2.warpPerspective(picture, view, dark.shape, flags=cv2.WARP_INVERSE_MAP)
    return bool((seen * dark.T).sum() < (seen * dark).sum())


def _box_of(stamp: Stamp, paper: Paper) -> Box:
    return paper.code_box(*stamp.slot[:2]) if stamp.slot else paper.code_area


def _on_the_page(code: _Code, paper: Paper, view: Floats, marks: int) -> bool:
    """A code that peeps out from another sheet must not name this one."""
    stamp, corners = code
    centre = project(corners, np.linalg.pinv(view)).mean(axis=0)
    astray = float(np.linalg.norm(centre - _box_of(stamp, paper).centre))
    return stamp.paper == paper and astray < (_ASTRAY if marks > 2 else 4 * _ASTRAY)


def _in_order(codes: list[_Code]) -> tuple[Stamp, ...]:
    stamps = {stamp for stamp, _ in codes}
    slots = {stamp.slot and stamp.slot.number for stamp in stamps}
    pages = {(it.code.event, it.code.competitor, it.slot and it.slot.of) for it in stamps}
    if len(slots) < len(stamps) or len(pages) > 1:
        raise SeveralSheets
    return tuple(sorted(stamps, key=lambda stamp: stamp.slot or ()))


def _sized(picture: Picture, marks: list[tuple[int, Floats]]) -> Paper:
    """A frame of another size: its codes tell it, and its marks tell roughly where they are."""
    rough, seen = _UNSIZED, dict(marks)
    if len(seen) == 4:
        squares = np.array([seen[number] for number in rough.marks])
        unit = _fit(squares.mean(axis=1), corners_of(Box(0, 0, 1, 1)))
        if unit is not None:
            sides = np.ptp(project(squares, unit), axis=1).mean(axis=0)
            size = rough.mark_side / sides.clip(0.01) + 2 * rough.margin + rough.mark_side
            rough = Frame(rough.name, float(size[0]), float(size[1]), ANY_SIZE)
    codes = _find_codes(picture)
    if not codes and len(seen) == 4:
        view = _fit(np.array([corners_of(box) for box in rough.marks.values()]), squares)
        codes = [] if view is None else _codes_within(picture, view, rough.code_area)
    frames = (frame_for(*stamp.placement.page) for stamp, _ in codes if stamp.slot)
    return next((frame for frame in frames if frame.first_mark == ANY_SIZE), rough)


def _fit(on_page: Floats, in_picture: Floats) -> Floats | None:
    view: Floats | None = cv2.findHomography(on_page.reshape(-1, 2), in_picture.reshape(-1, 2))[0]
    return view


def _of_one_sheet(
    marks: list[tuple[int, Floats]], paper: Paper, side: int
) -> list[tuple[int, Floats]]:
    """Drop a mark that peeps out from another sheet on the desk."""

    def misfit(chosen: list[tuple[int, Floats]]) -> float:
        on_page = np.array([corners_of(paper.marks[number]) for number, _ in chosen])
        seen = np.array([corners for _, corners in chosen])
        view = _fit(on_page, seen)
        return np.inf if view is None else float(np.abs(project(on_page, view) - seen).max())

    while len(marks) > 2 and (
        len(marks) > len(dict(marks)) or misfit(marks) > _OUT_OF_PLACE * side
    ):
        marks = min((marks[:i] + marks[i + 1 :] for i in range(len(marks))), key=misfit)
    return marks


def _find_marks(picture: Picture) -> list[tuple[int, Floats]]:
    """Look at a small copy first, which is quicker and nearly always enough."""
    settings = cv2.aruco.DetectorParameters()
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    settings.adaptiveThreshWinSizeMin = 13
    settings.adaptiveThreshWinSizeMax = 33
    settings.adaptiveThreshWinSizeStep = 20
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(MARK_DICTIONARY), settings)
    best: list[tuple[int, Floats]] = []
    for shrink in sorted({max(1, round(max(picture.shape) / _QUICK_SIDE)), 1}, reverse=True):
        if min(picture.shape) < 32 * shrink:
            continue
        small = cv2.resize(
            picture, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA
        )
        squares, numbers, _ = detector.detectMarkers(small)
        found = [
            (int(number), (square.reshape(4, 2) + 0.5) * shrink - 0.5)
            for square, number in zip(squares, np.ravel(numbers) if squares else (), strict=True)
            if number in _PAPER_OF
        ]
        best = max(found, best, key=len)
        if len(best) >= 4:
            break
    return best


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
        sharp = cv2.addWeighted(crop, 1 + boost, cv2.GaussianBlur(crop, (0, 0), 4), -boost, 0)
        if codes := _find_codes(np.asarray(sharp, np.uint8)):
            return [(stamp, project(corners, to_picture)) for stamp, corners in codes]
    return []


def _find_codes(picture: Picture) -> list[_Code]:
    found = []
    for code in zxingcpp.read_barcodes(picture, formats=zxingcpp.BarcodeFormat.QRCode):
        if stamp := parse_stamp(code.text):
            at = code.position
            corners = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
            found.append((stamp, np.array([(p.x, p.y) for p in corners], np.float32) - 0.5))
    return found
