"""Draws what was read on a picture: marks in blue, doubts in amber and faults in red."""

import io
from functools import cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

from judge.boards.drawing import XY, Box, box_around
from judge.boards.layers import Kind
from judge.boards.sites import Site, Value, is_edge
from judge.reading import Field, Place, Template
from judge.verdict import Marking, Verdict
from scanner.pictures import Picture

READ, DOUBT, FAULT = (0, 95, 220), (255, 160, 0), (215, 20, 40)
_VERDICTS = {Verdict.CORRECT: (0, 125, 60), Verdict.INCORRECT: FAULT}
_SIDE, _GAP, _LINE = 1000, 20, 32
_MOST_FAULTS = 4


def draw(
    picture: Picture, caption: str, template: Template | None, marking: Marking, straightened: bytes
) -> Image.Image:
    """The whole picture, and beside it the straightened puzzle if there is one."""
    whole = Image.fromarray(picture)
    whole.thumbnail((700, 700) if template else (_SIDE, _SIDE))
    parts = [whole, _Puzzle(template, straightened).drawn(marking)] if template else [whole]
    notes = [f"Fault: {fault}" for fault in marking.faults[:_MOST_FAULTS]]
    if len(marking.faults) > _MOST_FAULTS:
        notes.append(f"and {len(marking.faults) - _MOST_FAULTS} more")
    if marking.reason and f"Fault: {marking.reason}" not in notes:
        notes.insert(0, marking.reason)

    top = _GAP + _LINE * (2 + len(notes))
    width = sum(part.width + _GAP for part in parts) + _GAP
    width = max(width, *(int(_font(22).getlength(it)) + 2 * _GAP for it in (caption, *notes)))
    image = Image.new("RGB", (width, top + max(it.height for it in parts) + 2 * _GAP), "white")
    pen = ImageDraw.Draw(image)
    colour = _VERDICTS.get(marking.verdict, (170, 100, 0))
    pen.text((_GAP, 8), marking.verdict.value, colour, _font(30, "Bold"))
    for number, line in enumerate((caption, *notes), 1):
        pen.text((_GAP, _GAP + number * _LINE - 4), line, "black", _font(22))
    left = _GAP
    for part in parts:
        image.paste(part, (left, top + _GAP))
        left += part.width + _GAP
    legend = (("read", READ), ("doubt", DOUBT), ("fault", FAULT)) if template else ()
    for number, (name, colour) in enumerate(legend):
        left = width - 330 + 110 * number
        pen.rectangle((left, 22, left + 18, 40), colour)
        pen.text((left + 26, 15), name, "black", _font(22))
    return image


@cache
def _font(size: int, weight: str = "Regular") -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(str(files("manimgx_fonts") / "NotoSans[wght].ttf"), size)
    font.set_variation_by_name(weight)
    return font


class _Puzzle:
    def __init__(self, template: Template, straightened: bytes) -> None:
        self.template, self.bounds = template, template.drawing.bounds
        self.cell = _SIDE / max(self.bounds.width, self.bounds.height)
        size = round(self.bounds.width * self.cell), round(self.bounds.height * self.cell)
        self.image = Image.open(io.BytesIO(straightened)).resize(size).convert("RGB")
        self.pen = ImageDraw.Draw(self.image, "RGBA")

    def drawn(self, marking: Marking) -> Image.Image:
        faulty = {(site, fault.at_points) for fault in marking.faults for site in fault.sites}
        for site, at_points in faulty:
            self._blame(self._spot(site, at_points))
        for field in self.template.fields:
            marks = marking.answer.get(field.layer.name, {})
            for site, spot in field.spots.items():
                if Place(field.layer.name, site) in marking.doubts:
                    self._doubt(spot)
                if site in marks and site not in field.layer.givens:
                    self._mark(field, spot, marks[site])
        return self.image

    def _pixels(self, *points: XY) -> list[XY]:
        left, top = self.bounds.left, self.bounds.top
        return [((x - left) * self.cell, (y - top) * self.cell) for x, y in points]

    def _width(self, cells: float) -> int:
        return max(2, round(cells * self.cell))

    def _spot(self, site: Site, at_points: bool) -> tuple[XY, ...]:
        """Rules also blame clues, points and cells of puzzles whose marks lie only on edges."""
        for field in self.template.fields:
            if field.layer.at_points == at_points and site in field.spots:
                return field.spots[site]
        if is_edge(site):
            return tuple(box_around(self._spot(end, at_points)).centre for end in site)
        row, column = site
        assert isinstance(row, int) and isinstance(column, int)
        if at_points:
            return ((column, row),)
        return (column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1)

    def _blame(self, spot: tuple[XY, ...]) -> None:
        points = self._pixels(*spot)
        if len(spot) > 2:
            self.pen.polygon(points, (*FAULT, 60))
        elif len(spot) == 2:
            self.pen.line(points, (*FAULT, 90), self._width(0.25))
        else:
            self.pen.circle(points[0], 0.22 * self.cell, (*FAULT, 110))

    def _doubt(self, spot: tuple[XY, ...]) -> None:
        box = box_around(spot).grown(0.16 if len(spot) == 2 else -0.02)
        self.pen.rounded_rectangle(self._box(box), 6, None, DOUBT, self._width(0.06))

    def _box(self, box: Box) -> list[XY]:
        return self._pixels((box.left, box.top), (box.right, box.bottom))

    def _mark(self, field: Field, spot: tuple[XY, ...], value: Value) -> None:
        """Small or thin, so that the pencil shows beside it."""
        box = box_around(spot)
        if field.layer.kind.on_edges:
            self.pen.line(self._pixels(*spot), (*READ, 190), self._width(0.045))
        elif field.layer.kind is Kind.SHADE:
            dot = Box(*box.centre, *box.centre).grown(0.13)
            self.pen.rectangle(self._box(dot), READ, "white", 2)
        else:
            size = round(self.cell * min(0.3, 1.3 / len(str(value)))) + 2
            [corner] = self._pixels((box.right - 0.08, box.top + 0.1))
            font = _font(size, "Bold")
            self.pen.text(corner, str(value), READ, font, "rt", stroke_width=2, stroke_fill="white")
