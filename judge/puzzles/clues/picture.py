"""Lines and borders drawn in type."""

from collections.abc import Mapping
from typing import Any

from judge.puzzles.boards.layers import Marks
from judge.puzzles.boards.sites import Edge
from judge.puzzles.clues.table import Mistyped

_ACROSS = {"-": 1, "=": 2}
_DOWN = {"|": 1, "H": 2}


def read_picture(text: str, height: int, width: int) -> Marks:
    """Lines drawn in type between a + for each cell or point."""
    lines = text.expandtabs().split("\n")
    nodes = [number for number, line in enumerate(lines) if line.lstrip().startswith("+")]
    if len(nodes) != height:
        raise Mistyped(f"has {len(nodes)} rows of + where {height} are needed")
    indent = lines[nodes[0]].index("+")
    marks = {}
    r = -1
    for number, line in enumerate(lines):
        r += number in nodes
        if number in nodes and line[indent::2].rstrip() != "+" * width:
            raise Mistyped(f"needs {width} + signs in line with those above", number)
        for place, sign in enumerate(line, -indent):
            c, between = divmod(place, 2)
            if number in nodes and between and sign in _ACROSS and 0 <= c < width - 1:
                marks[(r, c), (r, c + 1)] = _ACROSS[sign]
            elif (
                number not in nodes
                and not between
                and sign in _DOWN
                and 0 <= c < width
                and 0 <= r < height - 1
            ):
                marks[(r, c), (r + 1, c)] = _DOWN[sign]
            elif not (sign.isspace() or sign in ".x" or (sign == "+" and number in nodes)):
                raise Mistyped(
                    f"{sign!r} in column {place + indent + 1} is not between two +", number
                )
    return marks


def write_picture(marks: Mapping[Edge, Any], height: int, width: int) -> str:
    lines = []
    for r in range(height):
        lines.append("".join("+" + " -="[marks.get(((r, c), (r, c + 1)), 0)] for c in range(width)))
        lines.append("".join(" |H"[marks.get(((r, c), (r + 1, c)), 0)] + " " for c in range(width)))
    return "".join(f"{line.rstrip()}\n" for line in lines[:-1])
