"""Genres that are filled with numbers or letters."""

import string

from judge.puzzles.formats.pzpr import places
from judge.puzzles.formats.pzpr.blocks import CountLine, Table
from judge.puzzles.formats.pzpr.codes import HEX, THREES
from judge.puzzles.formats.pzpr.layout import Layout
from judge.puzzles.formats.pzpr.places import Places, cells, outside
from judge.puzzles.formats.pzpr.regions import WALL_RUNS, WALL_TABLE, Walled
from judge.puzzles.formats.pzpr.sections import CountPart, Run
from judge.puzzles.formats.pzpr.tokens import (
    NUMBER_CLUES,
    PENCIL,
    WHOLE,
    WRITTEN,
    Spelling,
    Tokens,
    clue,
    mark,
    named,
)
from judge.puzzles.geometries.grid import SIDES

_GIVENS = cells(NUMBER_CLUES)
_GIVEN_OR_WRITTEN = clue("cells", WHOLE.after("q")) | WRITTEN
_LETTERS = dict(enumerate(string.ascii_uppercase, 1))
_LETTER = named({str(n): letter for n, letter in _LETTERS.items()})
_FIRST_LETTER = named({str(n): (letter, 1) for n, letter in _LETTERS.items()})
_DOT = named({"1": "white", "2": "black"})
_DOTS = places.joined(
    places.with_right_neighbour(clue("dots_right", _DOT).noting("", "0")),
    places.with_lower_neighbour(clue("dots_below", _DOT).noting("", "0")),
)


def _all_round(inner: Tokens, spelling: Spelling) -> Table:
    top, bottom, left, right = (outside(side, spelling) for side in SIDES)
    return Table(places.framed(cells(inner.noting(PENCIL)), [top], [left], bottom, right))


def _four_sides(spelling: Spelling) -> Places:
    along = (places.along_columns, places.along_columns, places.along_rows, places.along_rows)
    return places.joined(*(a(outside(s, spelling)) for a, s in zip(along, SIDES, strict=True)))


LAYOUTS = [
    Layout(
        "doppelblock",
        "double-block",
        [
            Table(
                places.top_and_left(
                    (_GIVEN_OR_WRITTEN | mark("shade", named({"-": 1}))).noting(r"^\+|\[.*\]$")
                )
            )
        ],
        [Run(HEX, places.TOP_THEN_LEFT, "the outside clues"), Run(HEX, _GIVENS, optional=True)],
    ),
    Layout(
        "easyasabc",
        "easy-as-abc-numbers",
        [
            CountLine("letters"),
            _all_round(clue("cells", _LETTER.after("q")) | mark("letter", _LETTER), _FIRST_LETTER),
        ],
        [
            CountPart("letters"),
            Run(HEX, _four_sides(_FIRST_LETTER), "the outside clues"),
            Run(HEX, cells(clue("cells", _LETTER)), optional=True),
        ],
    ),
    Layout(
        "kropki", "kropki", [Table(_DOTS), Table(cells(WRITTEN))], [Run(THREES, _DOTS, "the dots")]
    ),
    Layout(
        "skyscrapers",
        "skyscrapers",
        [_all_round(_GIVEN_OR_WRITTEN, WHOLE)],
        [Run(HEX, _four_sides(WHOLE), "the outside clues"), Run(HEX, _GIVENS, optional=True)],
        aliases=["building", "skyscraper"],
    ),
    Layout(
        "sudoku",
        "sudoku",
        [Table(_GIVENS), Table(cells(WRITTEN))],
        [Run(HEX, _GIVENS)],
        one_size=True,
    ),
    Layout(
        "suguru",
        "suguru",
        [WALL_TABLE, Table(_GIVENS), Table(cells(WRITTEN))],
        [*WALL_RUNS, Run(HEX, _GIVENS)],
        translations=[Walled()],
    ),
]
