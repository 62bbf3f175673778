"""The problem layer as what is seen at each place, in the words that signs understand."""

import math
import re

from judge.puzzles.boards.drawing import XY
from judge.puzzles.clues.signs import Look
from judge.puzzles.formats.penpa.page import Page, Stamp, Written
from judge.puzzles.formats.penpa.points import CORNERS, SIDES

RINGS = {6: "white", 7: "black", 11: "red"}
_FILLS = {1: "black", 4: "black", 3: "grey", 8: "grey", 2: "green", 5: "blue", 6: "red"}
_COLOURS = {0: "hidden", 2: "green", 3: "grey", 4: "white", 8: "blue", 9: "blue", 10: "red"}
_ARROWS = ("up", "left", "right", "down", "up-left", "up-right", "down-left", "down-right")
_COMPASS = ("left", "up-left", "up", "up-right", "right", "down-right", "down", "down-left")
_SHIP = ("single", "middle", "left", "top", "right", "bottom", "water", "water")
_NAMES: dict[str, dict[int, str]] = {
    r"circle_\w+": {1: "white circle", 8: "white circle", 2: "black blob"},
    r"square_LL": {2: "block"},
    r"ox_[BEG]": {1: "circle", 2: "triangle", 3: "square", 4: "cross", 7: "cross"},
    r"battleship_[BGW]": dict(enumerate(_SHIP, 1)),
    r"tents": {1: "tree", 2: "tent triangle", 3: "water"},
    r"star": dict.fromkeys((1, 2, 3), "star"),
    r"math(_G)?": {2: "plus", 3: "minus"},
    r"sun_moon": {1: "sun", 2: "moon", 3: "bulb circle", 4: "mine blob", 5: "mine blob"},
    r"kakuro": {1: "split", 2: "block", 3: "split", 4: "block", 5: "split"},
    r"compass": dict.fromkeys((1, 2, 3), "compass"),
    r"line": {1: "across", 2: "down", 3: "falling", 4: "rising"},
    r"arrow_(S|Short|[BN]_[BGW])": {n: f"arrow-{way}" for n, way in enumerate(_COMPASS, 1)},
}


def names_of(stamp: Stamp) -> str:
    """Parted by spaces. A symbol that we have no word for keeps Penpa+'s."""
    for families, names in _NAMES.items():
        if re.fullmatch(families, stamp.family) and stamp.number in names:
            return names[stamp.number]
    return f"{stamp.family[:30]}:{stamp.number}".removesuffix(":None").replace(" ", "_")


def arrowed(written: Written) -> tuple[str, str | None]:
    """A text without its arrow, and the arrow's direction."""
    match = re.fullmatch(r"(.*)_([0-7])", written.text) if written.mode == "2" else None
    return (match[1].strip(), _ARROWS[int(match[2])]) if match else (written.text, None)


def looks_of(page: Page) -> dict[XY, Look]:
    marks, points = page.problem, page.points
    looks: dict[XY, Look] = {}
    if points.grid == "square":
        every = {(c + 0.5, r + 0.5) for r in range(points.rows) for c in range(points.columns)}
        looks = {at: {"fill": "hole"} for at in every - points.cells}
    for at, colour in marks.surface.items():
        looks.setdefault(at, {})["fill"] = _FILLS.get(colour, "coloured")
    for at, stamp in marks.stamps.items():
        look, names = looks.setdefault(at, {}), names_of(stamp)
        look["fill" if names == "block" else "symbol"] = "black" if names == "block" else names
    for at, written in marks.texts.items():
        text, arrow = arrowed(written)
        part = "candidates" if written.mode == "7" else "text"
        if written.mode == "small":
            at, part = _corner(at)
        look = looks.setdefault(at, {})
        if written.style in RINGS and written.mode != "small":
            look["ring"], text = RINGS[written.style], text or "?"
        if text:
            look[part] = text
            dark = "fill" in look or "symbol" in look
            if written.style in _COLOURS and not (written.style == 4 and dark):
                look["colour"] = _COLOURS[written.style]
        if arrow:
            look["arrow"] = arrow
    return {at: look for at, look in looks.items() if look}


def _corner(at: XY) -> tuple[XY, str]:
    centre = math.floor(at[0]) + 0.5, math.floor(at[1]) + 0.5
    offset = round(at[0] - centre[0], 2), round(at[1] - centre[1], 2)
    return centre, next((k for k, it in (CORNERS | SIDES).items() if it == offset), "small")


def described(look: Look) -> str:
    words = {
        "text": "the text {!r}",
        "arrow": "an arrow ({})",
        "ring": "a {} ring",
        "colour": "{} type",
        "fill": "a cell's fill ({})",
        "symbol": "the symbol {!r}",
        "cage": "a cage",
        "candidates": "the candidates {}",
    }
    return " with ".join(
        words.get(part, "the small text {!r}").format(value[:40]) for part, value in look.items()
    )
