"""Genres in which symbols are placed."""

from collections.abc import Sequence

from judge.puzzles.boards.sites import edge, site_name
from judge.puzzles.formats.pzpr import places
from judge.puzzles.formats.pzpr.blocks import CountLine, Table
from judge.puzzles.formats.pzpr.codes import HEX, THREES, UP_TO_FOUR, Packed, trailing
from judge.puzzles.formats.pzpr.layout import Layout, Variant
from judge.puzzles.formats.pzpr.places import cells, outside
from judge.puzzles.formats.pzpr.regions import WALL_RUNS, WALL_TABLE, Rooms, Walled
from judge.puzzles.formats.pzpr.sections import DIGITS, Body, CountPart, Run
from judge.puzzles.formats.pzpr.tokens import (
    DISCS,
    NUMBER_CLUES,
    PENCIL,
    Contents,
    Tokens,
    clue,
    ignored,
    mark,
    named,
)
from judge.puzzles.geometries.grid import Grid
from judge.refusal import Refusal

_NUMBERS = cells(NUMBER_CLUES)


def _symbol(name: str) -> Tokens:
    return mark("symbol", named({"#": name})).noting(PENCIL)


_TREE = clue("cells", named({"1": "tree"}))


class _Trees:
    """A digit below 18 is a tree and so many empty places. The others are 1 to 18 empty places."""

    padding = 0

    def read(self, body: Body) -> Sequence[str | None]:
        bare, empty = divmod(body.number(36), 18)
        return [None if bare else "1", *[None] * empty]

    def write(self, tokens: Sequence[str | None]) -> str:
        parts = []
        for tree, empty in trailing(tokens):
            held = min(empty, 17) if tree else 0
            longest, rest = divmod(empty - held, 18)
            parts += [DIGITS[held] * bool(tree), "z" * longest, DIGITS[17 + rest] * bool(rest)]
        return "".join(parts)


_POLE = named({"1": "plus", "2": "minus"})
_HOLE = clue("holes", named({"#": 1}))
_PLATE = _HOLE | clue("cells", _POLE.after("q")) | mark("symbol", _POLE.after("a"))
_COLUMN_POLES = [outside("column_plus"), outside("column_minus")]
_ROW_POLES = [outside("row_plus"), outside("row_minus")]


class _Plates(Walled):
    """A hole is a region of one cell to us. To pzprjs such a region may hold a lone pole."""

    def inward(self, contents: Contents) -> None:
        grid, holes = Grid(contents.rows, contents.columns), contents.clues.pop("holes", {})
        walls = contents.clues.setdefault("parted", {})
        walls |= {edge(hole, other): 1 for hole in holes for other in grid.neighbours[hole]}
        super().inward(contents)
        for cell, *others in contents.clues["regions"]:
            if not others and cell not in holes:
                raise Refusal(f"a plate of one cell, at {site_name(cell)}, is not supported")

    def outward(self, contents: Contents) -> None:
        super().outward(contents)
        contents.clues["holes"] = {r[0]: 1 for r in contents.clues["regions"] if len(r) == 1}


class _GivensAndHoles:
    """Links have both or neither."""

    _runs = (
        Run(THREES, cells(clue("cells", _POLE)), "the given poles"),
        Run(Packed((None, "#"), 5), cells(_HOLE), "the holes", optional=True),
    )

    def decode(self, body: Body, contents: Contents) -> None:
        for run in self._runs if body.peek() else ():
            run.decode(body, contents)

    def encode(self, contents: Contents) -> str:
        needed = contents.clues["cells"] or contents.clues["holes"]
        return "".join(run.encode(contents) for run in self._runs) if needed else ""


LAYOUTS = [
    Layout(
        "lightup",
        "akari",
        [Table(cells((NUMBER_CLUES | _symbol("circle")).noting(r"^\+$")))],
        [Run(UP_TO_FOUR, _NUMBERS)],
        aliases=["akari", "bijutsukan"],
    ),
    Layout(
        "magnets",
        "magnets",
        [
            WALL_TABLE,
            Table(places.framed(cells(_PLATE.noting("^s[0-9]$")), _COLUMN_POLES, _ROW_POLES)),
        ],
        [
            Run(
                HEX,
                places.joined(
                    places.along_columns(*_COLUMN_POLES[::-1]), places.along_rows(*_ROW_POLES[::-1])
                ),
                "the outside clues",
            ),
            *WALL_RUNS,
            _GivensAndHoles(),
        ],
        variants={"a": Variant("Anti-magnets", genre="anti-magnets")},
        translations=[_Plates()],
    ),
    Layout(
        "mines",
        "minesweeper",
        [Table(_NUMBERS), Table(cells(_symbol("blob"))), Table(cells(ignored()), written=False)],
        [Run(HEX, _NUMBERS)],
    ),
    Layout(
        "starbattle",
        "star-battle",
        [CountLine("stars"), Rooms(), Table(cells(_symbol("star")))],
        [CountPart("stars"), *WALL_RUNS],
        translations=[Walled()],
    ),
    Layout(
        "tents",
        "tents",
        [
            Table(
                places.top_and_left(
                    (_TREE | mark("symbol", named({"A": "triangle"}))).noting("^-$")
                )
            ),
            Table(places.links(ignored("0"))),
        ],
        [Run(HEX, places.TOP_THEN_LEFT, "the outside clues"), Run(_Trees(), cells(_TREE))],
    ),
    Layout(
        "yinyang",
        "yin-yang",
        [
            Table(cells(DISCS)),
            Table(cells(mark("symbol", named({"1": "circle", "2": "blob"})).noting(PENCIL))),
        ],
        [Run(THREES, cells(DISCS))],
    ),
]
