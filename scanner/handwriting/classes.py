"""What the network tells apart. It has a head for each kind of layer, so O never rivals 0."""

from itertools import accumulate
from string import ascii_uppercase, digits

EMPTY = "empty"  # Bare paper, an erasure, or ink from the grid and the cells around.
NOTES = "notes"  # Small candidates, and no final answer.
CROSSED_OUT = "crossed out"
OTHER = "other"  # Ink that is none of the head's classes.
NO_ANSWER = (EMPTY, NOTES, CROSSED_OUT, OTHER)

ARROWS = tuple(f"arrow_{point}" for point in ("e", "se", "s", "sw", "w", "nw", "n", "ne"))
SYMBOLS = (
    *("circle", "cross", "blob", "dot", "star", "triangle", "plus", "minus", "square", "tick"),
    *("slash", "backslash", "bar", "diamond", *ARROWS),
)

HEADS: dict[str, tuple[str, ...]] = {
    "units": (*digits, *NO_ANSWER, "cross"),
    "tens": tuple(digits),  # 0 for a number of one digit.
    "letter": (*NO_ANSWER, *ascii_uppercase),
    "symbol": (*NO_ANSWER, *SYMBOLS),
}

COLUMNS = {
    head: slice(end - len(names), end)
    for (head, names), end in zip(HEADS.items(), accumulate(map(len, HEADS.values())), strict=True)
}
"""Where each head lies in a row of the network's output."""
