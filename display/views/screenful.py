"""A screenful of crops or thumbnails, and the words of each question."""

from typing_extensions import TypedDict

from display.views.evidence import scan_path
from judge.marking.replies import could_earn_bonus
from judge.marking.tiles import Tile
from judge.puzzles.boards.layers import Kind
from judge.rounds.round import Round
from judge.verdicts.triage import Ask, Crop

_EMPTY = {
    Kind.NUMBER: "should hold no number, apart from notes",
    Kind.LETTER: "should hold no letter, apart from notes",
    Kind.SYMBOL: "should hold no symbol, apart from notes",
    Kind.SHADE: "should not be shaded",
    Kind.HALF: "should have no shaded half",
    Kind.COLOUR: "should have no colour",
    Kind.STICKER: "should have no sticker",
    Kind.STROKE: "should have no line",
    Kind.LINE: "should have no line between the two rings",
    Kind.BORDER: "should have no border between the two rings",
}
_MARKED = {
    Kind.NUMBER: "should all be {}",
    Kind.LETTER: "should all be {}",
    Kind.SYMBOL: "should show the symbol: {}",
    Kind.SHADE: "should be shaded",
    Kind.HALF: "should have the {} half shaded",
    Kind.COLOUR: "should be {}",
    Kind.STICKER: "should have a sticker",
    Kind.STROKE: "should have a line: {}",
    Kind.LINE: "should have a line between the two rings",
    Kind.BORDER: "should have a border between the two rings",
}
_ARROWS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
_WORDS = {
    **{"nw": "top left", "ne": "top right", "sw": "bottom left", "se": "bottom right"},
    **{"falling": "\\", "rising": "/", "blob": "black circle"},
    **{f"arrow_{name}": sign for name, sign in zip(_ARROWS, "↑↗→↘↓↙←↖", strict=True)},
}


class TileJson(TypedDict):
    scan: int
    part: int
    crop: int
    edition: int
    entrant: int
    item: int
    picture: str
    """A crop itself, as a data URL, or the path of a thumbnail."""
    spot: list[tuple[float, float]]
    minor: bool
    """Whether a minor mistake may be proposed."""


class TileGroup(TypedDict):
    heading: str
    notation: str
    tiles: list[TileJson]


class Screenful(TypedDict):
    groups: list[TileGroup]
    by_eye: bool
    """Whether each thumbnail must be marked right or wrong. Otherwise only exceptions are."""
    item: int | None
    solution: str | None
    missed: int
    """How many checks this judge has missed in this round."""
    hold_ms: int


def should(ask: Ask) -> str:
    if ask.value is None:
        return _EMPTY[ask.kind]
    if ask.kind is Kind.LINE and ask.value == 2:
        return "should have a double line between the two rings"
    return _MARKED[ask.kind].format(_WORDS.get(str(ask.value), ask.value))


def tile_view(round_: Round, tile: Tile, crop: Crop | None) -> TileJson:
    booklet = round_.booklets[tile.scan.entrant]
    return {
        "scan": tile.scan.number,
        "part": tile.part,
        "crop": tile.crop,
        "edition": len(tile.scan.earlier),
        "entrant": tile.scan.entrant,
        "item": tile.item,
        "picture": f"data:image/jpeg;base64,{crop.jpeg}"
        if crop
        else scan_path(tile.scan.number, "straightened"),
        "spot": list(crop.spot) if crop else [],
        "minor": could_earn_bonus(round_, booklet, tile.item),
    }
