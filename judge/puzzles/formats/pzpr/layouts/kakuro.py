"""Kakuro. pzprjs keeps the first row and column of black cells outside its grid."""

import string

from judge.puzzles.formats.pzpr.blocks import Table
from judge.puzzles.formats.pzpr.codes import Gapped, Single
from judge.puzzles.formats.pzpr.layout import Layout
from judge.puzzles.formats.pzpr.places import Rows, cells, framed
from judge.puzzles.formats.pzpr.sections import DIGITS, Body, Run
from judge.puzzles.formats.pzpr.tokens import WHOLE, WRITTEN, Contents, Spelling, clue, whole

_CHARACTERS = DIGITS[:20] + string.ascii_uppercase + "-"


def _sum(token: str) -> int:
    return 0 if token == "-1" else whole(token)


def _sums(token: str) -> tuple[int, int]:
    across, down = token.split(",")
    return _sum(across), _sum(down)


def _take_sum(body: Body) -> str:
    return str(body.take(_CHARACTERS) % 46)


def _put_sum(token: str) -> str:
    return _CHARACTERS[_sum(token) or -1]


def _take_sums(body: Body) -> str:
    if body.took("."):
        return "0,0"
    down = _take_sum(body)
    return f"{_take_sum(body)},{down}"


def _put_sums(token: str) -> str:
    return "".join(map(_put_sum, reversed(token.split(",")))).replace("--", ".")


_BLACK = cells(clue("cells", Spelling(_sums, lambda s: f"{s[0] or -1},{s[1] or -1}")), first=1)
_TOP, _LEFT = (clue(name, WHOLE).noting("^0$", "-1") for name in ("top", "left"))


def _beside_white_cells(board: Contents) -> Rows:
    black = board.clues.get("cells", {})
    return [
        [(c, _TOP) for c in range(board.columns) if (1, c + 1) not in black],
        [(r, _LEFT) for r in range(board.rows) if (r + 1, 1) not in black],
    ]


class _Margin:
    def inward(self, contents: Contents) -> None:
        top, left = contents.clues.pop("top", {}), contents.clues.pop("left", {})
        black = contents.clues.setdefault("cells", {})
        black |= {(0, c + 1): (0, top.get(c, 0)) for c in range(-1, contents.columns)}
        black |= {(r + 1, 0): (left.get(r, 0), 0) for r in range(contents.rows)}

    def outward(self, contents: Contents) -> None:
        black = contents.clues["cells"].items()
        contents.clues["top"] = {c - 1: down for (r, c), (_, down) in black if down and not r}
        contents.clues["left"] = {r - 1: sum_ for (r, c), (sum_, _) in black if sum_ and not c}


LAYOUTS = [
    Layout(
        "kakuro",
        "kakuro",
        [Table(framed(_BLACK, [_TOP], [_LEFT], corner="0")), Table(cells(WRITTEN, first=1))],
        [
            Run(Gapped(_take_sums, _put_sums, "k"), _BLACK),
            Run(Single(_take_sum, _put_sum, "-"), _beside_white_cells, "the outer sums"),
        ],
        translations=[_Margin()],
        margin=1,
    )
]
