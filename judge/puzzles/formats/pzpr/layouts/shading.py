"""Genres in which cells are shaded."""

from collections.abc import Sequence

from judge.puzzles.formats.pzpr import places
from judge.puzzles.formats.pzpr.bank import Bank, TickedPieces
from judge.puzzles.formats.pzpr.blocks import Table
from judge.puzzles.formats.pzpr.codes import (
    BITS,
    HEX,
    Gapped,
    Single,
    digits,
    put_hex,
    take_hex,
    trailing,
)
from judge.puzzles.formats.pzpr.layout import Layout, Variant
from judge.puzzles.formats.pzpr.places import cells
from judge.puzzles.formats.pzpr.regions import WALL_RUNS, WALL_TABLE, Rooms, Walled
from judge.puzzles.formats.pzpr.sections import DIGITS, Body, Run
from judge.puzzles.formats.pzpr.tokens import (
    NUMBER,
    NUMBER_CLUES,
    SHADE,
    WHOLE,
    Spelling,
    Tokens,
    clue,
    ignored,
    named,
)

_NUMBERS = cells(NUMBER_CLUES)
_SHADING = Table(cells(SHADE))
_NOTES = Table(cells(ignored()), written=False)

_TAPA = clue(
    "cells",
    Spelling(
        lambda token: tuple(map(NUMBER.parse, token.split(","))),
        lambda runs: ",".join(map(NUMBER.spell, runs)),
    ),
)
# By how many numbers a clue has: the first code, and the base in which they are its digits.
_TAPA_CODES = {2: (360, 6), 3: (396, 4), 4: (460, 2)}


def _take_tapa(body: Body) -> str:
    if body.took("."):
        return "-"
    if (first := body.number(16)) < 10:
        return "1,1,1,1" if first == 9 else str(first)
    code = first * 36 + body.number(36)
    count, (start, base) = max(entry for entry in _TAPA_CODES.items() if entry[1][0] <= code)
    return ",".join(digits(code - start, base, count)).replace("0", "-")


def _put_tapa(token: str) -> str:
    runs = token.replace("-", "0").split(",")
    if len(runs) == 1 or token == "1,1,1,1":
        return {"-": ".", "1,1,1,1": "9"}.get(token, token)
    start, base = _TAPA_CODES[len(runs)]
    return digits(start + int("".join(runs), base), 36, 2)


_HITORI = Single(
    lambda body: "-" if body.took("%") else str(body.number(36, 2 if body.took("-") else 1)),
    lambda n: (
        "%25" if n == "-" else digits(int(n), 36) if int(n) < 36 else f"-{digits(int(n), 36, 2)}"
    ),
)

_INNER_CLUE = Tokens().refusing({".+": "a clue inside the grid"})
_PAVING_TOP, _PAVING_LEFT = (clue(name, WHOLE).noting("", "-1") for name in ("top", "left"))

_SEGMENTS = ("water", "top", "bottom", "left", "right", "middle", "single")
_SEGMENT = (
    clue("cells", named({str(n): name for n, name in enumerate(_SEGMENTS)} | {"-": "any"}))
    .noting("^c")
    .refusing({"7|8|9|10": "the corner of a bent ship"})
)

_DOT = clue("corners", named({"1": "black"}))
_HOLE = {"[x1]": "a hole in the grid"}


class _Dots:
    """A digit is so many empty places and then a dot. A full stop is 36 empty places."""

    padding = 0

    def read(self, body: Body) -> Sequence[str | None]:
        return [None] * 36 if body.took(".") else [*[None] * body.number(36), "1"]

    def write(self, tokens: Sequence[str | None]) -> str:
        gaps = [empty for _, empty in trailing(tokens)]
        text = "".join("." * (gap // 36) + DIGITS[gap % 36] for gap in gaps)
        return text[:-1] if tokens and gaps[-1] % 36 == 0 else text


def _lits(name: str, genre: str) -> Layout:
    return Layout(
        name,
        genre,
        [WALL_TABLE, _SHADING],
        WALL_RUNS,
        older_files=[[Rooms(), _SHADING]],
        variants={"d": Variant("an old encoding; open the link and export it again")},
        translations=[Walled()],
    )


LAYOUTS = [
    Layout(
        "battleship",
        "battleships",
        [Bank(), Table(places.top_and_left(_SEGMENT)), _SHADING, TickedPieces()],
        [Run(HEX, places.TOP_THEN_LEFT, "the outside clues"), Run(HEX, cells(_SEGMENT)), Bank()],
    ),
    Layout(
        "cave",
        "cave",
        [Table(_NUMBERS), _SHADING, _NOTES],
        [Run(HEX, _NUMBERS)],
        aliases=["bag", "corral", "correl"],
    ),
    Layout("hitori", "hitori", [Table(_NUMBERS), _SHADING, _NOTES], [Run(_HITORI, _NUMBERS)]),
    _lits("invlitso", "inverted-lits"),
    _lits("lits", "lits"),
    Layout(
        "nurikabe",
        "nurikabe",
        [Table(cells((NUMBER_CLUES | SHADE).noting(r"^\+$")))],
        [Run(HEX, _NUMBERS)],
    ),
    Layout(
        "pentatouch",
        "touching-pentominos",
        [Bank(), Table(places.points(_DOT)), Table(cells(SHADE.refusing(_HOLE))), TickedPieces()],
        [
            # The empty places after the last dot are written as if one more dot followed.
            Run(_Dots(), places.inner_points(_DOT), "the dots", open_ended=True),
            Run(BITS, cells(Tokens().refusing(_HOLE)), optional=True),
            Bank(),
        ],
    ),
    Layout(
        "tapa",
        "tapa",
        [Table(cells((_TAPA | SHADE).noting(r"^\+$")))],
        [Run(Gapped(_take_tapa, _put_tapa), cells(_TAPA))],
    ),
    Layout(
        "tilepaint",
        "crazy-paving",
        [
            Rooms(),
            Table(places.framed(cells(_INNER_CLUE), [_PAVING_TOP], [_PAVING_LEFT], corner="0")),
            _SHADING,
        ],
        [
            *WALL_RUNS,
            Run(HEX, cells(_INNER_CLUE)),
            Run(Single(take_hex, put_hex), places.TOP_THEN_LEFT, "the outside clues"),
        ],
        translations=[Walled()],
    ),
]
