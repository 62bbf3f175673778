"""Genres of loops, paths and strokes."""

from judge.puzzles.boards.sites import edge, site_name
from judge.puzzles.clues.signs import UNKNOWN
from judge.puzzles.formats.pzpr.blocks import Table
from judge.puzzles.formats.pzpr.codes import (
    HEX,
    THREES,
    UP_TO_FOUR,
    Gapped,
    Packed,
    put_arrow,
    put_hex,
    take_arrow,
    take_hex,
)
from judge.puzzles.formats.pzpr.layout import Layout, Variant
from judge.puzzles.formats.pzpr.places import all_borders, cells, links, points
from judge.puzzles.formats.pzpr.sections import Run
from judge.puzzles.formats.pzpr.tokens import (
    ARROW,
    BORDER,
    DISCS,
    LINE,
    NUMBER_CLUES,
    SHADE,
    WHOLE,
    Contents,
    clue,
    ignored,
    mark,
    named,
)
from judge.puzzles.geometries.grid import STEPS, Grid, step
from judge.refusal import Refusal

_NUMBERS = cells(NUMBER_CLUES)
_LINES = Table(links(LINE))
_VISITS_ALL = {"f": Variant("the loop visits everything", "visits_all")}

_TREES = cells(clue("cells", named({"*": "tree"})))
_ARROWS = cells(clue("cells", ARROW) | clue("cells", named({"#": ("", UNKNOWN)})))
_ARROW_RUN = [Run(Gapped(take_arrow, put_arrow, "a"), _ARROWS)]
_CORNERS = points(clue("corners"))
_WINDS = cells(
    (clue("cells", named({"#": UNKNOWN})) | clue("cells", WHOLE)).refusing({"-": "a ? clue"})
)
_WIND_CODE = Gapped(
    lambda body: "#" if body.took("+") else take_hex(body),
    lambda token: "+" if token == "#" else put_hex(token),
)


class _Winds:
    """pzprjs draws an arrow in each cell where we draw a line into it."""

    def inward(self, contents: Contents) -> None:
        grid = Grid(contents.rows, contents.columns)
        for cell, by in contents.answer.pop("wind", {}).items():
            if (start := step(cell, by, -1)) not in grid:
                raise Refusal(
                    f"a line from outside the grid, at {site_name(cell)}, is not supported"
                )
            contents.answer.setdefault("line", {})[edge(start, cell)] = 1

    def outward(self, contents: Contents) -> None:
        grid, drawn = Grid(contents.rows, contents.columns), contents.answer.get("line", {})
        contents.answer["wind"] = winds = {}
        for start in contents.clues["cells"]:
            for by in STEPS:
                for cell in grid.ray(start, by):
                    if edge(step(cell, by, -1), cell) not in drawn:
                        break
                    winds[cell] = by


LAYOUTS = [
    Layout(
        "geradeweg",
        "straight-loop",
        [Table(_NUMBERS), _LINES],
        [Run(HEX, _NUMBERS)],
        variants=_VISITS_ALL,
    ),
    Layout(
        "gokigen",
        "slalom",
        [
            Table(_CORNERS),
            Table(cells(mark("stroke", named({"1": "falling", "2": "rising"})).noting("^[-+]$"))),
        ],
        [Run(UP_TO_FOUR, _CORNERS)],
        variants={"d": Variant("an old encoding; open the link and export it again")},
    ),
    Layout(
        "hashikake",
        "hashi",
        [Table(_NUMBERS), Table(links(mark("line", named({"1": 1, "2": 2})).noting("^-1$", "0")))],
        [Run(HEX, _NUMBERS)],
        aliases=["hashi", "bridges"],
    ),
    Layout(
        "mashu",
        "masyu",
        [Table(cells(DISCS)), _LINES],
        [Run(THREES, cells(DISCS))],
        aliases=["masyu", "pearl"],
        variants=_VISITS_ALL,
    ),
    Layout(
        "numlin",
        "numberlink",
        [Table(_NUMBERS), _LINES],
        [Run(HEX, _NUMBERS)],
        aliases=["numberlink"],
    ),
    Layout(
        "simpleloop",
        "woodland-trail",
        [Table(_TREES), _LINES],
        [Run(Packed((None, "*"), 5), _TREES)],
    ),
    Layout(
        "slither",
        "slitherlink",
        [Table(_NUMBERS), Table(cells(ignored("0"))), Table(all_borders(BORDER))],
        [Run(UP_TO_FOUR, _NUMBERS)],
        aliases=["slitherlink"],
        older_files=[[Table(_NUMBERS), Table(all_borders(BORDER))]],
        variants=_VISITS_ALL,
    ),
    Layout(
        "walllogic",
        "four-winds",
        [
            Table(_WINDS),
            Table(cells(mark("wind", named(dict(zip("1234", STEPS, strict=True)))).noting("^-$"))),
        ],
        [Run(_WIND_CODE, _WINDS)],
        translations=[_Winds()],
    ),
    Layout(
        "yajilin",
        "yajilin",
        [Table(_ARROWS), Table(cells(SHADE)), _LINES],
        _ARROW_RUN,
        aliases=["yajirin"],
        other_links={"b": _ARROW_RUN},  # Only the editor's way to show clue cells.
        variants={"o": Variant("shaded cells lie outside the loop")},
    ),
]
