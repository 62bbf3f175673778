"""A sheet taped under a webcam, whose answer grows. A frame costs a few milliseconds."""

import cv2
import numpy as np

from judge.puzzles.boards.drawing import XY
from judge.puzzles.boards.layers import Answer
from judge.puzzles.reading import Place, Template
from scanner.simulation.filling import fill
from scanner.simulation.page import Image, Page, Random, clouds, in_colour, speckle
from scanner.simulation.writer import Writer

TABLES = ((70, 105, 150), (120, 160, 195), (60, 58, 55), (110, 70, 35))
SKINS = ((150, 175, 225), (115, 150, 205), (80, 115, 170), (50, 70, 110))
SLEEVES = ((90, 50, 30), (45, 45, 48), (60, 60, 150), (70, 100, 50))
_NEVER = 2**16 - 1
_NOISE = 3


class Desk:
    """`Desk(print_page(sheet), sheet.template, answer, seed).frame(0.4, hand=True)` is a JPEG."""

    def __init__(
        self,
        page: Page,
        template: Template,
        answer: Answer,
        seed: int,
        writer: Writer | None = None,
        size: tuple[int, int] = (1280, 720),
        turn: float | None = None,
        filled: float = 0.94,
    ) -> None:
        """The sheet lies `turn` degrees round, by default along the frame, and fills that share."""
        self._rng = rng = np.random.default_rng([seed, 6])
        self._size, self._page = size, page
        if turn is None:
            turn = (
                (90 if size[0] > size[1] else 0) + 180 * int(rng.integers(2)) + rng.uniform(-2, 2)
            )
        self._view = _view(page, size, turn, filled, rng)
        self._table, self._skin, self._sleeve = (
            colours[rng.integers(len(colours))] for colours in (TABLES, SKINS, SLEEVES)
        )
        level = rng.uniform(0.88, 0.97) - 0.12 * clouds(18, 32, rng, 3)
        self._light = in_colour(cv2.resize(cv2.convertScaleAbs(level, alpha=255), size))
        self._blank = self._filmed(page)
        self._full = self._filmed(fill(page, template, answer, writer or Writer.random(seed), seed))
        self._spots = _in_order(template, answer, rng)
        self.order: list[Place] = list(self._spots)
        """The marks, as they are made."""
        self._turns = self._turn_of_each_pixel()
        self._grain = in_colour(speckle(size[1] + 64, size[0] + 64, rng, 8, _NOISE))

    def frame(self, share: float, hand: bool = False, quality: int = 80) -> bytes:
        """With that share of the marks made. The hand is at the next one. No two are alike."""
        made = round(min(max(share, 0), 1) * len(self.order))
        image = self._blank.copy()
        cv2.copyTo(self._full, (self._turns < made).view(np.uint8), image)
        if hand:
            spots = list(self._spots.values()) or [(0.0, 0.0)]
            self._draw_hand(image, spots[min(made, len(spots) - 1)])
        (x, y), (width, height) = self._rng.integers(64, size=2), self._size
        cv2.add(image, self._grain[y : y + height, x : x + width], image)
        return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()

    def _filmed(self, page: Page) -> Image:
        shrink = max(page.image.shape) / max(self._size)
        paper = cv2.GaussianBlur(in_colour(page.image), (0, 0), max(0.3, 0.4 * shrink))
        image = cv2.warpPerspective(paper, self._view, self._size, borderValue=self._table)
        image = cv2.GaussianBlur(image, (3, 3), 0.55)
        return cv2.multiply(image, self._light, scale=0.96 / 255)

    def _pixels(self, on_page: Image) -> Image:
        flat = np.asarray(on_page, np.float32).reshape(1, -1, 2)
        return np.asarray(cv2.perspectiveTransform(flat, self._view)[0].round(), np.int32)

    def _turn_of_each_pixel(self) -> Image:
        """Ink appears with the mark that it is nearest to."""
        width, height = self._size
        if not self._spots:
            return np.full((height, width), _NEVER, np.uint16)
        spots = np.array(list(self._spots.values())) * self._page.cell + self._page.origin
        x, y = self._pixels(spots).clip(0, (width - 1, height - 1)).T
        seeds = np.ones((height, width), np.uint8)
        seeds[y, x] = 0
        _, labels = cv2.distanceTransformWithLabels(
            seeds, cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
        )
        nearest = np.asarray(labels, np.intp)
        turns = np.zeros(int(nearest.max()) + 1, np.uint16)
        turns[nearest[y, x]] = np.arange(len(x))
        return np.asarray(turns[nearest])

    def _draw_hand(self, image: Image, spot: XY) -> None:
        """A right hand with a pencil, laid out in millimetres from the pencil's point."""
        mm = self._page.image.shape[1] / 210
        point = np.array(spot) * self._page.cell + self._page.origin
        point += self._rng.uniform(-2, 2, 2) * mm
        scale = float(np.linalg.norm(np.diff(self._pixels(point + np.eye(2) * 70.7 * mm), axis=0)))

        def limb(on: Image, path: list[XY], width: float, colour: tuple[float, ...]) -> None:
            line = self._pixels(point + np.array(path) * mm) // (len(image) // len(on))
            thickness = max(1, round(width * scale / 100 * len(on) / len(image)))
            cv2.polylines(on, [line], False, colour, thickness, cv2.LINE_AA)

        shade = np.full((len(image) // 8, image.shape[1] // 8, 3), 255, np.uint8)
        limb(shade, [(38, 50), (150, 330)], 86, (205, 205, 205))
        shade = cv2.resize(cv2.GaussianBlur(shade, (0, 0), scale / 130), self._size)
        cv2.multiply(image, shade, image, scale=1 / 255)
        crease = tuple(0.82 * channel for channel in self._skin)
        fingers: list[list[XY]] = [
            [(48, 48), (68, 58)],
            [(34, 30), (56, 26), (70, 48)],
            [(18, 17), (42, 10), (62, 40)],
            [(13, 24), (22, 50), (46, 78)],
        ]
        for finger in fingers:
            limb(image, finger, 19, crease)
            limb(image, finger, 16, self._skin)
        limb(image, [(56, 60), (66, 82)], 62, self._skin)
        limb(image, [(66, 82), (100, 170)], 50, self._skin)
        limb(image, [(102, 175), (170, 350)], 68, self._sleeve)
        limb(image, [(0, 0), (8, 8)], 2.5, (120, 150, 180))
        limb(image, [(9, 9), (96, 84)], 7, (30, 170, 225))


def _view(page: Page, size: tuple[int, int], turn: float, filled: float, rng: Random) -> Image:
    """From the page's pixels to the frame's, for a camera that leans a little."""
    high, wide = page.image.shape[:2]
    corners = np.array([(0, 0), (wide, 0), (wide, high), (0, high)], np.float32)
    tip = cv2.Rodrigues(np.array([*np.radians(rng.uniform(-8, 8, 2)), 0]))[0]
    spin = cv2.Rodrigues(np.array([0, 0, np.radians(turn)]))[0]
    space = np.c_[corners - (wide / 2, high / 2), np.zeros(4)] @ (tip @ spin).T
    seen = space[:, :2] / (space[:, 2:] + 1.6 * max(wide, high))
    seen -= seen.min(axis=0)
    seen *= (size / seen.max(axis=0)).min() * filled
    seen += (size - seen.max(axis=0)) * rng.uniform(0.4, 0.6, 2)
    return cv2.getPerspectiveTransform(corners, seen.astype(np.float32))


def _in_order(template: Template, answer: Answer, rng: Random) -> dict[Place, XY]:
    """Solving spreads from one place."""
    grid = template.drawing.grid
    start = rng.uniform((grid.left, grid.top), (grid.right, grid.bottom))
    spots = {
        Place(field.layer.name, site): np.mean(field.spots[site], axis=0)
        for field in template.fields
        for site in sorted(answer.get(field.layer.name, {}))
        if site not in field.layer.givens
    }
    far = {place: np.hypot(*(at - start)) + rng.normal(0, 0.5) for place, at in spots.items()}
    return {place: (spots[place][0], spots[place][1]) for place in sorted(far, key=far.__getitem__)}
