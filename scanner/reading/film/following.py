"""From one frame and what was known of the last, to the sheet straightened."""

import io
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np
from PIL import Image

from judge.puzzles.reading import Template
from judge.refusal import Refusal
from judge.verdicts.filming import MOST_PIXELS, Sight, Still
from scanner.pictures import Picture, in_grey
from scanner.reading.alignment import align
from scanner.reading.canvas import Canvas, Floats, blur, corners_of, project
from scanner.reading.corner_marks import Landmarks, codes_at, find_pages
from scanner.reading.film.cover import CELL, Card, Cover, strokes
from scanner.reading.film.marks import follow_marks, moved_view
from scanner.reading.ink import printing_for
from scanner.sheets.code import Stamp
from scanner.sheets.layout import Paper

NO_SHEET = "No sheet is in view. Aim at the whole sheet, with its four corner marks."
NO_CODE = "The sheet's code cannot be read. Uncover it, or move the camera closer."
SEVERAL = "More than one sheet is in view."
OTHER_PUZZLE = "This is not the puzzle that the desk is on, so it is not shown."
CUT_OFF = "Part of the puzzle is outside the picture."
SMALL = "The puzzle is small in the picture. Move closer, or turn the camera along the sheet."
HIDDEN = "Glare or something pale hides part of the puzzle."
READY = "The sheet is in view. Nothing is shown until this desk is solving."

FEWEST_PIXELS = 20
"""To a cell, for a frame that may stand for a scan."""
_SHOWN_SIDE = 900
_STILL_MM = 0.15
_LEAST_MATCH = 0.3
_CHANGE = 0.035


@dataclass(frozen=True)
class Track:
    """All that one frame leaves for the next. It is small, so any worker can take the next."""

    paper: Paper
    stamp: Stamp
    shape: tuple[int, ...]
    anchor: Floats
    """From millimetres to pixels, when the sheet was found."""
    rests: dict[int, Floats]
    """Where the marks were then. Paper is never quite flat."""
    view: Floats
    fit: Floats
    """From the drawing to millimetres."""
    bend: bytes | None = None
    """How the printing lies, once it has been seen whole."""
    named: bool = True
    """False from a moment when the sheet might have been changed, until its code is read."""
    thumbnail: Floats | None = None


def follow(
    jpeg: bytes, template: Template | None, track: Track | None, search: bool, unbroken: bool
) -> tuple[Still, Track | None]:
    """`search` allows the slow steps. `unbroken` says that the last frame was a moment ago."""
    frame = _decoded(jpeg)
    grey = in_grey(frame)
    still = None
    if template and track and track.shape == grey.shape:
        still, track = _look(frame, template, _followed(grey, track, unbroken))
    if search and not (still and still.picture):
        found = _find(grey, template)
        if isinstance(found, Still):
            vague = found.advice in (NO_SHEET, NO_CODE)
            return (still or found, track) if vague else (found, None)
        assert template
        still, track = _look(frame, template, found)
    if not (still and template and track) or track.bend or still.sight is Sight.LOST:
        return still or Still(Sight.LOST), track
    # No frame is clear until the whole printing has been matched.
    if search and (aligned := _aligned(grey, template, track)):
        closer, aligned = _look(frame, template, aligned)
        if closer and closer.sight is Sight.CLEAR:
            return closer, aligned
    return Still(Sight.COVERED, still.advice, still.picture), track


def _decoded(jpeg: bytes) -> Picture:
    try:
        with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as header:
            width, height = header.size
    except Image.DecompressionBombError:
        width = height = MOST_PIXELS
    except Exception:  # Decoders raise nearly every built-in error on bad bytes.
        raise Refusal("a frame must be a JPEG picture") from None
    if width * height > MOST_PIXELS:
        raise Refusal(f"a frame may have {MOST_PIXELS // 10**6} megapixels at most")
    mode = cv2.IMREAD_REDUCED_COLOR_2 if min(width, height) > 1600 else cv2.IMREAD_COLOR
    whole = jpeg.rfind(b"\xff\xd9") > jpeg.rfind(b"\xff\xda")
    frame = cv2.imdecode(np.frombuffer(jpeg, np.uint8), mode) if whole else None
    if frame is None:
        raise Refusal("the frame is cut short or damaged")
    return np.asarray(frame, np.uint8)


