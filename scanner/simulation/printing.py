"""The real PDF of a sheet, as the pixels that the simulated pen draws on."""

import numpy as np

from judge.boards.layers import Kind
from scanner.pictures import load_picture
from scanner.sheets import Sheet, print_sheets
from scanner.simulation.page import Page

_MM_PER_INCH = 25.4


def print_page(sheet: Sheet, dpi: int = 160) -> Page:
    """160 dots an inch suit a 3-megapixel photo, and 320 a 12-megapixel one.

    Filling leaves the page clean, so one print serves any number of answers.
    """
    placement = sheet.placement
    side = round(max(placement.page) / _MM_PER_INCH * dpi)
    coloured = any(field.layer.kind is Kind.COLOUR for field in sheet.template.fields)
    image = load_picture(print_sheets([sheet]), side=side, colour=coloured)
    across, down = np.array(image.shape[1::-1]) / placement.page
    x, y = placement.origin
    return Page(image, (x * across, y * down), placement.cell * (across + down) / 2)
