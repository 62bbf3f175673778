"""All that a link holds, checked and placed."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from judge.puzzles.boards.drawing import XY
from judge.puzzles.formats.penpa.packing import DAMAGED, inflate, unpack
from judge.puzzles.formats.penpa.points import Points
from judge.refusal import Refusal

FIGURES = {
    "line": "a line",
    "freeline": "a line",
    "lineE": "an edge",
    "freelineE": "an edge",
    "deletelineE": "an erased grid line",
    "wall": "a wall",
    "cage": "a cage",
    "killercages": "a killer cage",
    "thermo": "a thermometer",
    "nobulbthermo": "a thermometer",
    "arrows": "an arrow from a circle",
    "direction": "an arrow",
    "squareframe": "a frame",
    "polygon": "a polygon",
}
_MOST_MARKS = 40_000
_ESCAPES = {"C": ",", "D": "\n", "E": "&", "F": "="}


class Written(NamedTuple):
    text: str
    style: int
    mode: str


class Stamp(NamedTuple):
    family: str
    number: int | None
    """None where the symbol is a set of parts that are each on or off."""
    over: bool = True

    def __str__(self) -> str:
        return f"the symbol {self.family[:30]}" + f" {self.number}" * (self.number is not None)


class Figure(NamedTuple):
    kind: str
    """A key of FIGURES."""
    points: tuple[XY, ...]
    style: int = 0


@dataclass
class Marks:
    """The problem layer or the answer layer."""

    surface: dict[XY, int] = field(default_factory=dict)
    texts: dict[XY, Written] = field(default_factory=dict)
    stamps: dict[XY, Stamp] = field(default_factory=dict)
    figures: list[Figure] = field(default_factory=list)


@dataclass(frozen=True)
class Page:
    points: Points
    ruling: tuple[str, ...]
    """The style of the grid's lines, of its dots and of its frame."""
    title: str
    author: str
    rules: str
    tags: list[str]
    problem: Marks
    answer: Marks
    solution: Any
    """The lists that a solve link is checked against, or None."""
    alternatives: bool
    checked: list[str]
    """The kinds of mark in those lists, where the setter chose some."""


def read_page(link: str) -> Page:
    lines, solution = unpack(link)
    if lines[0][:1].isdigit():
        raise Refusal("is in Penpa's old format; open it in Penpa+ and share it again")
    try:
        return _page(lines + [""] * 18, solution)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise Refusal(f"{DAMAGED}: what it unpacks to is not a puzzle") from None


def _page(lines: list[str], solution: str | None) -> Page:
    if re.fullmatch(r"[0-9:]+", lines[7]):  # A solver's clone has its timer ahead of the settings.
        lines[7] = lines[8]
    header = lines[0].split(",") + [""] * 22
    points = Points(header[0], int(header[1]), int(header[2]), json.loads(lines[5]))
    if header[4:7] != ["0", "1", "1"]:
        raise Refusal("a turned or mirrored Penpa+ board is not supported")
    if header[21] and re.search(r'"url":"[^"]', inflate(header[21], "background")):
        raise Refusal("a background image is not supported")
    if lines[13] in ("true", "1") and _coloured(json.loads(lines[14])):
        raise Refusal("custom colours are not supported; turn them off in Penpa+")
    mode = json.JSONDecoder().raw_decode(lines[2])[0]
    grid, dots, frame = map(str, mode["grid"] if isinstance(mode, dict) else mode)
    alternatives = header[20] == "true"
    settings = json.loads(lines[16 if alternatives else 7] or "{}") if solution else {}
    return Page(
        points,
        (grid, dots, frame),
        _plain(header[15].removeprefix("Title:"))[:200],
        _plain(header[16].removeprefix("Author:"))[:200],
        _plain(re.sub(r"</?[a-zA-Z][^<>]{0,200}>", " ", header[18])),
        [_plain(tag)[:50] for tag in json.loads(lines[17] or "[]")[:50]],
        _marks(json.loads(lines[3]), points),
        _marks(json.loads(lines[4] or "{}"), points),
        solution and json.loads(solution),
        alternatives,
        [re.sub(r"^sol_(or_)?", "", name) for name, on in settings.items() if on],
    )


def _plain(text: str) -> str:
    text = re.sub(r"%2([C-F])", lambda match: _ESCAPES[match[1]], text)
    return " ".join("".join(sign if sign.isprintable() else " " for sign in text).split())


def _coloured(layer: Mapping[str, Any]) -> bool:
    return any(
        any(marks.values() if isinstance(marks, dict) else marks)
        for name, marks in layer.items()
        if not name.startswith("command_")
    )


def _marks(layer: Mapping[str, Any], points: Points) -> Marks:
    marks = Marks()
    for name, entries in layer.items():
        if name.startswith("command_") or not entries:
            continue
        if name not in (*FIGURES, "surface", "number", "numberS", "symbol"):
            raise Refusal(f"Penpa+'s {name[:30]!r} marks are not supported")
        if isinstance(entries, list) and name in FIGURES:
            _limit(sum(len(path or ()) + 1 for path in entries))
            marks.figures += (Figure(name, tuple(map(points.at, it))) for it in entries if it)
            continue
        _limit(len(entries))
        for key, entry in entries.items():
            _add(marks, name, tuple(map(points.at, key.split(",", 1))), entry, points)
    return marks


def _limit(count: int) -> None:
    if count > _MOST_MARKS:
        raise Refusal(f"has more than {_MOST_MARKS:,} marks of one kind")


def _add(marks: Marks, name: str, ends: tuple[XY, ...], entry: Any, points: Points) -> None:
    if name in FIGURES:
        marks.figures.append(Figure(name, tuple(sorted(ends)), int(str(entry))))
        return
    (at,) = ends
    if name == "surface":
        if isinstance(entry, list) and len(entry) > 1:
            raise Refusal(f"a cell of several colours {points.where(at)} is not supported")
        marks.surface[at] = int(str(entry[0] if isinstance(entry, list) else entry))
    elif name == "symbol":
        number = None if isinstance(entry[0], list) else int(str(entry[0]))
        if number is not None or any(entry[0]):
            marks.stamps[at] = Stamp(_plain(entry[1]), number, entry[2:] != [1])
    else:
        text, mode = entry[0], "small" if name == "numberS" else str(entry[2])
        if isinstance(text, list):  # Candidates, each on or off.
            text = "".join(str(digit) for digit, on in enumerate(text[:9], 1) if on)
        if not isinstance(text, str | int):
            raise TypeError(text)
        marks.texts[at] = Written(_plain(str(text)), int(str(entry[1])), mode)