def _followed(grey: Picture, track: Track, unbroken: bool) -> Track:
    shifts = follow_marks(grey, track.paper, track.anchor)
    if not shifts:
        return replace(track, named=False)
    moves = {number: shift - track.rests.get(number, 0) for number, shift in shifts.items()}
    known = {number: move for number, move in moves.items() if number in track.rests}
    usual = np.mean(list(known.values()), axis=0) if known else np.zeros(2)
    rests = {number: shift - usual for number, shift in shifts.items()} | track.rests
    view = moved_view(track.paper, track.anchor, known or {-1: usual})
    marks = np.array([box.centre for box in track.paper.marks.values()])
    if np.abs(project(marks, np.linalg.inv(track.view) @ view) - marks).max() < _STILL_MM:
        view = track.view  # Or the picture would tremble.
    named = (track.named and unbroken) or any(
        stamp == track.stamp for stamp, _ in codes_at(grey, view, track.paper)
    )
    return replace(track, view=view, rests=rests, named=named)


def _find(grey: Picture, template: Template | None) -> Track | Still:
    """Only its code tells a sheet from that of a later puzzle with the same grid."""
    pages = find_pages(grey)
    if len(pages) > 1:
        return Still(Sight.LOST, SEVERAL)
    landmarks = pages[0] if pages else None
    view = landmarks.homography() if landmarks else None
    if landmarks is None or view is None or len(landmarks.on_page) < 3:
        return Still(Sight.LOST, NO_SHEET)
    if not landmarks.stamps:
        return Still(Sight.LOST, NO_CODE)
    if template is None:
        return Still(Sight.CLEAR, READY)
    stamp = next((it for it in landmarks.stamps if it.fingerprint == template.fingerprint), None)
    if stamp is None or (stamp.theirs and not template.original):
        return Still(Sight.LOST, OTHER_PUZZLE)
    return _track(grey, template, landmarks.paper, view, stamp)


def in_plain_sight(
    frame: Picture, grey: Picture, template: Template, page: Landmarks, stamp: Stamp
) -> bool:
    """Whether nothing lies over a puzzle that has been found in one frame."""
    if (view := page.homography()) is None:
        return False
    track = _aligned(grey, template, _track(grey, template, page.paper, view, stamp))
    still = _look(frame, template, track)[0] if track else None
    return still is not None and still.sight is Sight.CLEAR


def _track(grey: Picture, template: Template, paper: Paper, view: Floats, stamp: Stamp) -> Track:
    (x, y), cell = stamp.placement.origin, stamp.placement.cell
    height = cell * template.original.aspect if stamp.theirs and template.original else cell
    fit = np.array([[cell, 0, x], [0, height, y], [0, 0, 1]])
    return Track(paper, stamp, grey.shape, view, follow_marks(grey, paper, view), view, fit)


def _aligned(grey: Picture, template: Template, track: Track) -> Track | None:
    printing = printing_for(template.of_edition(track.stamp.edition), track.stamp.theirs)
    fit = align(grey, printing, [track.view @ track.fit])
    if fit is None or fit.match < _LEAST_MATCH:
        return None
    bend = fit.bend.astype(np.float32).tobytes()
    return replace(track, fit=np.linalg.inv(track.view) @ fit.view, bend=bend)


