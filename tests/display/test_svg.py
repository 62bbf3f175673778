from xml.etree.ElementTree import fromstring

from display.svg import svg
from judge.puzzles.boards.drawing import Box, Circle, Polygon, Stroke, Text


def test_shapes_keep_their_order_and_places_within_the_bounds():
    shapes = [
        Polygon(((0, 0), (1, 0), (1, 1)), fill="#ffffff"),
        Stroke(((0, 0), (2, 0.5)), dash=(0.1, 0.2)),
        Circle((0.5, 1.5), 0.25),
    ]
    root = fromstring(svg(shapes, Box(-0.3, -0.3, 2.3, 3.3)))
    assert root.get("viewBox") == "-30 -30 260 360"
    polygon, line, circle = root
    assert polygon.get("fill") == "#ffffff"
    assert (line.get("points"), line.get("stroke-dasharray")) == ("0,0 200,50", "10 20")
    assert [circle.get(key) for key in ("cx", "cy", "r", "fill")] == ["50", "150", "25", "none"]


def test_text_stays_text():
    words = '</text><script>"&'
    (text,) = fromstring(svg([Text((0, 0), words)], Box(0, 0, 1, 1)))
    assert text.text == words
