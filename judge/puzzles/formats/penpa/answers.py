"""The answer that a link carries, as its solution or in its answer layer."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.puzzles.boards.drawing import XY, box_around
from judge.puzzles.boards.layers import STROKES, Answer, Kind
from judge.puzzles.boards.sites import Value
from judge.puzzles.formats.penpa.looks import names_of
from judge.puzzles.formats.penpa.packing import DAMAGED
from judge.puzzles.formats.penpa.page import Marks, Page, Stamp
from judge.puzzles.puzzle import Puzzle
from judge.refusal import Refusal

_LISTS = ("surface", "loopline", "loopedge", "wall", "number", "symbol")
_FAMILIES = {"A": "circle_M", "B": "tri", "C": "arrow_S", "D": "battleship_B", "E": "star"}
_FAMILIES |= {"D+": "battleship_B+", "F": "tents", "G": "math", "H": "sun_moon", "I": "sun_moon"}
_COUNTED = {
    "circle_M": (1, 2),
    "tri": (1, 2, 3, 4),
    "arrow_S": (1, 2, 3, 4, 5, 6, 7, 8),
    "battleship_B": (1, 2, 3, 4, 5, 6),
    "battleship_B+": (1, 2, 3, 4),
    "star": (1, 2, 3),
    "tents": (2,),
    "math": (2, 3),
    "math_G": (2, 3),
    "sun_moon": (3, 4, 5),
}
"""The symbols that Penpa+ counts as answers. The others are notes."""
_LONE = {"star": "1E", "tent": "2F", "akari": "3H", "mine": "4I", "battleship": "2D"}
_MOST_ENTRIES = 40_000


class Mark(NamedTuple):
    kind: Kind
    at: tuple[XY, ...]
    """A cell's centre, or the two ends of a line or border."""
    values: tuple[Value, ...] = (1,)
    """The names that a layer may know it by."""


def read_answers(page: Page) -> list[list[Mark]]:
    """Each way that the link accepts. Empty if it has no answer."""
    if page.solution is None:
        ways = [list(_drawn(page.answer))]
    elif any(name.endswith("_exact") for name in page.checked):
        raise Refusal("a solution that is checked by its exact colours is not supported")
    else:
        try:
            ways = _listed(page)
        except (ValueError, TypeError, LookupError, AttributeError):
            raise Refusal(f"{DAMAGED}: its solution is not a list of marks") from None
    return [way for way in ways if way]


def _listed(page: Page) -> list[list[Mark]]:
    if sum(map(len, page.solution)) > _MOST_ENTRIES:
        raise Refusal(f"its solution has more than {_MOST_ENTRIES:,} marks")
    lists = zip(page.checked if page.alternatives else _LISTS, page.solution, strict=True)
    ways = [[_entry(page, name, entry) for entry in entries] for name, entries in lists]
    return ways if page.alternatives else [[mark for way in ways for mark in way]]


def _entry(page: Page, name: str, entry: str) -> Mark:
    first, _, rest = entry.partition(",")
    at = page.points.at(first)
    if name in ("surface", "square"):
        return Mark(Kind.SHADE, (at,))
    if name == "number":
        return _written(at, rest)
    if name in ("loopline", "loopedge", "wall"):
        second, _, times = rest.partition(",")
        ends = tuple(sorted((at, page.points.at(second))))
        return _joining(name, ends, {"": 1, "1": 1, "2": 2}[times])
    code = {"symbol": rest, "math": f"{rest}G", **_LONE}.get(name)
    if code is None:
        raise Refusal(f"a solution with {name[:20]} marks as an alternative is not supported")
    return _stamped(at, Stamp(_FAMILIES[code[1:]], int(code[0])))


def _drawn(marks: Marks) -> Iterator[Mark]:
    yield from (Mark(Kind.SHADE, (at,)) for at, n in marks.surface.items() if n in (1, 3, 4, 8))
    for at, (text, _, mode) in marks.texts.items():
        if text and (mode in ("1", "5", "6", "10") or (mode == "7" and len(text) == 1)):
            yield _written(at, text)
    for at, stamp in marks.stamps.items():
        if (stamp.family, stamp.number) == ("square_LL", 2):
            yield Mark(Kind.SHADE, (at,))
        elif stamp.number in _COUNTED.get(stamp.family, ()):
            yield _stamped(at, stamp)
    for kind, ends, style in marks.figures:
        if len(ends) == 2 and style in (3, 30) and re.fullmatch(r"(free)?lineE?|wall", kind):
            name = kind if kind == "wall" else "loopedge" if kind.endswith("E") else "loopline"
            yield _joining(name, ends, 2 if style == 30 else 1)


def _written(at: XY, text: str) -> Mark:
    if re.fullmatch(r"[0-9]{1,9}", text):
        return Mark(Kind.NUMBER, (at,), (int(text),))
    return Mark(Kind.LETTER, (at,), (text[:20].upper(),))


def _stamped(at: XY, stamp: Stamp) -> Mark:
    if stamp.family.startswith("battleship"):
        return Mark(Kind.SHADE, (at,))
    return Mark(Kind.SYMBOL, (at,), tuple(names_of(stamp).split()))


def _joining(name: str, ends: tuple[XY, ...], times: int) -> Mark:
    x, y = centre = box_around(ends).centre
    if name != "loopline" and x % 1 == y % 1 == 0.5:
        offsets = tuple((end[0] - x, end[1] - y) for end in ends)
        for stroke, its_ends in STROKES.items():
            if offsets == its_ends:
                return Mark(Kind.STROKE, (centre,), (stroke,))
    return Mark(Kind.LINE if name == "loopline" else Kind.BORDER, ends, (times,))


def place(marks: list[Mark], puzzle: Puzzle) -> tuple[Answer, list[Mark]]:
    """The answer that these marks make, and those of them that no layer has a place for."""
    geometry, sites = puzzle.geometry, {}
    for layer in reversed(list(puzzle.layers.values())):
        for site in layer.sites:
            spot = geometry.spot(layer.kind, site)
            at = tuple(sorted(spot)) if layer.kind.on_edges else (box_around(spot).centre,)
            sites[layer.kind, at] = layer, site
    answer: Answer = {}
    left = []
    for mark in marks:
        if (mark.kind, mark.at) not in sites:
            left.append(mark)
            continue
        layer, site = sites[mark.kind, mark.at]
        value = next((it for it in mark.values if it in layer.values), mark.values[-1])
        if value == "blob" and set(layer.values) == {"circle", "cross"}:
            value = "cross"
        answer.setdefault(layer.name, {})[site] = value
    return answer, left