def _look(frame: Picture, template: Template, track: Track) -> tuple[Still | None, Track]:
    if not track.named:
        return None, track
    template = template.of_edition(track.stamp.edition)
    bounds, view = template.drawing.bounds, track.view @ track.fit
    corners = project(corners_of(bounds), view)
    if (corners < 0).any() or (corners > frame.shape[1::-1]).any():
        return Still(Sight.LOST, CUT_OFF), track
    resolution = float(np.sqrt(cv2.contourArea(corners) / (bounds.width * bounds.height)))
    canvas, card = _card(_Same(template), track.stamp.theirs, track.bend)
    rows, columns = card.window
    corner = np.array([[1, 0, columns.start], [0, 1, rows.start], [0, 0, 1]])
    size = columns.stop - columns.start, rows.stop - rows.start
    straight = _warped(frame, view @ canvas.to_drawing(CELL) @ corner, size, resolution / CELL)
    grey = in_grey(straight)
    seen = strokes(grey)
    cover = card.cover(straight, seen)
    if cover is Cover.PAPER:
        return Still(Sight.COVERED, HIDDEN), track
    fine = resolution >= FEWEST_PIXELS
    advice = "" if fine else SMALL
    picture = _shown(frame, template, view, resolution, float(np.quantile(grey[::6, ::6], 0.9)))
    if cover is Cover.HAND:
        return Still(Sight.COVERED, advice, picture), track
    thumbnail = _thumbnail(grey)
    changed = track.thumbnail is None or np.abs(thumbnail - track.thumbnail).max() > _CHANGE
    still = Still(Sight.CLEAR, advice, picture, bool(changed), fine)
    return still, replace(track, thumbnail=thumbnail) if changed and track.bend else track


class _Same:
    """A template as a key. Hashing a drawing takes longer than a frame may."""

    def __init__(self, template: Template) -> None:
        self.template = template

    def __hash__(self) -> int:
        return id(self.template)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.template is self.template


@lru_cache(maxsize=64)
def _card(key: _Same, theirs: bool, bend: bytes | None) -> tuple[Canvas, Card]:
    printing = printing_for(key.template, theirs)
    canvas = printing.canvas
    tiles = np.frombuffer(bend, np.float32).reshape(canvas.rows, -1, 2) if bend else None
    return canvas, Card.of(printing, key.template.drawing.bounds, tiles)


def _warped(frame: Picture, view: Floats, size: tuple[int, int], shrink: float) -> Picture:
    """Sampled twice as finely where need be, so that thin lines do not fall between samples."""
    flags, edge = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
    if shrink < 1.3:
        return np.asarray(cv2.warpPerspective(frame, view, size, flags=flags, borderMode=edge))
    halved = np.array([[0.5, 0, -0.25], [0, 0.5, -0.25], [0, 0, 1]])
    double = size[0] * 2, size[1] * 2
    fine = cv2.warpPerspective(frame, view @ halved, double, flags=flags, borderMode=edge)
    return np.asarray(cv2.resize(fine, size, interpolation=cv2.INTER_AREA))


def _shown(
    frame: Picture, template: Template, view: Floats, resolution: float, paper: float
) -> bytes:
    """Exactly the drawing's bounds, no finer than the camera sees them, on white paper."""
    bounds = template.drawing.bounds
    cell = min(1.1 * resolution, _SHOWN_SIDE / max(bounds.width, bounds.height)) // 4 * 4 or 4
    size = round(bounds.width * cell), round(bounds.height * cell)
    x, y = bounds.width / size[0], bounds.height / size[1]
    to_drawing = np.array([[x, 0, bounds.left + x / 2], [0, y, bounds.top + y / 2], [0, 0, 1]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    shown = cv2.warpPerspective(frame, view @ to_drawing, size, flags=flags)
    bright = cv2.convertScaleAbs(shown, alpha=min(245 / max(paper, 1), 2.5))
    return cv2.imencode(".jpg", bright, [cv2.IMWRITE_JPEG_QUALITY, 75])[1].tobytes()


def _thumbnail(grey: Picture) -> Floats:
    """Three samples to a cell, with the light divided out."""
    small = cv2.resize(grey, None, fx=3 / CELL, fy=3 / CELL, interpolation=cv2.INTER_AREA)
    level = small.astype(np.float32) + 8
    return np.asarray(level / blur(level, 3))
