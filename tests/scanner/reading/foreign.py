"""The bundled examples as another publisher might print them, with no corner marks."""

from dataclasses import replace

from judge.puzzles.boards.drawing import BLACK, GREY, Box, Circle, Stroke, Text
from scanner.simulation import Camera, photograph, print_page
from tests.scanner.sheets.examples import printed

RULINGS = {
    "ours": ({}, 0.06),
    "fine": ({"dash": (0.06, 0.08), "colour": BLACK}, 0.04),
    "solid": ({"dash": None, "colour": GREY, "width": 0.025}, 0.05),
    "heavy": ({"dash": None, "colour": BLACK, "width": 0.035}, 0.09),
}
"""How the inner lines are drawn, or else the radius of the dots."""


def reprinted(genre, ruling):
    example, (line, radius) = printed(genre), RULINGS[ruling]

    def theirs(shape):
        if isinstance(shape, Stroke):
            return replace(shape, **line)
        if isinstance(shape, Circle):
            return replace(shape, radius=radius)
        if isinstance(shape, Text) and ruling != "ours":
            return replace(shape, size=shape.size * 1.08, bold=ruling == "heavy")
        return shape

    template = example.sheet.template
    drawing = replace(template.drawing, shapes=tuple(map(theirs, template.drawing.shapes)))
    sheet = replace(example.sheet, template=replace(template, drawing=drawing))
    return replace(example, page=print_page(sheet, 160))


def snapped(example, page, seed):
    """A photo of the page with everything but its grid blanked out."""
    grid = Box(*example.sheet.placement.box(example.sheet.template.drawing.grid)).grown(7)
    image = page.image.copy()
    image[:] = image.max()
    image[example.pixels(grid)] = page.image[example.pixels(grid)]
    return photograph(replace(page, image=image), seed, Camera(quarter_turns=seed % 4)).pixels
