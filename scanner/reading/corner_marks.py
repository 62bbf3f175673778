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
from scanner.sheets.layout import MARK_DICTIONARY, PAPERS, Paper

_QUICK_SIDE = 1000
_PAPER_OF = {number: paper for paper in PAPERS.values() for number in paper.marks}
_OUT_OF_PLACE = 0.025  # Of the picture's longer side: more than curl can explain.


@dataclass(frozen=True)
class Landmarks:
    """Squares whose place is known both on the page and in the picture."""

    paper: Paper
    on_page: Floats
    """Squares by four corners by x and y, in millimetres."""
    in_picture: Floats
    stamps: tuple[Stamp, ...]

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
        codes = _find_codes(picture)
        for stamp, corners in codes[:1]:
            for paper in PAPERS.values():
                if (paper.width, paper.height) == stamp.placement.page:
                    return Landmarks(
                        paper, corners_of(paper.code_area)[None], corners[None], (stamp,)
                    )
        return None
    papers = [_PAPER_OF[number] for number, _ in marks]
    paper = max(papers, key=papers.count)
    marks = [mark for mark in marks if mark[0] in paper.marks]
    if len(marks) > len(dict(marks)) + 1:
        raise SeveralSheets
    marks = _of_one_sheet(marks, paper, max(picture.shape))
    on_page = [corners_of(paper.marks[number]) for number, _ in marks]
    in_picture = [corners for _, corners in marks]
    view = _fit(np.array(on_page), np.array(in_picture))
    if view is None:
        return None
    codes = _codes_at(picture, view, paper.code_area)
    if codes:
        on_page.append(corners_of(paper.code_area))
        in_picture.append(codes[0][1])
    stamps = tuple(stamp for stamp, _ in codes or _find_codes(picture))
    return Landmarks(paper, np.array(on_page), np.array(in_picture), stamps)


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


def _codes_at(picture: Picture, view: Floats, area: Box) -> list[tuple[Stamp, Floats]]:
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


def _find_codes(picture: Picture) -> list[tuple[Stamp, Floats]]:
    found = []
    for code in zxingcpp.read_barcodes(picture, formats=zxingcpp.BarcodeFormat.QRCode):
        if stamp := parse_stamp(code.text):
            at = code.position
            corners = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
            found.append((stamp, np.array([(p.x, p.y) for p in corners], np.float32) - 0.5))
    return found
