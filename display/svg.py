"""Drawings as SVG, in the drawing's own units."""

import base64
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, tostring

from judge.puzzles.boards.drawing import XY, Box, Circle, Polygon, Shape, Stroke, Text

# Browsers round and enlarge very small type, so a cell is many units wide.
_SCALE = 100
_HALF_CAPITAL = 0.36
_ANCHORS = {"left": "start", "centre": "middle", "right": "end"}


def svg(
    shapes: Iterable[Shape],
    bounds: Box,
    background: str | None = None,
    faint: Iterable[Shape] = (),
    picture: bytes = b"",
) -> str:
    """A picture of exactly `bounds`, so that pictures of one puzzle can be laid over each other.

    `faint` shapes lie under the others, and let what is behind them show.
    A `picture` lies under them all.
    """
    box = {"x": bounds.left, "y": bounds.top, "width": bounds.width, "height": bounds.height}
    sizes = {name: _length(value) for name, value in box.items()}
    root = Element(
        "svg",
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "viewBox": " ".join(sizes.values()),
            "width": sizes["width"],
            "height": sizes["height"],
            "font-family": "Helvetica, Arial, sans-serif",
            "stroke-linejoin": "round",
        },
    )
    if background:
        root.append(Element("rect", sizes, fill=background))
    if picture:
        SubElement(root, "image", sizes, href=_data_url(picture), preserveAspectRatio="none")
    if under := [_element(shape) for shape in faint]:
        SubElement(root, "g", opacity="0.5").extend(under)
    root.extend([_element(shape) for shape in shapes])
    return tostring(root, encoding="unicode")


def picture_svg(picture: bytes, below: str = "") -> str:
    """A PNG or JPEG, fitted into a square. An SVG may go in a smaller one below it."""
    size, height = {"width": "1000", "height": "1000"}, "1500" if below else "1000"
    root = Element("svg", size, xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 1000 {height}")
    root.set("height", height)
    SubElement(root, "rect", size, fill="#ffffff", height=height)
    SubElement(root, "image", size, href=_data_url(picture))
    if below:
        href = f"data:image/svg+xml;base64,{base64.b64encode(below.encode()).decode()}"
        SubElement(root, "image", size, href=href, y="1000", height="500")
    return tostring(root, encoding="unicode")


def _data_url(picture: bytes) -> str:
    kind = "png" if picture.startswith(b"\x89PNG") else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"


def _element(shape: Shape) -> Element:
    match shape:
        case Stroke():
            line = Element("polyline", _paint(None, shape.colour, shape.width))
            line.set("points", _points(shape.points))
            if shape.dash:
                line.set("stroke-dasharray", " ".join(map(_length, shape.dash)))
            else:
                line.set("stroke-linecap", "round")
            return line
        case Polygon():
            paint = _paint(shape.fill, shape.outline, shape.width)
            return Element("polygon", paint, points=_points(shape.points))
        case Circle():
            x, y = map(_length, shape.centre)
            paint = _paint(shape.fill, shape.outline, shape.width)
            return Element("circle", paint, cx=x, cy=y, r=_length(shape.radius))
        case Text():
            text = Element(
                "text",
                {"font-size": _length(shape.size), "text-anchor": _ANCHORS[shape.align]},
                transform=f"translate({_points([shape.at])}) rotate({shape.turn:g})",
                y=_length(shape.size * _HALF_CAPITAL),
                fill=shape.colour,
            )
            if shape.bold:
                text.set("font-weight", "bold")
            text.text = shape.text
            return text


def _paint(fill: str | None, outline: str | None, width: float) -> dict[str, str]:
    return {"fill": fill or "none", "stroke": outline or "none", "stroke-width": _length(width)}


def _points(points: Iterable[XY]) -> str:
    return " ".join(f"{_length(x)},{_length(y)}" for x, y in points)


def _length(cells: float) -> str:
    return f"{round(cells * _SCALE, 1):g}"
