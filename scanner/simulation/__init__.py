"""A simulated solver with a pencil, and simulated cameras. The same seed gives the same picture."""

import numpy as np

from judge.puzzles.boards.layers import Answer
from judge.puzzles.reading import Template
from scanner.simulation.camera import CAMERAS, FAULTY_CAMERAS, Camera
from scanner.simulation.faults import Faults
from scanner.simulation.filling import fill
from scanner.simulation.office import FAULTY_SCANNERS, SCANNERS, OfficeScanner
from scanner.simulation.page import Page, Picture
from scanner.simulation.printing import Printer, print_page
from scanner.simulation.slips import half_finished, possible_slips, slip
from scanner.simulation.writer import Writer

__all__ = [
    "DEVICES",
    "FAULTY",
    "Camera",
    "Faults",
    "OfficeScanner",
    "Page",
    "Picture",
    "Printer",
    "Writer",
    "fill",
    "half_finished",
    "misprint",
    "photograph",
    "possible_slips",
    "print_page",
    "simulate",
    "slip",
]

Device = Camera | OfficeScanner
FAULTY: dict[str, Device] = {**FAULTY_CAMERAS, **FAULTY_SCANNERS}
DEVICES: dict[str, Device] = {**CAMERAS, **SCANNERS, **FAULTY}


def misprint(page: Page, seed: int, device: Device | str) -> Page:
    """A clean page with the faults of the device's printer."""
    device = DEVICES[device] if isinstance(device, str) else device
    return device.printer.take(page, np.random.default_rng([seed, 6]))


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
    page = misprint(page, seed, device)
    filled = fill(page, template, answer, writer or Writer.random(seed), seed)
    return photograph(filled, seed, device).encoded()
