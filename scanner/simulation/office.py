"""An office scanner with a sheet feeder."""

from dataclasses import dataclass, field
from typing import Literal

import cv2
import numpy as np

from scanner.pictures import in_grey
from scanner.simulation.faults import Faults
from scanner.simulation.page import Image, Picture, Random, in_colour, show_through, speckle
from scanner.simulation.printing import Printer

_A4_SQUARE_INCHES = 96.7


@dataclass(frozen=True)
class OfficeScanner:
    """Each page draws its faults at random, up to these limits."""

    mode: Literal["bilevel", "grey", "colour"] = "grey"
    dpi: int = 200
    rotation: float = 1.5
    quarter_turns: int = 0
    noise: float = 3
    show_through: float = 0.08
    quality: int = 80
    faults: Faults = field(default_factory=Faults)
    printer: Printer = field(default_factory=Printer)
    """What printed the sheet. `simulate` uses it, before the sheet is filled in."""

    @property
    def megapixels(self) -> float:
        return _A4_SQUARE_INCHES * self.dpi**2 / 1e6 * (1 + self.faults.two_pages)

    def take(self, page: Image, rng: Random) -> Picture:
        page = in_colour(page) if self.mode == "colour" else in_grey(page)
        page = show_through(page, self.show_through * rng.random())
        page = self.faults.of_paper(page, rng)
        high, wide = page.shape[:2]
        zoom = (self.megapixels * 1e6 / (high * wide)) ** 0.5
        width, height = round(wide * zoom), round(high * zoom)
        feed = cv2.getRotationMatrix2D((wide / 2, high / 2), self.rotation * rng.uniform(-1, 1), 1)
        feed[:, 2] = feed[:, 2] + rng.normal(0, wide * 0.003, 2)
        feed = feed * [[zoom], [zoom * rng.uniform(0.994, 1.006)]]  # The rollers slip.
        image: Image = cv2.warpAffine(page, feed, (width, height), borderValue=(235, 235, 235))
        image = self.faults.of_feeder(image, rng)
        height, width = image.shape[:2]
        image = cv2.GaussianBlur(image, (3, 3), rng.uniform(0.4, 0.7))
        grain = speckle(height, width, rng, 128, self.noise * rng.uniform(0.5, 1))
        grain = in_colour(grain) if self.mode == "colour" else grain
        image = cv2.addWeighted(image, rng.uniform(0.92, 1), grain, 1, 6 - 128)
        image = self.faults.of_software(image, rng)
        if self.mode == "bilevel":
            image = cv2.threshold(image, rng.uniform(165, 195), 255, cv2.THRESH_BINARY)[1]
        turned = np.ascontiguousarray(np.rot90(image, self.quarter_turns))
        return Picture(turned, None if self.mode == "bilevel" else self.quality)


SCANNERS = {
    "office-bilevel": OfficeScanner("bilevel", dpi=300),
    "office-grey": OfficeScanner("grey"),
    "office-colour": OfficeScanner("colour"),
}
FAULTY_SCANNERS = {
    "dirty-glass": OfficeScanner(faults=Faults(streaks=3)),
    "worn-feeder": OfficeScanner(faults=Faults(slip=6, creases=1)),
    "thin-paper": OfficeScanner("colour", faults=Faults(back=0.3)),
    "whitening": OfficeScanner(faults=Faults(whitening=0.3)),
    "low-toner": OfficeScanner(printer=Printer(paleness=0.4, banding=0.4)),
    "inkjet-on-letter": OfficeScanner(printer=Printer(unprinted=15, length=279.4)),
}
