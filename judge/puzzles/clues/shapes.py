"""A free drawing, typed as one primitive a line."""

import re
from collections.abc import Iterator
from dataclasses import MISSING, fields
from typing import TYPE_CHECKING, Any

from judge.puzzles.boards.drawing import XY, Circle, Polygon, Shape, Stroke, Text
from judge.puzzles.clues.clue import Clue
from judge.puzzles.clues.table import Mistyped

if TYPE_CHECKING:
    from judge.puzzles.puzzle import Puzzle

MOST_SHAPES = 20_000
_MOST_POINTS = 500
_LONGEST_TEXT = 200
_MARGIN = 20
_KINDS: dict[str, type[Shape]] = {
    "line": Stroke,
    "polygon": Polygon,
    "circle": Circle,
    "text": Text,
}
_RANGES = {"width": (0.005, 1), "radius": (0.01, 64), "size": (0.05, 5), "turn": (-360, 360)}
_WORD = re.compile(r'"(?:[^"]|"")*"|\S+')


class Shapes(Clue[tuple[Shape, ...]]):
    """Such as `circle 1.5,0.5 radius=0.4 fill=#d9d9d9` or `text 0.5,0.5 "A B" size=0.3`."""

    def __init__(self, *, under: bool = False) -> None:
        self.under = under
        self.default = ()

    def read(self, raw: object, puzzle: "Puzzle") -> tuple[Shape, ...]:
        if not isinstance(raw, str):
            raise Mistyped("must be text in quotes, with one shape on each line")
        shapes = []
        for number, line in enumerate(raw.split("\n")):
            try:
                if words := _WORD.findall(line):
                    shapes.append(_shape(words, puzzle))
            except ValueError as error:
                raise Mistyped(str(error), number) from None
            if len(shapes) > MOST_SHAPES:
                raise Mistyped(f"has more than {MOST_SHAPES:,} shapes", number)
        return tuple(shapes)

    def write(self, value: tuple[Shape, ...], puzzle: "Puzzle") -> object:
        return "".join(f"{' '.join(_words(shape))}\n" for shape in value)

    def draw(self, value: tuple[Shape, ...], puzzle: "Puzzle") -> Iterator[Shape]:
        return iter(value)


def _shape(words: list[str], puzzle: "Puzzle") -> Shape:
    name = words[0].lower()
    if name not in _KINDS:
        raise ValueError(f"{name[:20]!r} is not one of {', '.join(_KINDS)}")
    place, *others = fields(_KINDS[name])
    known = [field.name for field in others]
    points: list[XY] = []
    given: dict[str, Any] = {}
    for word in words[1:]:
        key, equals, value = word.lower().partition("=")
        if word.startswith('"'):
            key, setting = "text", _text(word)
        elif not equals:
            points.append(_pair(word, -_MARGIN, puzzle.columns + _MARGIN, puzzle.rows + _MARGIN))
            continue
        else:
            key = key.replace("color", "colour")
            setting = _setting(key, value) if key in known else None
        if key not in known or key in given:
            raise ValueError(f"a {name} has one each of {', '.join(known)}, not {word[:20]!r}")
        given[key] = setting
    least, most = {"line": (2, _MOST_POINTS), "polygon": (3, _MOST_POINTS)}.get(name, (1, 1))
    if not least <= len(points) <= most:
        needed = "one point" if most == 1 else f"{least} to {most} points"
        raise ValueError(f"a {name} needs {needed}, such as 1.5,2")
    for field in others:
        if field.default is MISSING and field.name not in given:
            raise ValueError(f"a {name} needs its {field.name}")
    given[place.name] = points[0] if most == 1 else tuple(points)
    return _KINDS[name](**given)


def _text(word: str) -> Any:
    text = word[1:-1].replace('""', '"')
    if not word.endswith('"') or not 0 < len(text) <= _LONGEST_TEXT or not text.isprintable():
        raise ValueError(f"a text is 1 to {_LONGEST_TEXT} printable characters in double quotes")
    return text


def _setting(key: str, value: str) -> Any:
    if key in _RANGES:
        return _number(value, *_RANGES[key])
    if key == "dash":
        return _pair(value, 0.02, 5, 5)
    if key == "align" and value in ("left", "centre", "center", "right"):
        return value.replace("center", "centre")
    if key == "bold" and value in ("true", "false"):
        return value == "true"
    if key in ("fill", "outline") and value == "none":
        return None
    if key in ("fill", "outline", "colour") and re.fullmatch(r"#[0-9a-f]{6}", value):
        return value
    wanted = {"align": "left, centre or right", "bold": "true or false", "text": "in double quotes"}
    raise ValueError(f"{key} must be {wanted.get(key, 'a colour such as #d9d9d9')}")


def _number(text: str, low: float, high: float) -> float:
    if not re.fullmatch(r"-?(\d{1,4}(\.\d{0,20})?|\.\d{1,20})", text):
        raise ValueError(f"{text[:20]!r} is not a number")
    if not low <= float(text) <= high:
        raise ValueError(f"{text} is not from {low:g} to {high:g}")
    return round(float(text), 3) + 0.0


def _pair(text: str, low: float, high_x: float, high_y: float) -> XY:
    x, comma, y = text.partition(",")
    if not comma or not y:
        raise ValueError(f"{text[:20]!r} is not two numbers with no space, such as 1.5,2")
    return _number(x, low, high_x), _number(y, low, high_y)


def _words(shape: Shape) -> Iterator[str]:
    yield next(name for name, kind in _KINDS.items() if isinstance(shape, kind))
    place, *others = fields(shape)
    points = getattr(shape, place.name)
    yield from map(_spelled, points if place.name == "points" else [points])
    for field in others:
        value = getattr(shape, field.name)
        if field.name == "text":
            yield '"' + value.replace('"', '""') + '"'
        elif value != field.default:
            yield f"{field.name}={_spelled(value)}"


def _spelled(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_spelled, value))
    return f"{round(value, 3) + 0.0:g}" if isinstance(value, float) else str(value).lower()
