"""Glyphs to compose cells from: people's, out of the training splits, and the system's fonts."""

import os
import zlib
from collections import defaultdict
from pathlib import Path
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from judge.refusal import Refusal
from scanner.training.handwriting.forms import Trace, centred

Glyphs: TypeAlias = dict[str, list[Trace]]
Scans: TypeAlias = dict[str, list[NDArray[np.uint8]]]
Type: TypeAlias = dict[str, list[NDArray[np.float32]]]

SETS = ("mnist", "swiss_digits", "optdigits", "emnist_upper", "detexify_symbols", "hds_shapes")
_TIMES = {"swiss_digits": 2}  # Few glyphs show continental forms, so each counts more than once.
_RENAMED = {"asterisk": "star", "ellipse": "circle", "rectangle": "square"}
_UNUSED = ("dot", "square_filled", "triangle_down")
_MOST = {"mnist": 4000, "hds_shapes": 1200, "emnist_upper": 1500}  # Of each class.
_SIDE = 72

_FONT_FOLDERS = (
    "/usr/share/fonts",
    "/System/Library/Fonts",
    os.environ.get("WINDIR", "C:/Windows") + "/Fonts",
)
_NOT_TEXT = ("d050000", "symbol", "ding", "z003", "math", "emoji", "thin", "hairline")
TYPE_HEIGHT = 48


def held_out(name: object) -> bool:
    """Whether a writer or a photographed puzzle is kept for tuning and calibration."""
    return zlib.crc32(str(name).encode()) % 8 == 0


def written(data: Path) -> tuple[Glyphs, Glyphs]:
    """Glyphs to train on, and those of the writers held out."""
    kept: Glyphs = defaultdict(list)
    held: Glyphs = defaultdict(list)
    for name in SETS:
        images, labels, writers = training_split(data, name)
        for label in np.unique(labels).tolist():
            if label in _UNUSED:
                continue
            chosen = np.flatnonzero(labels == label)
            if name in ("mnist", "emnist_upper", "optdigits"):
                # The fattest pens have filled their loops, which thinning cannot bring back.
                mass = images[chosen].sum(axis=(1, 2))
                chosen = chosen[mass <= np.quantile(mass, 0.8)]
            chosen = chosen[: _MOST.get(name)]
            level = 60 if name in ("hds_shapes", "swiss_digits") else 125
            for writer, trace in zip(writers[chosen], _traces(images[chosen], level), strict=True):
                if len(trace) < 20:
                    continue
                glyph = _RENAMED.get(label, label.removesuffix("_filled"))
                if name == "hds_shapes" and glyph != "other" and not _squat(trace):
                    continue
                (held if held_out(writer) else kept)[glyph] += [centred(trace)] * _TIMES.get(
                    name, 1
                )
    return kept, held


def scanned(data: Path) -> tuple[Scans, Scans]:
    """Digits and capitals in their writers' own pens: to train on, and held out."""
    kept: Scans = defaultdict(list)
    held: Scans = defaultdict(list)
    for name in ("mnist", "swiss_digits", "emnist_upper"):
        for image, label, writer in zip(*training_split(data, name), strict=True):
            x, y, width, height = cv2.boundingRect((image > 40).astype(np.uint8))
            glyph = np.pad(image[y : y + height, x : x + width], 1)
            (held if held_out(writer) else kept)[str(label)] += [glyph] * _TIMES.get(name, 1)
    return kept, held


def training_split(data: Path, name: str) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Images, labels and writers. Where a set names no writers, each glyph counts as one."""
    with np.load(data / "handwriting" / f"{name}.npz") as file:
        train = file["split"] == "train"
        writers = file["writer"][train] if "writer" in file else np.arange(train.sum())
        images = file["images"][train]
        if name == "swiss_digits":
            images = np.array([_framed(image) for image in images])
        return images, file["labels"][train], writers


def _framed(scan: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """A digit as it lay on the paper, brought to full strength and to the middle of its frame."""
    ink = scan * np.float32(255 / max(np.sort(scan, axis=None)[-20], 1))
    _, blots, stats, _ = cv2.connectedComponentsWithStats((ink > 60).astype(np.uint8))
    strokes = (np.take(stats[:, cv2.CC_STAT_AREA], np.asarray(blots, int)) > 4) & (blots > 0)
    x, y, width, height = cv2.boundingRect(strokes.astype(np.uint8))
    zoom = 40 / max(width, height, 1)
    shift = 23.5 - zoom * np.array([x + (width - 1) / 2, y + (height - 1) / 2])
    ink = ink * cv2.dilate(strokes.astype(np.uint8), np.ones((3, 3), np.uint8))
    framed = cv2.warpAffine(ink, np.column_stack([zoom * np.eye(2), shift]), (48, 48))
    return np.asarray(np.clip(1.3 * framed - 30, 0, 255), np.uint8)


def _squat(trace: Trace) -> bool:
    narrow, wide = np.linalg.eigvalsh(np.cov(trace.T))
    return bool(narrow > 0.45 * wide)


def _traces(images: NDArray[np.uint8], level: int) -> list[Trace]:
    """Thins strokes to their middle lines (Zhang and Suen), so that any pen can redraw them."""
    bits = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.float32)
    tables = [_survivors(step) for step in (0, 1)]
    traces = []
    for image in images:
        large = cv2.resize(image, (_SIDE, _SIDE), interpolation=cv2.INTER_CUBIC)
        ink: NDArray[Any] = np.pad(large > level, 1).astype(np.uint8)
        before = -1
        while before != (before := cv2.countNonZero(ink)):
            for table in tables:
                ink &= cv2.LUT(cv2.filter2D(ink, -1, bits), table)
        traces.append(np.argwhere(ink)[:, ::-1].astype(np.float32))
    return traces


def _survivors(step: int) -> NDArray[np.uint8]:
    """Whether a pixel stays, for each pattern of its eight neighbours, clockwise from north."""
    table = np.ones(256, np.uint8)
    for pattern in range(256):
        ring = [pattern >> bit & 1 for bit in range(8)]
        n, e, s, w = ring[::2]
        rises = sum(ring[i - 1] < ring[i] for i in range(8))
        inner = n * w * (e + s) if step else e * s * (n + w)
        table[pattern] = not (3 <= sum(ring) <= 6 and rises == 1 and not inner)
    return table


def printed(characters: str) -> Type:
    """Each character in every text font of this machine, in the same order of fonts."""
    paths = sorted(
        path
        for folder in _FONT_FOLDERS
        for path in Path(folder).rglob("*.[ot]t[fc]")
        if not any(word in path.name.lower() for word in _NOT_TEXT)
    )
    faces: Type = defaultdict(list)
    for path in paths:
        try:
            font = ImageFont.truetype(path, 64)
        except OSError:
            continue  # A bitmap font has only its own sizes.
        shapes = [_set(font, character) for character in characters]
        if len({shape.tobytes() for shape in shapes}) == len(shapes):  # No missing glyphs.
            for character, shape in zip(characters, shapes, strict=True):
                faces[character].append(shape)
    if not faces:
        raise Refusal("no fonts were found to learn printed digits from")
    return faces


def _set(font: ImageFont.FreeTypeFont, character: str) -> NDArray[np.float32]:
    page = Image.new("L", (128, 128))
    ImageDraw.Draw(page).text((24, 8), character, 255, font)
    glyph = page.crop(page.getbbox())
    width = max(1, round(glyph.width * TYPE_HEIGHT / glyph.height))
    return np.asarray(glyph.resize((width, TYPE_HEIGHT)), np.float32) / np.float32(255)
