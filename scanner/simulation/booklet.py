"""A stapled booklet under a camera on a stand, and the hands that turn its pages.

Lengths are in millimetres from the top of the spine. Spread 0 is the closed booklet, and the last
has only the back of the last leaf.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import cv2
import numpy as np

from judge.puzzles.boards.drawing import XY
from scanner.pictures import in_grey
from scanner.simulation.desk import SKINS, SLEEVES, TABLES
from scanner.simulation.faults import backed
from scanner.simulation.page import Image, clouds, in_colour, speckle

_WIDE, _HIGH = 210, 297
_STAND_MM = 600
_TURN_S, _WITHDRAW_S = 0.9, 0.3
_NOISE = 3


class Booklet:
    """`leaves` has the front of each, and its back or None."""

    def __init__(
        self,
        leaves: Sequence[tuple[Image, Image | None]],
        seed: int,
        size: tuple[int, int] = (2560, 1440),
    ) -> None:
        self._rng = rng = np.random.default_rng([seed, 7])
        self._size, self.spreads = size, len(leaves) + 1
        self._table, self._skin, self._sleeve = (
            colours[rng.integers(len(colours))] for colours in (TABLES, SKINS, SLEEVES)
        )
        # A thumb keeps to the margin of a page that has something on it.
        self._thumb = 14 if any(back is None for _, back in leaves) else 8
        thin, self._sides = rng.uniform(0.02, 0.08), []
        for front, back in leaves:
            plain = np.full(front.shape[:2], 255, np.uint8) if back is None else back
            both = (
                backed(front, in_grey(plain), thin, rng),
                backed(plain, in_grey(front), thin, rng),
            )
            self._sides.append([self._bound(both[0], 1), self._bound(both[1], -1)])
        tip = cv2.Rodrigues(np.array([*np.radians(rng.uniform(-6, 6, 2)), 0]))[0]
        self._pose = tip @ cv2.Rodrigues(np.array([0, 0, np.radians(rng.uniform(-2, 2))]))[0]
        self._zoom = min(size[0] / (2 * _WIDE), size[1] / _HIGH) * 0.86 * _STAND_MM
        self._knocks = rng.normal(0, 1.5, (self.spreads, 2))
        level = rng.uniform(0.86, 0.96) - 0.14 * clouds(18, 32, rng, 3)
        self._light = in_colour(cv2.resize(cv2.convertScaleAbs(level, alpha=255), size))
        self._grain = in_colour(speckle(size[1] + 64, size[0] + 64, rng, 8, _NOISE))
        self._open = lru_cache(maxsize=4)(self._lying)

    def film(self, spread_s: float = 2, rate: int = 10) -> Iterator[tuple[float, Image]]:
        """Each frame with its time. The booklet is slid in, and turned through to its end."""
        for spread in range(self.spreads):
            turn_s = _TURN_S * self._rng.uniform(0.75, 1.15)
            grip, thumb = self._rng.uniform(120, 270), self._rng.random() < 0.5
            for tick in range(round(spread_s * rate)):
                at = tick / rate
                turned = at / turn_s if spread else 1
                if turned < 1:
                    frame = self.turning(spread, turned, grip)
                elif (gone := (at - turn_s) / _WITHDRAW_S) < 1:  # The hand smooths the page.
                    frame = self.frame(spread, hand=(90 + 90 * gone, grip + 220 * gone))
                else:
                    frame = self.frame(spread, hand=(self._thumb - _WIDE, grip) if thumb else None)
                yield spread * spread_s + at, frame

    def frame(self, spread: int, hand: XY | None = None, blur: float = 0) -> Image:
        """At rest, with a fingertip at `hand`, and out of focus by `blur` millimetres."""
        image = self._open(spread, spread - 1, spread).copy()
        if hand:
            self._draw_hand(image, np.add(hand, self._rng.normal(0, 0.15, 2)))
        if blur:
            image = cv2.GaussianBlur(image, (0, 0), blur * self._zoom / _STAND_MM)
        return self._exposed(image)

    def turning(self, spread: int, turned: float, grip: float = 250) -> Image:
        """On the way to `spread`, with the leaf that share of the way over, and smeared."""
        image = self._open(spread, spread - 2, spread).copy()
        angle = np.pi * (1 - np.cos(np.pi * turned)) / 2
        x, z = _WIDE * np.cos(angle), 0.6 * _WIDE * np.sin(angle)
        side = self._sides[spread - 1][int(x < 0)]
        smear = 1 + round(side.shape[1] * 0.03 * np.sin(angle))
        self._lay(image, cv2.blur(side, (smear, 1)), spread, x, z, shade=1 - 0.2 * np.sin(angle))
        self._draw_hand(image, np.array([0.93 * x, grip]))
        return self._exposed(image)

    def _bound(self, page: Image, outwards: int) -> Image:
        """As fine as the camera sees it, and bowed and shaded towards the spine."""
        high = round(self._size[1] * 1.1)
        wide = high * _WIDE // _HIGH
        page = cv2.resize(page, (wide, high), interpolation=cv2.INTER_AREA)
        near = np.exp(-np.arange(wide) * _WIDE / wide / self._rng.uniform(8, 25))[::outwards]
        xs, ys = np.meshgrid(np.arange(wide), np.arange(high))
        bow = self._rng.uniform(0.004, 0.014) * near
        source = np.dstack([xs - outwards * bow * wide / 2, ys + bow * (ys - high / 2)])
        page = cv2.remap(page, source.astype("f"), None, cv2.INTER_LINEAR, borderValue=(255,) * 3)
        shade = (1 - self._rng.uniform(0.1, 0.3) * near**2).astype("f")
        return np.asarray(page * (shade if page.ndim == 2 else shade[:, None]), np.uint8)

    def _lying(self, spread: int, left: int, right: int) -> Image:
        image = np.full((*self._size[::-1], 3), self._table, np.uint8)
        if left >= 0:
            self._lay(image, self._sides[left][1], spread, -_WIDE, 0)
        if right < len(self._sides):
            self._lay(image, self._sides[right][0], spread, _WIDE, 0)
        return cv2.GaussianBlur(image, (3, 3), 0.6)

    def _lay(
        self, image: Image, side: Image, spread: int, x: float, z: float, shade: float = 1
    ) -> None:
        """A page from the spine to an edge that is `x` across and `z` above the table."""
        spine, edge = (0, 0), (x, z)
        (a, b), (c, d) = (spine, edge) if x >= 0 else (edge, spine)
        corners = np.array([(a, 0, b), (c, 0, d), (c, _HIGH, d), (a, _HIGH, b)], float)
        corners[:, :2] += self._knocks[spread]
        high, wide = side.shape[:2]
        flat = np.array([(0, 0), (wide, 0), (wide, high), (0, high)], np.float32)
        view = cv2.getPerspectiveTransform(flat, self._pixels(corners))
        paper = in_colour(cv2.convertScaleAbs(side, alpha=shade))
        cv2.warpPerspective(paper, view, self._size, image, borderMode=cv2.BORDER_TRANSPARENT)

    def _pixels(self, points: Image) -> Image:
        space = (points - (0, _HIGH / 2, 0)) @ self._pose.T
        seen = space[:, :2] * self._zoom / (_STAND_MM - space[:, 2:])
        return np.asarray(seen + np.divide(self._size, 2), np.float32)

    def _draw_hand(self, image: Image, tip: Image) -> None:
        """It comes from the operator's side, below and outside its fingertip."""
        outwards = 1 if tip[0] > 0 else -1
        limbs: list[tuple[list[XY], float, tuple[int, int, int]]] = [
            ([(8, 4), (60, 40)], 17, self._skin),
            ([(34, 2), (75, 30)], 16, self._skin),
            ([(75, 45), (100, 80)], 70, self._skin),
            ([(100, 80), (150, 170)], 52, self._skin),
            ([(152, 175), (260, 380)], 70, self._sleeve),
        ]
        for path, width, colour in limbs:
            points = np.c_[tip + np.multiply(path, (outwards, 1)), np.zeros(len(path))]
            line = self._pixels(points).round().astype(np.int32)
            cv2.polylines(image, [line], False, colour, round(width * self._zoom / _STAND_MM))

    def _exposed(self, image: Image) -> Image:
        (x, y), (width, height) = self._rng.integers(64, size=2), self._size
        cv2.multiply(image, self._light, image, scale=self._rng.normal(0.95, 0.004) / 255)
        return cv2.add(image, self._grain[y : y + height, x : x + width], image)
