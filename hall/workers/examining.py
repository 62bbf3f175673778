"""From a picture to its findings. Photos, stacks, `hall mark` and the Python API all come here."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from hall.workers import files
from hall.workers.learning import learnt
from hall.workers.likeness import sketch
from hall.workers.orders import Examined, Key, Order, PageSeen, PuzzleSeen, unpack_key
from hall.workers.triage import triaged
from judge.puzzles.boards.drawing import Box
from judge.puzzles.boards.tours import Undecided
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.reading import BLANK_PAGE, Reading, Scanned, Template, Unreadable
from judge.refusal import Refusal
from judge.verdicts.counting import tally
from judge.verdicts.findings import Finding, by_eye, finding_of
from judge.verdicts.judging import mark
from judge.verdicts.nearness import measured
from judge.verdicts.verdict import Judgement, Verdict
from scanner.pictures import Picture
from scanner.reading import colours, quality
from scanner.reading.backs import is_bare, is_left_blank
from scanner.reading.canvas import corners_of, project
from scanner.reading.corner_marks import Landmarks, find_pages
from scanner.reading.page_picture import PagePicture
from scanner.reading.sheet import read_found, read_stamped
from scanner.sheets.code import Stamp

NO_CODE = "its code cannot be read; a person must identify it by the small print at its foot"
NO_MARKS = "no corner marks or code were found on it"
WRITTEN_ON = "it is a blank page of a booklet, and has been written on"
_KEPT_PIXELS = 2400


class Shot:
    """A picture and the pages in it. It is decoded in colour only if that is needed."""

    def __init__(self, source: str | bytes, index: int = 0, in_colour: bool = False) -> None:
        self.colour: Callable[[], Picture] = cache(lambda: files.picture(source, index, None))
        # Decode a colour scan again as grey, so that its pixels do not depend on `in_colour`.
        is_grey = in_colour and self.colour().ndim == 2
        self.grey: Picture = self.colour() if is_grey else files.picture(source, index)
        self._page: PagePicture | None = None
        self.pages: tuple[Landmarks | None, ...] = find_pages(self.grey) or (None,)

    def read(self, page: Landmarks | None, template: Template, stamp: Stamp | None) -> Scanned:
        picture = self.colour() if colours.needs_colour(template) else self.grey
        if page and stamp:
            if not (self._page and self._page.picture is picture and self._page.landmarks is page):
                self._page = PagePicture(picture, page)
            return read_stamped(self._page, template, stamp)
        return read_found(picture, template, page)


def examine(order: Order) -> Examined:
    try:
        shot = Shot(order.source, order.index, in_colour=order.keep)
        digest = "" if order.key or order.keep else hashlib.sha256(shot.grey.data).hexdigest()
        pages = []
        for number, page in enumerate(shot.pages):
            seen = _wanted(shot, page, order) if order.key else _by_codes(shot, page, order)
            picture = _kept(shot, page) if order.keep and not seen.blank else b""
            pages.append(
                seen.model_copy(update={"digest": f"{digest}/{number}", "picture": picture})
            )
        return Examined(pages=tuple(pages))
    except Refusal as refusal:
        return Examined(refused=refusal.cause)


def _wanted(shot: Shot, page: Landmarks | None, order: Order) -> PageSeen:
    seen = _marked(shot, page, unpack_key(order.key), None, order)
    blank = page is None and not seen.straightened and is_bare(shot.grey)
    return PageSeen(puzzles=(seen,), blank=blank)


def _by_codes(shot: Shot, page: Landmarks | None, order: Order) -> PageSeen:
    if page is None:
        if is_bare(shot.grey):
            return PageSeen(blank=True, trouble=quality.BLANK)
        reason = quality.nothing_to_see(shot.grey)
        return PageSeen(trouble=reason if reason and reason != quality.BLANK else NO_MARKS)
    puzzles = []
    for stamp in page.stamps:
        key = order.keys.get(stamp.code.puzzle)
        seen = _marked(shot, page, unpack_key(key), stamp, order) if key else PuzzleSeen()
        puzzles.append(
            seen.model_copy(update={"code": stamp.code, "fingerprint": stamp.fingerprint})
        )
    if [it.fingerprint for it in page.stamps if not it.code.puzzle] == [BLANK_PAGE]:
        blank = is_left_blank(shot.grey, page)
        return PageSeen(puzzles=tuple(puzzles), blank=blank, trouble="" if blank else WRITTEN_ON)
    trouble = NO_CODE if page.spoilt_codes else ""
    if trouble and puzzles:
        total = page.spoilt_codes + len(puzzles)
        trouble = f"{page.spoilt_codes} of its {total} codes cannot be read"
    return PageSeen(puzzles=tuple(puzzles), trouble=trouble)


def _marked(
    shot: Shot, page: Landmarks | None, key: Key, stamp: Stamp | None, order: Order
) -> PuzzleSeen:
    parts = key.parts if len(key.parts) > 1 else ()
    keep = order.keep and not order.key
    try:
        scanned = shot.read(page, key.template, stamp)
        if isinstance(scanned, Reading) and not keep:
            # In a heat, what is marked by eye may be shown on the desk and not on the sheet.
            scanned = replace(scanned, inked=True)
        if isinstance(scanned, Reading) and order.faint:
            scanned = replace(scanned, faint=True)
        judged, samples = learnt(
            scanned,
            key,
            order.specimen,
            lambda read: [_judged(it, key, read) for it in (key.puzzle, *parts)],
        )
        straightened = scanned.straightened if isinstance(scanned, Reading) else b""
        scoring = zip(parts or [key.puzzle], judged[bool(parts) :], strict=True) if keep else ()
        triage = [triaged(it, said, key.template, straightened) for it, (said, _) in scoring]
        trusted = key.proved and not key.puzzle.unconfirmed()
        if keep and trusted and key.solution and isinstance(scanned, Reading) and not parts:
            counted = tally(key.puzzle, scanned, judged[0][0], key.solution)
            triage = [(it._replace(tally=counted), crops) for it, crops in triage]
    except Undecided as cause:
        return PuzzleSeen(finding=by_eye(cause), parts=(by_eye(cause),) * len(parts))
    except Refusal:
        raise
    except Exception as error:  # A bug here must not lose the page's other puzzles.
        failed = by_eye(f"the scanner failed ({type(error).__name__}: {error})")
        return PuzzleSeen(finding=failed, parts=(failed,) * len(parts))
    whole, *by_part = (finding for _, finding in judged)
    earning = straightened and any(it.verdict is not Verdict.INCORRECT for it in by_part or [whole])
    return PuzzleSeen(
        code=scanned.code,
        finding=whole,
        parts=tuple(by_part),
        straightened=straightened,
        strokes=sketch(straightened, key.template) if earning else "",
        triage=tuple(it for it, _ in triage),
        crops=tuple(it for _, it in triage),
        samples=samples,
        key=key.digest,
        faint=isinstance(scanned, Reading) and scanned.faint,
        where=_where(shot, page, stamp, key.template) if keep and page and stamp else None,
        other=isinstance(scanned, Unreadable) and scanned.reason == quality.OTHER_PUZZLE,
    )


def _judged(puzzle: Puzzle, key: Key, scanned: Scanned) -> tuple[Judgement, Finding]:
    marking = mark(puzzle, scanned, key.solution)
    marking, distance = measured(puzzle, marking, key.solution, key.proved)
    advice = scanned.advice if isinstance(scanned, Reading) else ""
    finding = finding_of(marking, key.template, scanned.code)
    return marking, finding.model_copy(update={"distance": distance, "advice": advice})


def _kept(shot: Shot, page: Landmarks | None) -> bytes:
    """The same pixels give the same bytes. Each of several pages is cut out, as its captain may
    not see the others.
    """
    picture = shot.colour()
    if page and len(shot.pages) > 1 and (view := page.homography()) is not None:
        paper = np.array([page.paper.width, page.paper.height])
        scale = _KEPT_PIXELS / paper.max()
        view = view @ np.diag([1 / scale, 1 / scale, 1])
        size, flags = (paper * scale).astype(int).tolist(), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        picture = np.asarray(cv2.warpPerspective(picture, view, size, flags=flags))
    elif (scale := _KEPT_PIXELS / max(picture.shape)) < 1:
        height, width = (max(1, round(side * scale)) for side in picture.shape[:2])
        picture = np.asarray(cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA))
    if page and len(shot.pages) == 1:
        picture = _upright(picture, page)
    return cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, 80))[1].tobytes()


def _upright(picture: Picture, page: Landmarks) -> Picture:
    return np.ascontiguousarray(np.rot90(picture, -_quarter_turns(page)))


def _quarter_turns(page: Landmarks) -> int:
    """Clockwise, to set the page upright."""
    if (view := page.homography()) is None:
        return 0
    top, foot = project(np.array([(0, 0), (0, page.paper.height)]), view)
    return round(float(np.arctan2(*(foot - top))) / (np.pi / 2)) % 4


def _where(shot: Shot, page: Landmarks, stamp: Stamp, template: Template) -> Box | None:
    """Where the puzzle lies in the picture that `_kept` gives."""
    if (view := page.homography()) is None:
        return None
    aspect = template.original.aspect if template.original and stamp.theirs else 1
    cell = stamp.placement.cell * np.array([1, aspect])
    corners = corners_of(template.drawing.bounds) * cell + stamp.placement.origin
    if len(shot.pages) > 1:
        corners = corners / (page.paper.width, page.paper.height)
    else:
        corners = project(corners, view) / shot.grey.shape[1::-1]
        for _ in range(_quarter_turns(page)):
            corners = np.stack([1 - corners[:, 1], corners[:, 0]], axis=1)
    return Box(*np.r_[corners.min(axis=0), corners.max(axis=0)].clip(0, 1).round(3).tolist())
