"""Prepares a booklet's sheet for judges: its crops, and a sketch to find like answers by."""

import base64
import hashlib

import cv2
import numpy as np

from hall.workers.likeness import pencil, unprinted
from judge.puzzles.boards.drawing import box_around
from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.sites import site_name
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.reading import Place, Template
from judge.verdicts.evidence import UNTOUCHED
from judge.verdicts.triage import Crop, Look, Triage
from judge.verdicts.verdict import Judgement, Verdict
from scanner.pictures import Picture
from scanner.reading.canvas import blur

_AROUND = 0.8  # Cells of paper, so that a judge sees how this solver marks the neighbours.
_MOST_PIXELS = 200
_COARSE = 16
_BITS = 64


def triaged(
    puzzle: Puzzle, judgement: Judgement, template: Template, straightened: bytes
) -> tuple[Triage, tuple[Crop, ...]]:
    if not straightened:
        return Triage(), ()
    if judgement.verdict is Verdict.INCORRECT and judgement.reason == UNTOUCHED:
        return Triage(Look.BLANK), ()
    if puzzle.solution_picture():
        look = Look.BY_EYE if judgement.glance else Look.NOTHING
        return Triage(look, _shape_of_ink(straightened, template)), ()
    if judgement.verdict is Verdict.INCORRECT or (judgement.glance and not judgement.questions):
        return Triage(Look.FAR, _shape_of_marks(judgement.answer)), ()
    if not judgement.questions:
        return Triage(), ()
    picture = cv2.imdecode(np.frombuffer(straightened, np.uint8), cv2.IMREAD_UNCHANGED)
    assert picture is not None
    crops = tuple(_crop(np.asarray(picture), template, it.place) for it in judgement.questions)
    return Triage(asks=tuple(it.ask for it in judgement.questions)), crops


def _crop(picture: Picture, template: Template, place: Place) -> Crop:
    bounds, spot = template.drawing.bounds, template.spot(place)
    box = box_around(spot) if spot else bounds
    side, scale = max(box.width, box.height) + 2 * _AROUND, picture.shape[1] / bounds.width
    corner = np.array(box.centre) - side / 2
    x, y = (corner - (bounds.left, bounds.top)) * scale
    size, shift = (round(side * scale),) * 2, np.array([[1, 0, -x], [0, 1, -y]])
    cut = cv2.warpAffine(picture, shift, size, borderValue=(250, 250, 250))
    if size[0] > _MOST_PIXELS:
        cut = cv2.resize(cut, (_MOST_PIXELS,) * 2, interpolation=cv2.INTER_AREA)
    jpeg = cv2.imencode(".jpg", cut, (cv2.IMWRITE_JPEG_QUALITY, 80))[1].tobytes()
    return Crop(
        layer=place.layer,
        site=site_name(place.site),
        spot=((np.reshape(spot or (), (-1, 2)) - corner) / side).round(3).tolist(),
        jpeg=base64.b64encode(jpeg).decode(),
    )


def _shape_of_marks(answer: Answer) -> str:
    """A SimHash, in which each mark votes on every bit."""
    marks = [(layer, *it) for layer, marks in answer.items() for it in marks.items()]
    hashes = b"".join(hashlib.sha256(repr(it).encode()).digest()[: _BITS // 8] for it in marks)
    votes = np.unpackbits(np.frombuffer(hashes, np.uint8)).reshape(-1, _BITS).sum(axis=0)
    return np.packbits(2 * votes > len(marks)).tobytes().hex()


def _shape_of_ink(straightened: bytes, template: Template) -> str:
    """A SimHash of where the ink is, too coarse to tell one hand from another."""
    ink = np.sqrt(pencil(straightened, unprinted(template)).clip(0.05) - 0.05)
    coarse = blur(cv2.resize(ink, (_COARSE, _COARSE), interpolation=cv2.INTER_AREA), 0.7).ravel()
    planes = np.random.RandomState(0).normal(size=(_BITS, coarse.size))
    return np.packbits(planes @ (coarse - coarse.mean()) > 0).tobytes().hex()
