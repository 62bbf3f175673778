"""The nodes and paths of a free graph, typed one to a line."""

import math
import re
from collections.abc import Mapping
from itertools import pairwise
from typing import TYPE_CHECKING

from judge.puzzles.boards.drawing import XY
from judge.puzzles.clues.clue import Clue
from judge.puzzles.clues.table import Mistyped, typed_lines
from judge.puzzles.geometries.graph import RADIUS, Path

if TYPE_CHECKING:
    from judge.puzzles.puzzle import Puzzle

MOST_NODES = 50
MOST_PATHS = 200
_NUMBER = r"(-?\d{1,3}(?:\.\d{0,20})?)"
_PLACE = rf"\(?{_NUMBER}(?:\s*[,;]\s*|\s+){_NUMBER}\)?"
_NODE = re.compile(rf"(\w{{1,8}})[\s:=,;]+{_PLACE}")
_PATH = re.compile(rf"([\w\s,;-]+?)(?: around {_PLACE})?(?: ?= ?(\d{{1,4}}))?")


def _place(x: str, y: str) -> XY:
    return round(float(x), 2), round(float(y), 2)


class Nodes(Clue[Mapping[str, XY]]):
    """A name and a place, right and down from the top left, such as `a 2.5,1`."""

    def __init__(self) -> None:
        self.default = {}

    def read(self, raw: object, puzzle: "Puzzle") -> Mapping[str, XY]:
        nodes: dict[str, XY] = {}
        for number, line in typed_lines(raw):
            if not (match := _NODE.fullmatch(" ".join(line.lower().split()))):
                raise Mistyped("a node is a name and a place, such as a 2.5,1", number)
            name, (x, y) = match[1], _place(match[2], match[3])
            if name in nodes or name == "around":
                raise Mistyped(f"the name {name} is taken", number)
            if not (0.5 <= x <= puzzle.columns - 0.5 and 0.5 <= y <= puzzle.rows - 0.5):
                raise Mistyped(f"{name} does not fit within the size", number)
            for other, place in nodes.items():
                if math.dist(place, (x, y)) < 2.4 * RADIUS:
                    raise Mistyped(f"{name} is too close to {other}", number)
            nodes[name] = x, y
            if len(nodes) > MOST_NODES:
                raise Mistyped(f"has more than {MOST_NODES} nodes", number)
        return nodes

    def write(self, value: Mapping[str, XY], puzzle: "Puzzle") -> object:
        return "".join(f"{name} {x:.2f},{y:.2f}\n" for name, (x, y) in value.items())


class Paths(Clue[tuple[Path, ...]]):
    """Names from the genre's `nodes`: `a b c`, or `a b c around 5,5` for an arc with that centre.

    With `totals`, a path may end in `= 17`, which is printed before its first node.
    """

    def __init__(self, *, totals: bool = False) -> None:
        self.totals = totals
        self.default = ()

    def read(self, raw: object, puzzle: "Puzzle") -> tuple[Path, ...]:
        paths = []
        for number, line in typed_lines(raw):
            try:
                paths.append(self._path(" ".join(line.lower().split()), _nodes(puzzle)))
            except ValueError as error:
                raise Mistyped(str(error), number) from None
            if len(paths) > MOST_PATHS:
                raise Mistyped(f"has more than {MOST_PATHS} paths", number)
        return tuple(paths)

    def _path(self, line: str, nodes: Mapping[str, XY]) -> Path:
        match = _PATH.fullmatch(line) if len(line) < 600 else None
        if not match or (match[4] and not self.totals):
            total = " = 17" * self.totals
            raise ValueError(f"a path is typed as a b c{total}, or a b c around 5,5{total}")
        names = re.findall(r"\w+", match[1])
        if unknown := [name for name in names if name not in nodes]:
            raise ValueError(f"there is no node {unknown[0][:20]!r}")
        ring = len(names) > 3 and names[0] == names[-1] and not match[4]
        if len(names) < 2 or len(set(names)) < len(names) - ring:
            raise ValueError("a path needs two or more nodes, each named once")
        pivot = _place(match[2], match[3]) if match[2] else None
        target = int(match[4]) if match[4] else None
        path = Path(tuple(map(list(nodes).index, names)), pivot, target)
        _check_course(path, names, nodes)
        return path

    def write(self, value: tuple[Path, ...], puzzle: "Puzzle") -> object:
        names = dict(enumerate(_nodes(puzzle)))
        return "".join(
            " ".join(names.get(node, str(node)) for node in path.nodes)
            + (f" around {path.pivot[0]:.2f},{path.pivot[1]:.2f}" if path.pivot else "")
            + ("\n" if path.total is None else f" = {path.total}\n")
            for path in value
        )


def _nodes(puzzle: "Puzzle") -> Mapping[str, XY]:
    nodes: Mapping[str, XY] = vars(puzzle).get("nodes", {})
    return nodes


def _check_course(path: Path, names: list[str], nodes: Mapping[str, XY]) -> None:
    """Refuse a path that a competitor would see otherwise than it is typed."""
    stops = [nodes[name] for name in names]
    if path.pivot:
        radii = [math.dist(path.pivot, stop) for stop in stops]
        if max(radii) - min(radii) > 0.25:
            raise ValueError("the nodes of an arc must be equally far from its centre")
    for a, b in pairwise(names):
        course = path.course(nodes[a], nodes[b], 2 + int(5 * math.dist(nodes[a], nodes[b])))
        for name, place in nodes.items():
            if name not in (a, b) and any(math.dist(place, at) < RADIUS for at in course):
                raise ValueError(f"from {a} to {b} the path runs through {name}")
    if path.total is None:
        return
    for a_at, b_at, c_at in zip(stops, stops[1:], stops[2:], strict=False):
        share = math.dist(a_at, b_at) / (math.dist(a_at, b_at) + math.dist(b_at, c_at))
        if not path.pivot and math.dist(path.between(a_at, c_at, share), b_at) > 0.2:
            raise ValueError("these nodes are not in line; an arc needs its centre: around 5,5")
    total = path.total_at(list(nodes.values()))
    for name, place in nodes.items():
        if math.dist(place, total) < RADIUS + 0.3:
            raise ValueError(f"{name} leaves no room for the total before {names[0]}")
