"""Which blocks each genre's pzprv3 file has."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from judge.formats.pzpr import blocks
from judge.formats.pzpr.blocks import Contents


@dataclass(frozen=True)
class Layout:
    genre: str
    blocks: Sequence[Callable[[Contents], None]]
    variants: Mapping[str, str] = field(default_factory=dict)
    """The option that each variant letter turns on."""
    newest: int = 0
    one_size: bool = False


def _pearl(token: str) -> str:
    if token not in ("1", "2"):
        raise ValueError(token)
    return "white" if token == "1" else "black"


def _runs(token: str) -> tuple[int, ...]:
    return tuple(map(blocks.number, token.split(",")))


def _slither_notes(contents: Contents) -> None:
    if contents.version >= 1:
        list(contents.cells())


_VISITS_ALL = {"f": "visits_all"}

LAYOUTS = {
    "fillomino": Layout(
        "fillomino", [blocks.clue_cells, blocks.written_numbers, blocks.inner_borders]
    ),
    "mashu": Layout("masyu", [partial(blocks.clue_cells, parse=_pearl), blocks.lines], _VISITS_ALL),
    "nurikabe": Layout("nurikabe", [blocks.clues_and_shading]),
    "slither": Layout(
        "slitherlink", [blocks.clue_cells, _slither_notes, blocks.all_borders], _VISITS_ALL, 1
    ),
    "sudoku": Layout("sudoku", [blocks.clue_cells, blocks.written_numbers], one_size=True),
    "tapa": Layout("tapa", [partial(blocks.clues_and_shading, parse=_runs)]),
}
LAYOUTS["masyu"] = LAYOUTS["mashu"]
