"""Printing an own booklet, whether its grids were found in it or placed from puzzle files."""

from collections.abc import Collection, Sequence
from pathlib import Path

from hall.folder.templates import keep_original
from hall.paper.booklets.sources import Sources
from judge.puzzles.formats import parse
from judge.refusal import Refusal
from judge.setup.pieces import OwnBooklet
from judge.setup.programme import puzzles_of
from judge.state import State
from scanner.booklets.document import Booklet, Spot
from scanner.booklets.stamping import Grid, Recipient, original_of, stamp_booklets


def found_grids(folder: Path, state: State, own: OwnBooklet) -> tuple[Booklet, list[Grid]]:
    listed = {number for _, it in state.programme.listings() for number in puzzles_of(it)}
    grids = []
    for piece in own.pieces:
        if piece.place and not piece.example and piece.puzzle in listed:
            puzzle = state.puzzles[piece.puzzle]
            template = parse(puzzle.text, puzzle.file).puzzle.template()
            spot = Spot(piece.place.page, piece.place.box)
            grids.append(Grid(puzzle.number, puzzle.revision, template, spot))
    return Sources(folder, own).booklet, grids


def stamped(
    folder: Path,
    state: State,
    booklet: Booklet,
    grids: Sequence[Grid],
    people: Sequence[Recipient],
    pages: Collection[int] = (),
) -> bytes:
    """By default, every page. The scanner is left a picture of each puzzle as it is printed."""
    if max(pages, default=0) >= len(booklet):
        raise Refusal(f"the booklet's last page is {len(booklet)}")
    pdf = stamp_booklets(booklet, grids, people, state.name, pages)
    for grid in grids:
        if not pages or grid.spot.page in pages:
            keep_original(folder, grid.template.fingerprint, original_of(booklet, grid))
    return pdf
