"""Suraromu, which pzprjs calls slalom. Its oldest files and links number gates, not blocks."""

from dataclasses import replace

from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.formats.pzpr.blocks import Table
from judge.puzzles.formats.pzpr.codes import HEX, Gapped, put_arrow, take_arrow
from judge.puzzles.formats.pzpr.layout import Layout
from judge.puzzles.formats.pzpr.places import Places, Rows, cells, links
from judge.puzzles.formats.pzpr.sections import Body, Code, Run, Section
from judge.puzzles.formats.pzpr.tokens import (
    ARROW,
    LINE,
    WHOLE,
    Contents,
    Spelling,
    Tokens,
    clue,
    named,
    whole,
)
from judge.puzzles.geometries.grid import DOWN, LEFT, RIGHT, UP, step
from judge.refusal import Refusal

_KINDS = clue("cells", named({"o": "start", "#": "block", "i": "gate-down", "-": "gate-across"}))
_OLD_GATES = {"i": "gate-down", "w": "gate-across"}
_NUMBERED_GATE = Spelling(lambda token: (_OLD_GATES[token[0]], whole(token[1:])), str)
_PLAIN = clue("numbers", Spelling(lambda token: ("", whole(token)), str))
_POINTING = clue("numbers", ARROW)
# The steps to the two ends of a gate, each with the direction that points back at it.
_ENDS = {
    "gate-down": ((UP, "down"), (DOWN, "up")),
    "gate-across": ((LEFT, "right"), (RIGHT, "left")),
}


class _Numbers:
    """A numbered cell is a block, and a gate's number goes on the blocks at its ends."""

    def inward(self, contents: Contents) -> None:
        kinds = contents.clues.setdefault("cells", {})
        numbers = contents.clues.setdefault("numbers", {})
        kinds |= dict.fromkeys(numbers, "block")
        gates = contents.clues.pop("gate_numbers", {})
        for cell, (kind, number) in contents.clues.pop("numbered_gates", {}).items():
            kinds[cell], gates[cell] = kind, number
        ends = {cell: _blocks_at_ends(cell, kinds) for cell in gates}
        for cell in sorted(gates, key=lambda cell: len(ends[cell])):
            clues = {block: (direction, gates[cell]) for block, direction in ends[cell]}
            free = [block for block in clues if numbers.get(block, clues[block]) == clues[block]]
            if not free:
                raise Refusal(f"the gate at {site_name(cell)} has no block to carry its number")
            numbers[free[0]] = clues[free[0]]

    def outward(self, contents: Contents) -> None:
        pass


def _blocks_at_ends(gate: Cell, kinds: dict[Cell, str]) -> list[tuple[Cell, str]]:
    found = []
    for by, direction in _ENDS[kinds[gate]]:
        cell = gate
        while kinds.get(cell) == kinds[gate]:
            cell = step(cell, by)
        if kinds.get(cell) == "block":
            found.append((cell, direction))
    return found


def _blocks(tokens: Tokens) -> Places:
    return lambda board: [
        [
            (at, tokens)
            for at, kind in sorted(board.clues.get("cells", {}).items())
            if kind == "block"
        ]
    ]


def _gates(board: Contents) -> Rows:
    kinds = board.clues.get("cells", {})
    firsts = [
        at for at, k in kinds.items() if k in _ENDS and kinds.get(step(at, _ENDS[k][0][0])) != k
    ]
    return [[(at, clue("gate_numbers", WHOLE)) for at in firsts]]


class _Start:
    def decode(self, body: Body, contents: Contents) -> None:
        body.slash("the start")
        cell = divmod(body.count("the start"), contents.columns)
        if contents.clues.setdefault("cells", {}).setdefault(cell, "start") != "start":
            raise Refusal(
                f"the start, {site_name(cell)}, is on a block or a gate; is the link cut off?"
            )

    def encode(self, contents: Contents) -> str:
        starts = [cell for cell, kind in contents.clues["cells"].items() if kind == "start"]
        return "".join(f"/{r * contents.columns + c}" for r, c in starts)


def _link(code: Code, numbered: Places) -> list[Section]:
    kinds = clue("cells", named({"1": "block", "2": "gate-down", "3": "gate-across"}))
    return [
        Run(Gapped(lambda body: str(body.take("123") + 1), str, "4"), cells(kinds)),
        Run(code, numbered, "the gates' numbers"),
        _Start(),
    ]


_LINES = Table(links(replace(LINE, notes="^-1|[udlr]$")))
_OLDEST = _KINDS | clue("cells", named(_OLD_GATES)) | clue("numbered_gates", _NUMBERED_GATE)
_FILE = [Table(cells(_POINTING | _KINDS)), _LINES]

LAYOUTS = [
    Layout(
        "slalom",
        "suraromu",
        _FILE,
        _link(Gapped(take_arrow, put_arrow), _blocks(_POINTING)),
        aliases=["suraromu"],
        older_files=[
            [Table(cells(_OLDEST)), _LINES],
            [Table(cells(_KINDS | _PLAIN)), _LINES],
            _FILE,
        ],
        other_links={"p": _link(HEX, _blocks(_PLAIN)), "": _link(HEX, _gates)},
        link_flag="d",
        translations=[_Numbers()],
    )
]
