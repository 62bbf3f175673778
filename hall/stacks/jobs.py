"""What a stack's worker does. It keeps its last file and page, since the next job wants them."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from hall.stacks import overlay
from hall.stacks.files import Page
from judge.reading import Scanned, Template, Unreadable
from judge.refusal import Refusal
from judge.verdict import Marking
from scanner.pictures import Picture, Scan
from scanner.reading import colours, quality
from scanner.reading.corner_marks import Landmarks, find_pages
from scanner.reading.sheet import read_found, read_stamped
from scanner.sheets.code import Stamp

NO_CODE = "its code cannot be read; a person must identify it by the small print at its foot"
NO_MARKS = "no corner marks or code were found on it"
_KEPT_PIXELS = 2400


@dataclass(frozen=True)
class Sighting:
    """What can be told of a page before its puzzle is known."""

    digest: bytes
    """Of its pixels, so that a copy of the file under another name has the same."""
    stamps: tuple[Stamp, ...] = ()
    blank: bool = False
    trouble: str = ""
    """Why a code is lacking, if one is."""


_open: dict[str, Scan] = {}


def count_pages(file: str) -> int:
    return len(_scan(file))


def sight(page: Page) -> Sighting:
    picture, landmarks = _found(page)
    digest = hashlib.sha256(picture.data).digest()
    if isinstance(landmarks, Unreadable):
        return Sighting(digest, trouble=landmarks.reason)
    if landmarks is None:
        reason = quality.nothing_to_see(picture)
        return Sighting(digest, blank=reason == quality.BLANK, trouble=reason or NO_MARKS)
    trouble = NO_CODE if landmarks.spoilt_codes else ""
    if trouble and landmarks.stamps:
        total = landmarks.spoilt_codes + len(landmarks.stamps)
        trouble = f"{landmarks.spoilt_codes} of its {total} codes cannot be read"
    return Sighting(digest, landmarks.stamps, trouble=trouble)


def read(page: Page, template: Template, stamp: Stamp | None) -> Scanned:
    picture, landmarks = _found(page)
    if isinstance(landmarks, Unreadable):
        return landmarks
    if colours.needs_colour(template):
        picture = _scan(page.file).page(page.number - 1, colour=True)
    if landmarks and stamp:
        return read_stamped(picture, template, landmarks, stamp)
    return read_found(picture, template, landmarks)


def as_jpeg(page: Page) -> bytes:
    """The whole page, to keep. The same pixels give the same bytes."""
    picture = _picture(page, colour=True)
    if (scale := _KEPT_PIXELS / max(picture.shape)) < 1:
        height, width = (max(1, round(side * scale)) for side in picture.shape[:2])
        picture = np.asarray(cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA))
    return cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, 80))[1].tobytes()


def draw_overlay(
    target: Path,
    page: Page,
    caption: str,
    template: Template | None,
    marking: Marking,
    straightened: bytes,
) -> None:
    image = overlay.draw(_found(page)[0], caption, template, marking, straightened)
    try:
        image.save(target, "JPEG", quality=88)
    except OSError as error:
        raise Refusal(f"its overlay cannot be written: {error.strerror}") from None


def forget() -> None:
    _found.cache_clear()
    while _open:
        _open.popitem()[1].close()


def _scan(file: str) -> Scan:
    if file not in _open:
        forget()
        _open[file] = Scan(file)
    return _open[file]


def _picture(page: Page, colour: bool = False) -> Picture:
    try:
        return _scan(page.file).page(page.number - 1, colour=colour)
    except Refusal as refusal:
        raise Refusal(refusal.cause.removeprefix(f"page {page.number}: ")) from None


@lru_cache(maxsize=1)
def _found(page: Page) -> tuple[Picture, Landmarks | Unreadable | None]:
    picture = _picture(page)
    pages = find_pages(picture)
    return picture, Unreadable(quality.SEVERAL) if len(pages) > 1 else next(iter(pages), None)
