"""Runs the shipped network on crops of cells."""

import hashlib
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from scanner.handwriting.classes import COLUMNS

Ink: TypeAlias = NDArray[Any]
"""A picture in floats with the lighting flattened: 0 is paper and 1 is black."""

MARGIN = 0.1
"""How far a crop reaches past each side of its cell, as a share of the cell's side."""
SIZE = 48
"""The side in pixels at which a crop is read. Crops of other sizes are scaled."""

WEIGHTS = Path(__file__).with_name("handwriting.onnx")
_BATCH = 4  # As quick as any, and it keeps the memory the same for a grid of any size.
_lock = threading.Lock()  # A loaded network holds its input, so it serves one caller at a time.


Table: TypeAlias = NDArray[np.float64]
"""A row for each cell."""


class Sight(NamedTuple):
    chances: dict[str, Table]
    """For each head, the calibrated chance of each class."""
    features: Table
    """Of length 1, and close together for marks that look alike."""


def levelled(cell: Ink) -> Ink:
    """A crop at the network's size, with its paper at 0."""
    ink: Ink = np.asarray(cell, np.float32)
    if ink.shape != (SIZE, SIZE):
        way = cv2.INTER_AREA if ink.shape[0] > SIZE else cv2.INTER_LINEAR
        ink = cv2.resize(ink, (SIZE, SIZE), interpolation=way)
    sample = ink[::3, ::3].ravel()
    paper = min(np.partition(sample, sample.size // 4)[sample.size // 4], 0.15)
    return np.clip(ink - paper, 0, 1)


def prepare(cell: Ink) -> NDArray[np.uint8]:
    """A crop as the network sees it, in training and in use."""
    # The root gives faint pencil more of the range than black print needs.
    lifted = np.sqrt(levelled(cell) + 0.01) - 0.1
    prepared: NDArray[np.uint8] = (lifted * 280 + 0.5).astype(np.uint8)
    return prepared


@cache
def _network() -> cv2.dnn.Net:
    # From bytes, because OpenCV cannot open every path on Windows.
    return cv2.dnn.readNetFromONNX(np.frombuffer(WEIGHTS.read_bytes(), np.uint8))


@cache
def weights_name() -> str:
    return hashlib.sha256(WEIGHTS.read_bytes()).hexdigest()[:8]


def look(cells: Sequence[Ink]) -> Sight:
    """Each cell on its own."""
    rows = []
    for start in range(0, len(cells), _BATCH):
        crops = [prepare(cell) for cell in cells[start : start + _BATCH]]
        batch = np.zeros((_BATCH, 1, SIZE, SIZE), np.float32)
        batch[: len(crops), 0] = np.stack(crops) / np.float32(255)
        with _lock:
            _network().setInput(batch)
            rows.append(_network().forward()[: len(crops)].astype(np.float64))
    output = np.concatenate(rows)
    features = output[:, max(columns.stop for columns in COLUMNS.values()) :]
    return Sight(
        {head: _softmax(output[:, columns]) for head, columns in COLUMNS.items()},
        features / (np.linalg.norm(features, axis=1, keepdims=True) + 1e-9),
    )


def shares(odds: Table) -> Table:
    scaled: Table = odds / odds.sum(axis=1, keepdims=True)
    return scaled


def _softmax(scores: Table) -> Table:
    return shares(np.exp(scores - scores.max(axis=1, keepdims=True)) + 1e-12)
