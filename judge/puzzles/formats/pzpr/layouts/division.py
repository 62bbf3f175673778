"""Genres that divide the grid."""

from judge.puzzles.clues.signs import UNKNOWN
from judge.puzzles.formats.pzpr.blocks import Table
from judge.puzzles.formats.pzpr.codes import BITS, HEX, Gapped, put_hex, take_hex
from judge.puzzles.formats.pzpr.layout import Layout, Variant
from judge.puzzles.formats.pzpr.places import cells, inner_borders, links_across, links_down
from judge.puzzles.formats.pzpr.sections import Body, Run
from judge.puzzles.formats.pzpr.tokens import (
    BORDER,
    NUMBER_CLUES,
    WRITTEN,
    Spelling,
    Tokens,
    clue,
    whole,
)

_NUMBERS = cells(NUMBER_CLUES)
_BORDERS = Table(inner_borders(BORDER.refusing({"-?X": "a given border"})))
_GIVEN_BORDER = Tokens().refusing({"1": "a given border"})


def _compass(token: str) -> tuple[int, ...]:
    right, down, left, up = (UNKNOWN if n == "-1" else whole(n) for n in token.split(","))
    return up, down, left, right


def _take_compass(body: Body) -> str:
    if body.took("_"):
        return "#"
    up, down, left, right = (take_hex(body).replace("-", "-1") for _ in range(4))
    return f"{right},{down},{left},{up}"


def _put_compass(token: str) -> str:
    return "".join(put_hex("-" if n == UNKNOWN else str(n)) for n in _compass(token))


_COMPASSES = cells(
    clue("cells", Spelling(_compass, lambda n: f"{n[3]},{n[1]},{n[2]},{n[0]}")).refusing(
        {"[#*_x]": "a hole in the grid"}
    )
)

LAYOUTS = [
    Layout(
        "compass",
        "compass",
        [Table(_COMPASSES), _BORDERS],
        [Run(Gapped(_take_compass, _put_compass), _COMPASSES)],
        implied={"clue_in_region": True},
    ),
    Layout(
        "fillomino",
        "fillomino",
        [Table(_NUMBERS), Table(cells(WRITTEN)), _BORDERS],
        [
            Run(HEX, _NUMBERS),
            Run(BITS, links_across(_GIVEN_BORDER), "the upright borders", optional=True),
            Run(BITS, links_down(_GIVEN_BORDER), "the level borders", optional=True),
        ],
        variants={"t": Variant("regions of at most three cells")},
    ),
    Layout("shikaku", "shikaku", [Table(_NUMBERS), _BORDERS], [Run(HEX, _NUMBERS)]),
]
