"""Holds what the product finds in a typeset folder against the truth."""

import json
import resource
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from hall.paper.booklets.drafting import find
from judge.refusal import Refusal
from scanner.booklets.document import Booklet
from scanner.booklets.found import Need

_SLACK = 0.3  # Of a cell, at each side of a box.
_SAME = {"blob": "circle"}  # A bulb is a disc, filled or not.


@dataclass
class Score:
    genres: dict = field(default_factory=lambda: defaultdict(Counter))
    failures: list = field(default_factory=list)
    pages: int = 0
    seconds: float = 0
    megabytes: float = 0


def _site(value):
    return tuple(map(_site, value)) if isinstance(value, list) else value


def _marks(pairs, printed):
    """Marks as a set. One that is printed already changes no answer."""
    return frozenset(
        (str(kind), _site(site), _SAME.get(value, value))
        for kind, marks in pairs
        for site, value in marks
        if _site(site) not in _site(printed.get(kind, []))
    )


def key_fault(key, truth):
    """What is wrong, if anything. It must accept the true answer, and accept nothing untrue."""

    def marks(layers):
        return _marks([(layer.kind, layer.marks) for layer in layers], truth["printed"])

    required = marks(layer for layer in key.layers if layer.need is Need.REQUIRED)
    choices = [layer for layer in key.layers if layer.need is Need.ALTERNATIVE]
    accepted = [required | marks([layer]) for layer in choices] or [required]
    answer, *others = (
        _marks(way.items(), truth["printed"]) for way in (truth["key"], *truth["other_keys"])
    )
    untrue = [way for way in accepted if way not in (answer, *others)]
    if answer in accepted and not untrue:
        return None
    way = (untrue or accepted)[0]
    extra, missing = sorted(way - answer), sorted(answer - way)
    needs = ", ".join(f"{layer.kind} {layer.need}" for layer in key.layers)
    return f"[{needs}] {len(extra)} extra {extra[:3]}, {len(missing)} missing {missing[:3]}"


def _overlap(a, b):
    """The share of both boxes together that they have in common."""
    common = max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, min(a[3], b[3]) - max(a[1], b[1]))
    return common / (sum((box[2] - box[0]) * (box[3] - box[1]) for box in (a, b)) - common)


def _grid_fault(grid, truth):
    if grid is None:
        return "not understood as a grid"
    slack = _SLACK * (truth["box"][2] - truth["box"][0]) / truth["columns"]
    # A page that leans may have been levelled, or left as it is.
    boxes = truth["box"], truth.get("level_box", truth["box"])
    off = min(max(abs(a - b) for a, b in zip(grid.box, box, strict=True)) for box in boxes)
    if (grid.rows, grid.columns) == (truth["rows"], truth["columns"]) and off <= slack:
        return None
    return f"{grid.rows}x{grid.columns} for {truth['rows']}x{truth['columns']}, {off:.1f} mm off"


def _checks(truth, found, key, with_keys):
    """The name of each count that this grid belongs to, and its fault or None."""
    fault = _grid_fault(found.grid, truth) if found else "nothing there"
    if truth["example"]:
        yield "examples", "taken for a puzzle" if found and not found.example else None
        return
    fault = fault or ("taken for an example" if found.example else None)
    yield "found", fault
    points = found.points if found else None
    yield "points", None if points == truth["points"] else f"{points} for {truth['points']}"
    if not with_keys:
        return
    solution = truth["solution"]
    paired = key and key.page == solution["page"] and _overlap(key.area, solution["box"]) > 0.4
    fault = fault or (None if paired else "another solution" if key else "no solution")
    yield "paired", fault
    fault = fault or key_fault(key, truth)
    yield "right", fault and f"{fault} (solutions page {solution['page']})"
    if key and key.layers and not key.unsure and not key.doubts:
        yield "sure", fault


def compare(truths, found, keys):
    """`keys` has an item for each of `found`, or is None when only grids are scored."""
    score, left = Score(), dict(enumerate(found))
    for truth in truths:
        near = {
            i: _overlap(one.grid.box if one.grid else one.area, truth["box"])
            for i, one in left.items()
            if one.page == truth["page"]
        }
        best = max((i for i in near if near[i] > 0.3), key=near.get, default=None)
        key = keys[best] if keys and best is not None else None
        for name, fault in _checks(truth, left.pop(best, None), key, keys is not None):
            score.genres[truth["genre"]].update({f"{name} of": 1, name: int(not fault)})
            if fault:
                where = f"page {truth['page']}, {truth['genre']} {truth.get('number', '')}"
                score.failures.append(f"{where}: {name.upper()}: {fault}")
    for one in left.values():
        if not one.example:
            name = "false grids" if one.grid else "false figures"
            score.genres["(no puzzle)"][name] += 1
            score.failures.append(f"page {one.page}: {name.upper()}: {[*map(round, one.area)]}")
    return score


def measure(folder, with_keys):
    """Meant for a process of its own, whose peak memory it reports."""
    start, booklet, refused = time.perf_counter(), folder / "booklet.pdf", []
    try:
        found, keys, _ = find(booklet, folder / "solutions.pdf" if with_keys else None)
    except Refusal as refusal:
        refused = [f"REFUSED: {refusal}"]
        found, keys, _ = find(booklet, None)
    seconds = time.perf_counter() - start
    truths = json.loads((folder / "truth.json").read_text("utf-8"))
    score = compare(truths, found, keys if with_keys else None)
    score.genres, score.failures = dict(score.genres), refused + score.failures
    score.pages, score.seconds = len(Booklet(booklet)), seconds
    score.megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return score
