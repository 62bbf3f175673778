"""Draws what was read on a picture: marks in blue, doubts in amber and faults in red."""

import io
from functools import cache
from importlib.resources import files
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from hall.paper.stacks.files import Page
from hall.workers.files import picture
from hall.workers.orders import unpack_key
from judge.puzzles.boards.drawing import XY, Box, box_around
from judge.puzzles.boards.layers import Kind
from judge.puzzles.boards.sites import Site, Value, is_edge
from judge.puzzles.reading import Field, Template
from judge.refusal import Refusal
from judge.verdicts.findings import Finding, answer_of, doubts_of, faults_of
from judge.verdicts.verdict import Verdict
from scanner.pictures import Picture

READ, DOUBT, FAULT = (0, 95, 220), (255, 160, 0), (215, 20, 40)
_VERDICTS = {Verdict.CORRECT: (0, 125, 60), Verdict.INCORRECT: FAULT}
_SIDE, _GAP, _LINE = 1000, 20, 32
_MOST_FAULTS = 4


def write_overlay(
    target: Path, page: Page, caption: str, key: bytes, finding: Finding, straightened: bytes
) -> None:
    puzzle = (
        _Puzzle(unpack_key(key).template, straightened).drawn(finding) if straightened else None
    )
    image = _draw(picture(page.file, page.number - 1), caption, puzzle, finding)
    try:
        image.save(target, "JPEG", quality=88)
    except OSError as error:
        raise Refusal(error.strerror or str(error)) from None


def _draw(shot: Picture, caption: str, puzzle: Image.Image | None, finding: Finding) -> Image.Image:
    """The whole picture, and beside it the straightened puzzle if there is one."""
    whole = Image.fromarray(shot)
    whole.thumbnail((700, 700) if puzzle else (_SIDE, _SIDE))
    parts, faults = [whole, puzzle] if puzzle else [whole], faults_of(finding)
    notes = [f"Fault: {fault}" for fault in faults[:_MOST_FAULTS]]
    if len(faults) > _MOST_FAULTS:
        notes.append(f"and {len(faults) - _MOST_FAULTS} more")
    if finding.reason and f"Fault: {finding.reason}" not in notes:
        notes.insert(0, finding.reason)
    if finding.notation:
        notes.insert(0, f"Notation: {finding.notation}")

    top = _GAP + _LINE * (2 + len(notes))
    width = sum(part.width + _GAP for part in parts) + _GAP
    width = max(width, *(int(_font(22).getlength(it)) + 2 * _GAP for it in (caption, *notes)))
    image = Image.new("RGB", (width, top + max(it.height for it in parts) + 2 * _GAP), "white")
    pen = ImageDraw.Draw(image)
    colour = _VERDICTS.get(finding.verdict, (170, 100, 0))
    pen.text((_GAP, 8), finding.verdict.value, colour, _font(30, "Bold"))
    for number, line in enumerate((caption, *notes), 1):
        pen.text((_GAP, _GAP + number * _LINE - 4), line, "black", _font(22))
    left = _GAP
    for part in parts:
        image.paste(part, (left, top + _GAP))
        left += part.width + _GAP
    legend = (("read", READ), ("doubt", DOUBT), ("fault", FAULT)) if puzzle else ()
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

    def drawn(self, finding: Finding) -> Image.Image:
        faulty = {(site, fault.at_points) for fault in faults_of(finding) for site in fault.sites}
        for site, at_points in faulty:
            self._blame(self._spot(site, at_points))
        for doubt in doubts_of(finding):
            self._doubt(doubt.box)
        answer = answer_of(finding)
        for field in self.template.fields:
            marks = answer.get(field.layer.name, {})
            for site, spot in field.spots.items():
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

    def _doubt(self, box: Box) -> None:
        corners = [at * side for at, side in zip(box, self.image.size * 2, strict=True)]
        self.pen.rounded_rectangle(corners, 6, None, DOUBT, self._width(0.06))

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
