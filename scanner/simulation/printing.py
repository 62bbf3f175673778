"""The real PDF of a sheet, as the pixels that the simulated pen draws on."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from judge.puzzles.boards.layers import Kind
from scanner.pictures import load_picture
from scanner.sheets import A4, Sheet, print_sheets
from scanner.sheets.layout import Placement
from scanner.simulation.page import Image, Page, Random, clouds, in_colour, speckle

_MM_PER_INCH = 25.4


@dataclass(frozen=True)
class Printer:
    """Each page draws its faults at random, up to these limits."""

    paleness: float = 0
    """The share of the toner that is missing."""
    banding: float = 0
    """The further share that is missing in bands, down or across the page."""
    unprinted: float = 0
    """Millimetres at the foot that it cannot reach. A third of that is lost at the other edges."""
    length: float | None = None
    """Of the paper in its tray, if that is shorter than the page."""

    def take(self, page: Page, rng: Random) -> Page:
        image, scale = page.image, pixels_per_mm(page.image)
        if self.paleness or self.banding:
            height, width = image.shape[:2]
            rows, columns = (1, width) if rng.random() < 0.5 else (height, 1)
            bands = clouds(rows, columns, rng, int(rng.integers(8, 50))).clip(0, 1) ** 3
            kept = (1 - self.paleness * rng.uniform(0.4, 1)) * (1 - self.banding * bands)
            toner = cv2.resize(cv2.convertScaleAbs(kept, alpha=255), (width, height))
            toner = cv2.multiply(toner, speckle(height, width, rng, 240, 14), scale=1 / 240)
            toner = in_colour(toner) if image.ndim == 3 else toner
            image = 255 - cv2.multiply(255 - image, toner, scale=1 / 255)
        if self.length:
            image = image[: round(self.length * scale)]
        if foot := round(self.unprinted * scale):
            image, edge = image.copy(), foot // 3
            image[:edge] = image[-foot:] = image[:, :edge] = image[:, -edge:] = 255
        return replace(page, image=image)


def pixels_per_mm(image: Image, pages: int = 1) -> float:
    """Near enough, for a picture of so many pages of A4 or Letter."""
    return float((image.shape[0] * image.shape[1] / (pages * A4.width * A4.height)) ** 0.5)


def print_page(sheet: Sheet, dpi: int = 160) -> Page:
    """160 dots an inch suit a 3-megapixel photo, and 320 a 12-megapixel one.

    Filling leaves the page clean, so one print serves any number of answers.
    """
    side = round(max(sheet.placement.page) / _MM_PER_INCH * dpi)
    coloured = any(field.layer.kind is Kind.COLOUR for field in sheet.template.fields)
    return placed(load_picture(print_sheets([sheet]), side=side, colour=coloured), sheet.placement)


def placed(image: Image, placement: Placement) -> Page:
    """A whole page's pixels, ready for the pen to fill in one of its puzzles."""
    across, down = np.array(image.shape[1::-1]) / placement.page
    x, y = placement.origin
    return Page(image, (x * across, y * down), placement.cell * (across + down) / 2)
