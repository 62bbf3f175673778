"""A simulated solver with a pencil, and simulated cameras. The same seed gives the same picture."""

import numpy as np

from judge.boards.layers import Answer
from judge.reading import Template
from scanner.simulation.camera import CAMERAS, Camera
from scanner.simulation.filling import fill
from scanner.simulation.office import SCANNERS, OfficeScanner
from scanner.simulation.page import Page
from scanner.simulation.picture import Picture
from scanner.simulation.printing import print_page
from scanner.simulation.slips import half_finished, possible_slips, slip
from scanner.simulation.writer import Writer

__all__ = [
    "DEVICES",
    "Camera",
    "OfficeScanner",
    "Page",
    "Picture",
    "Writer",
    "fill",
    "half_finished",
    "photograph",
    "possible_slips",
    "print_page",
    "simulate",
    "slip",
]

Device = Camera | OfficeScanner
DEVICES: dict[str, Device] = {**CAMERAS, **SCANNERS}


def photograph(page: Page, seed: int, device: Device | str = "phone") -> Picture:
    device = DEVICES[device] if isinstance(device, str) else device
    return device.take(page.image, np.random.default_rng([seed, 5]))


def simulate(
    page: Page,
    template: Template,
    answer: Answer,
    seed: int,
    writer: Writer | None = None,
    device: Device | str = "phone",
) -> bytes:
    """The picture file of a printed page with the answer drawn on it."""
    filled = fill(page, template, answer, writer or Writer.random(seed), seed)
    return photograph(filled, seed, device).encoded()
