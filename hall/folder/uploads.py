"""Puzzles that come through the Setup page. They are proved as any other, and kept in the log."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import Field

from hall.folder.event_file import PuzzleEntry
from hall.folder.numbering import same_puzzle
from hall.folder.proofs import Proofs
from hall.folder.puzzles import as_set, flaw, with_credits, with_entry
from judge.engine.messages import Model
from judge.files.text import TYPED, decode
from judge.puzzles import formats
from judge.puzzles.formats.saved_links import is_link
from judge.puzzles.genres import KEYED
from judge.puzzles.puzzle import Board
from judge.refusal import Refusal
from judge.rounds.plan import RoundPlan
from judge.setup.programme import Address, SetPuzzle, puzzles_of
from judge.setup.puzzles import PutPuzzle
from judge.setup.settings import Name, Worth
from judge.state import State

_Loader = Callable[[Mapping[str, Any]], Board]


class Offered(Model):
    at: Address
    file: str = Field(default="", max_length=255)
    """With no file's name, the body is a link."""
    genre: str = Field(default="", max_length=100)
    points: int | None = Field(default=None, ge=0, le=999_999)
    usual_points: int | None = Field(default=None, ge=0, le=999_999)
    """For a puzzle that names none."""
    reserve: bool = False


class Description(Model):
    title: Name | None
    author: Name | None
    points: list[Worth] = Field(max_length=10)
    link: str | None = None
    """A corrected one, in place of its clues."""
    rules: str | None = None
    """For an answer key."""


def loaded(body: bytes, file: str, genre: str) -> _Loader:
    """With no file's name, the body is a link."""
    if file:
        return partial(formats.parse, decode(body, known=TYPED).text, file, genre or None)
    return partial(formats.load, _link(body.decode(errors="replace")), genre or None)


def uploaded(state: State, proofs: Proofs, offered: Offered, body: bytes) -> PutPuzzle:
    number, load = max(state.puzzles, default=0) + 1, loaded(body, offered.file, offered.genre)
    parts, points = load({}).puzzle.parts(), offered.points
    if points is None and any(part.points is None for part in parts):
        points = offered.usual_points
    worth = {} if points is None else {"points": [points] * len(parts)}
    entry = PuzzleEntry.model_validate({"source": "-", **worth})
    board = with_entry(load, entry)
    puzzle = as_set(board, f"puzzle {number}").model_copy(
        update={"number": number, "uploaded": True}
    )
    _check_no_twin(state, puzzle, offered.at)
    return PutPuzzle(puzzle=proved(proofs, board, puzzle), at=offered.at, reserve=offered.reserve)


def described(state: State, proofs: Proofs, number: int, asked: Description) -> PutPuzzle:
    old, link = state.puzzles[number], asked.link
    load: _Loader = partial(formats.parse, old.text, old.file, None)
    if link and any(it.puzzle == number for own in state.booklets.values() for it in own.pieces):
        raise Refusal("it is in your own booklet, so attach the link where that is checked")
    if link:
        load = partial(formats.load, _link(link), None)
        with suppress(Refusal):  # A link does not say which variant of its genre it is.
            formats.load(_link(link), old.genre)
            load = partial(formats.load, _link(link), old.genre)
    rules: dict[str, str] = {}
    if asked.rules is not None and (asked.rules or not link) and load({}).puzzle.id == KEYED:
        rules["task"] = asked.rules
    board = with_credits(lambda it: load({**it, **rules}), asked.title, asked.author, asked.points)
    kept = old.model_dump(include={"number", "digest", "uploaded", "waived", "joined"})
    puzzle = as_set(board, old.file).model_copy(update=kept)
    if not link:
        return PutPuzzle(puzzle=puzzle)
    for at, listing in state.programme.listings():
        if number in puzzles_of(listing):
            _check_no_twin(state, puzzle, at)
    return PutPuzzle(puzzle=proved(proofs, board, puzzle))


def _link(text: str) -> str:
    if not is_link(text) or "\n" in text.strip():
        raise Refusal("is not a puzz.link or Penpa+ link")
    return text.strip()


def proved(proofs: Proofs, board: Board, puzzle: SetPuzzle) -> SetPuzzle:
    outcome = proofs.prove({puzzle.file: board.puzzle})[puzzle.file]
    if isinstance(outcome, Refusal):
        raise outcome
    if outcome.solutions is None and not outcome.waived:
        raise Refusal(
            f"was not proved unique within {outcome.limit_s:g} s; list it in event.toml, "
            "where `hall validate` can try for longer or waive the proof"
        )
    if cause := flaw(board, outcome, puzzle.file):
        raise Refusal(cause)
    return puzzle.model_copy(update={"waived": outcome.waived})


def _check_no_twin(state: State, puzzle: SetPuzzle, at: str) -> None:
    """Heats with different players may share a puzzle."""
    for other, listing in state.programme.listings():
        shared = other == at or isinstance(listing, RoundPlan) or at.startswith("rounds.")
        others = (state.puzzles[it] for it in puzzles_of(listing) if it != puzzle.number)
        if shared and any(same_puzzle(it, puzzle) for it in others):
            raise Refusal(f"is already in {listing.name}")
