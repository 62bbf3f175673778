"""Uses the fact that one person, with one pen, wrote all the cells of a sheet."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from scanner.handwriting.classes import EMPTY, HEADS, NO_ANSWER, OTHER
from scanner.handwriting.likeness import by_likeness, plain_marks
from scanner.handwriting.network import SIZE, Ink, Sight, Table, levelled, look, shares
from scanner.handwriting.parting import two_digits, without_clutter

_SETTLED = 0.95  # A cell read this surely needs no second look.
_FEWEST = 5  # Clear marks needed to measure a pen.

_MIDDLE = slice(9, SIZE - 9)  # Clear of the grid's lines.
_BEST_DARKNESS, _BEST_HEIGHT = 0.55, 25

_TAUGHT_OTHER, _TAUGHT_TENS = 0.025, 0.2
"""The shares of stray ink and of two-digit numbers among the cells that the network learned."""


def read_together(cells: Sequence[Ink], head: str) -> Sight:
    """Each head's chances, with those of `head` weighed against the rest of the sheet."""
    crops = np.stack([levelled(cell) for cell in cells])
    chances, features = look(list(crops))
    marks = np.array([name not in NO_ANSWER for name in HEADS[head]])
    _look_past_clutter(crops, chances, head, marks)
    _look_again(crops, chances, head, marks)
    if head == "units":
        _look_apart(crops, chances)
    # Only lone marks are compared: 12 looks much like 13, and a blank tells nothing of a hand.
    lone = chances[head][:, marks].sum(axis=1) + chances[head][:, HEADS[head].index(OTHER)] > 0.5
    if head == "units":
        lone &= chances["tens"][:, 0] > 0.5
    chances[head][lone] = by_likeness(chances[head][lone], features[lone], marks, head == "letter")
    _as_common_as_here(chances, head)
    return Sight(chances, features)


def _look_past_clutter(
    crops: Ink, chances: dict[str, Table], head: str, marks: NDArray[np.bool_]
) -> None:
    """What was crossed out beside an answer can pass for a part of it."""
    for index in np.flatnonzero(chances[head].max(axis=1) < 0.995):
        crop = crops[index]
        if (tidy := without_clutter(crop, notes=head == "symbol")) is not crop:
            again = look([tidy]).chances
            views = np.array([chances[head][index], again[head][0]])
            # A part of the answer may have gone too, so both looks have a say in which mark it is.
            clearer = views[views[:, marks].sum(axis=1).argmax()]
            both = np.sqrt(views.prod(axis=0))[marks]
            clearer[marks] = both / both.sum() * clearer[marks].sum()
            chances[head][index] = clearer
            if head == "symbol":
                chances["letter"][index] = (chances["letter"][index] + again["letter"][0]) / 2


def _look_apart(crops: Ink, chances: dict[str, Table]) -> None:
    """The network knows a lone digit best, so each of an unsure pair is also read alone."""
    tens, units = chances["tens"], chances["units"]
    unsure = (tens[:, 0] < 0.9) & (tens.max(axis=1) * units.max(axis=1) < _SETTLED)
    for index in np.flatnonzero(unsure):
        if parts := two_digits(crops[index]):
            left, right = look(parts).chances["units"]
            for together, alone in ((tens[index, 1:], left[1:10]), (units[index, :10], right[:10])):
                odds = np.sqrt(together) * (alone + 0.005)
                together[:] = odds / odds.sum() * together.sum()


def _look_again(crops: Ink, chances: dict[str, Table], head: str, marks: NDArray[np.bool_]) -> None:
    """Reads the least sure cells once more, with the writer's pen and size brought to the best."""
    sureness = chances[head].max(axis=1)
    if head == "units":
        sureness = sureness * chances["tens"].max(axis=1) ** chances[head][:, :10].sum(axis=1)
    middles = crops[:, _MIDDLE, _MIDDLE]
    darkness = np.sort(middles.reshape(len(crops), -1))[:, -12]
    heights = (middles.max(axis=2) > darkness[:, None] / 2).sum(axis=1)
    plain = plain_marks(chances[head], marks)
    gains, zooms = np.ones((2, len(crops)))
    if plain.sum() >= _FEWEST:
        pen, height = np.median(darkness[plain]), np.median(heights[plain])
        # Only ink like the answers' is strengthened: erasures and notes must stay what they are.
        like = (darkness > 0.65 * pen) & (heights > 0.75 * height)
        gains[like] = np.clip(_BEST_DARKNESS / max(pen, 0.01), 1, 3)
        zooms[like] = np.clip(_BEST_HEIGHT / max(height, 1), 1, 1.4)
        sureness[(gains > 2) & (chances[head][:, HEADS[head].index(EMPTY)] > 0.5)] = 0
    unsure = np.argsort(sureness, kind="stable")[: max(4, len(crops) // 12)]
    unsure = unsure[sureness[unsure] < _SETTLED]
    if not len(unsure):
        return
    again = look([_enlarged(crops[i] * gains[i], zooms[i] * 1.05) for i in unsure]).chances
    for name, rows in chances.items():
        rows[unsure] = shares(np.sqrt(rows[unsure] * again[name]))


def _enlarged(crop: Ink, zoom: float) -> Ink:
    linear = zoom * np.eye(2)
    centre = np.full(2, (SIZE - 1) / 2)
    placing = np.column_stack([linear, centre - linear @ centre])
    return cv2.warpAffine(crop.astype(np.float32), placing, (SIZE, SIZE), flags=cv2.INTER_CUBIC)


def _as_common_as_here(chances: dict[str, Table], head: str) -> None:
    """Lowers the odds of stray ink and two-digit numbers on a sheet that shows none."""
    other = HEADS[head].index(OTHER)
    chances[head][:, other] *= _rarity(chances[head][:, other], _TAUGHT_OTHER, 0.25)
    chances[head] = shares(chances[head])
    numbers = chances["units"][:, :10].sum(axis=1) > 0.5
    chances["tens"][:, 1:] *= _rarity(1 - chances["tens"][numbers, 0], _TAUGHT_TENS, 0.1)
    chances["tens"] = shares(chances["tens"])


def _rarity(chances: Table, taught: float, least: float) -> float:
    seen = ((chances > 0.5).sum() + 5 * taught) / (len(chances) + 5)
    return float(np.clip(seen / taught, least, 1))
