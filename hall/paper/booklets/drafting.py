"""From a booklet and its solutions to the event's puzzles, and a person's changes to them.

Nothing here writes to the log. `add` and `change` give a command for the caller to execute, which
is undone like any other. Both are slow enough for a thread or a worker process.
Pages count from 0, and boxes are in millimetres from a page's top left.
"""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import cv2

from hall.folder.proofs import Proofs
from hall.folder.templates import BOOKLETS
from hall.folder.uploads import loaded, proved
from hall.paper.booklets.changes import Change as Change
from hall.paper.booklets.changes import changed
from hall.paper.booklets.contents import PLACES
from hall.paper.booklets.drafts import Draft as Draft
from hall.paper.booklets.drafts import answer_key, booklet_named, in_the_log
from hall.paper.booklets.drafts import drafts_of as drafts_of
from hall.paper.booklets.replacing import with_earlier_work
from hall.paper.booklets.shelf import check_name
from hall.paper.booklets.sources import Sources, keep
from judge.puzzles.formats import parse
from judge.puzzles.genres.keyed.answer_key import AnswerKey
from judge.puzzles.puzzle import Board
from judge.refusal import Refusal
from judge.setup.booklets import PutBooklet
from judge.setup.pieces import OwnBooklet, Region
from judge.setup.programme import SetPuzzle
from judge.state import State
from scanner.booklets.document import Booklet, Spot
from scanner.booklets.found import FoundKey, FoundPuzzle, Progress
from scanner.booklets.proofreading import proofread

NO_KEY = "its solution was not read"
_PROOF_S = 60
_MOST_TOLD = 3


class Drafted(NamedTuple):
    command: PutBooklet
    notices: list[str]
    """Such as what must be printed again."""


class Found(NamedTuple):
    puzzles: Sequence[FoundPuzzle]
    keys: Sequence[FoundKey | None]
    upright: bytes | None = None
    """The booklet, if any of its pages had to be set upright."""


def find(booklet: Path, solutions: Path | None, progress: Progress | None = None) -> Found:
    """The slow part of `add`. It needs no event, and progress is told in hundredths."""
    from scanner.booklets.keys import read_keys
    from scanner.booklets.survey import survey

    def share(start: int, length: int) -> Progress | None:
        return progress and (lambda done, of: progress(start + length * done // max(of, 1), 100))

    given, solved = Booklet(booklet), Booklet(solutions) if solutions else None
    pdf = given.upright()
    puzzles = survey(pdf, share(0, 45 if solved else 95))
    keys = read_keys(pdf, puzzles, solved, share(45, 50)) if solved else [None] * len(puzzles)
    return Found(puzzles, keys, None if pdf is given else pdf.pdf)


def name_at(state: State, at: str, wanted: str) -> str:
    """A round or heat has one booklet, so another PDF for it replaces that, whatever its name."""
    if own := next((it for it in state.booklets.values() if it.at == at), None):
        return own.name
    taken = {name.casefold() for name in state.booklets}
    return wanted if wanted.casefold() not in taken else f"{wanted}-{at.rpartition('.')[2]}"


def add(
    folder: Path,
    state: State,
    at: str,
    booklet: Path,
    solutions: Path | None = None,
    name: str | None = None,
    progress: Progress | None = None,
    found: Found | None = None,
) -> Drafted:
    """`at` is such as `rounds.1` or `heats.final`, and is made if there is none.

    If it has a booklet already, that is replaced, and the work on unchanged pages is kept.
    """
    name = name_at(state, at, name or booklet.stem)
    if name not in state.booklets and (folder / BOOKLETS / name / PLACES).exists():
        name += f"-{at.rpartition('.')[2]}"
    check_name(name)
    found, old = found or find(booklet, solutions, progress), state.booklets.get(name)
    earlier = old.solutions if old else None
    own = OwnBooklet(
        name=name,
        at=at,
        pdf=keep(folder, name, booklet, found.upright),
        solutions=keep(folder, name, solutions) if solutions else earlier,
    )
    sources = Sources(folder, own)
    own = sources.own = own.model_copy(update={"pages": sources.page_digests()})
    drafts = [
        _draft(it, key, bool(solutions)) for it, key in zip(found.puzzles, found.keys, strict=True)
    ]
    if old:
        drafts = with_earlier_work(drafts, drafts_of(state, name), Sources(folder, old), sources)
    unused = count(max(state.puzzles, default=0) + 1)
    for place in sorted(range(len(drafts)), key=lambda it: drafts[it].example):
        number = drafts[place].puzzle or next(unused)
        drafts[place] = drafts[place].but(puzzle=number)
    drafts = [_titled(it, place) for place, it in enumerate(drafts, 1)]
    built = [_as_far_as_it_goes(state, sources, it) for it in drafts]
    notices = [
        f"{it.title} needs checking: {it.doubts[-1]}"
        for (it, _), was in zip(built, drafts, strict=True)
        if it != was
    ]
    drafts, puzzles = [it for it, _ in built], [it for _, it in built]
    gone = set(old.played if old else ()) - {it.puzzle for it in drafts}
    notices += [f"{state.puzzles[it].title} is no longer in the booklet." for it in sorted(gone)]
    if not drafts:
        notices.append("No puzzle was found. Draw a box round each one.")
    what = f"The booklet {name[:100]} was {'replaced' if old else 'added'}"
    command = _put(state, own, drafts, puzzles, what)
    return Drafted(command, notices + _reprints(state, command))


def change(folder: Path, state: State, name: str, asked: Change) -> Drafted:
    """A new puzzle is the last of the command's `puzzles`."""
    own = booklet_named(state, name)
    sources, before = Sources(folder, own), drafts_of(state, name)
    drafts, told = changed(sources, before, asked, max(state.puzzles, default=0) + 1)
    puzzles = [_rebuilt(state, sources, it) for it in drafts if it not in before]
    command = _put(state, own, drafts, sorted(puzzles, key=lambda it: it.number), told)
    return Drafted(command, _reprints(state, command))


def read_again(folder: Path, state: State, name: str, puzzle: int) -> Drafted:
    """Read a grid's key from the solutions, as after its box was drawn by hand."""
    from scanner.booklets.keys import read_keys

    own, drafts = booklet_named(state, name), drafts_of(state, name)
    sources = Sources(folder, own)
    # The others take part, so that it is not given one of their solutions.
    placed = {
        it.puzzle: FoundPuzzle(
            page=it.page, area=it.area, grid=it.grid, title=it.title, example=it.example
        )
        for it in drafts
        if it.page is not None and it.area
    }
    old = next((it for it in drafts if it.puzzle == puzzle), None)
    if not (old and old.grid) or old.attached:
        raise Refusal("that puzzle is not marked by a key")
    keys = read_keys(sources.booklet, list(placed.values()), sources.solutions)
    if not ((key := keys[list(placed).index(puzzle)]) and key.layers):
        raise Refusal("no solution of this grid could be read; check its box, rows and columns")
    read = {"layers": key.layers, "doubts": key.doubts, "unsure": key.unsure, "confirmed": False}
    new = old.but(**read, solution=Region(page=key.page, box=key.area))
    drafts = [new if it is old else it for it in drafts]
    what = f"The key of {new.title} was read again"
    command = _put(state, own, drafts, [_rebuilt(state, sources, new)], what)
    return Drafted(command, _reprints(state, command))


def attach(
    folder: Path, state: State, name: str, puzzle: int, body: bytes, file: str = "", genre: str = ""
) -> Drafted:
    """Mark a grid by the rules of a puzzle file, or of a link if no file is named.

    It is refused unless it has one solution, and the same clues as the grid.
    """
    own, drafts = booklet_named(state, name), drafts_of(state, name)
    draft = next((it for it in drafts if it.puzzle == puzzle), None)
    if draft is None or draft.page is None:
        raise Refusal("that puzzle is on no page of the booklet")
    board = loaded(body, file, genre)({})
    _check_match(Sources(folder, own), draft, board)
    new = in_the_log(draft, board, name)
    new = proved(Proofs(folder, _PROOF_S, provers=1), board, new)
    drafts = [it.but(doubts=(), unsure=()) if it is draft else it for it in drafts]
    command = _put(state, own, drafts, [new], f"{draft.title} was given its rules")
    return Drafted(command, _reprints(state, command))


def page_sizes(folder: Path, own: OwnBooklet, solutions: bool = False) -> list[tuple[float, float]]:
    sources = Sources(folder, own)
    return (sources.solutions if solutions else sources.booklet).sizes


def page_picture(folder: Path, own: OwnBooklet, page: int, solutions: bool = False) -> bytes:
    """A PNG of a whole page, of the booklet or of its solutions."""
    sources = Sources(folder, own)
    pdf = sources.solutions if solutions else sources.booklet
    if not 0 <= page < len(pdf):
        raise Refusal("there is no such page")
    return cv2.imencode(".png", pdf.picture(page, 7)[0])[1].tobytes()


def _draft(found: FoundPuzzle, key: FoundKey | None, sought: bool) -> Draft:
    doubts = [*found.doubts, *(key.doubts if key else ())]
    if not found.example:
        doubts += [NO_KEY] * bool(
            sought and found.grid and not (key and (key.layers or key.doubts))
        )
    number = found.number.rstrip(".")
    return Draft(
        puzzle=0,
        page=found.page,
        area=found.area,
        grid=found.grid,
        title=(f"{number}. {found.title}" if number and found.title else found.title)[:200],
        points=found.points,
        example=found.example,
        layers=key.layers if key and found.grid else (),
        solution=Region(page=key.page, box=key.area) if key else None,
        doubts=tuple(dict.fromkeys(doubts)),
        unsure=key.unsure if key else (),
    )


def _titled(draft: Draft, place: int) -> Draft:
    return draft if draft.title else draft.but(title=f"Puzzle {place}")


def _as_far_as_it_goes(state: State, sources: Sources, draft: Draft) -> tuple[Draft, SetPuzzle]:
    """One puzzle that is not understood must not lose the rest."""
    try:
        return draft, _rebuilt(state, sources, draft)
    except Refusal as refusal:
        less = {"attached": "", "layers": (), "grid": None}
        if not (name := next((it for it in less if getattr(draft, it)), "")):
            raise
        doubts = (*draft.doubts, refusal.cause)
        draft = draft.but(**{name: less[name]}, confirmed=False, doubts=doubts)
        return _as_far_as_it_goes(state, sources, draft)


def _rebuilt(state: State, sources: Sources, draft: Draft) -> SetPuzzle:
    """What has not changed is not worked out again, since another PDFium might differ."""
    own = sources.own
    old, piece = state.booklets.get(own.name), draft.piece()
    was = next((it for it in old.pieces if it.puzzle == draft.puzzle), None) if old else None
    board = parse(state.puzzles[was.puzzle].text, own.name) if was else None
    in_place = bool(old and was) and _looks(own, piece) == _looks(old, was)
    if board and draft.attached:
        if not in_place:
            _check_match(sources, draft, board)
        return in_the_log(draft, board, own.name)
    key = board.puzzle if board and isinstance(board.puzzle, AnswerKey) else None
    if key and key.printed and in_place and (key.rows, key.columns) == draft.size:
        printed, more = key.printed, key.solution[1:]
    elif piece.place and draft.area:
        printed, more = sources.printed(piece.place, draft.area, draft.size), ()
    else:
        printed, more = f"puzzle {draft.puzzle}", ()
    picture = sources.solution(draft.solution) if draft.solution or not draft.grid else b""
    new = answer_key(draft, printed, picture, more)
    if piece.place:
        new.look = sources.look(Spot(piece.place.page, piece.place.box), new.drawing())
    return in_the_log(draft, Board(new), own.name)


def _looks(own: Any, piece: Any) -> object:
    return piece.place and (own.pages[piece.place.page], piece.place.box, piece.area)


def _check_match(sources: Sources, draft: Draft, board: Board) -> None:
    puzzle, template = board.puzzle, board.puzzle.template()
    assert draft.page is not None and draft.box
    if len(puzzle.parts()) > 1:
        raise Refusal(f"{puzzle.name} has several parts, and a grid takes one")
    if draft.grid and template.square and template.square != draft.size:
        own, its = ("{} by {}".format(*it) for it in (draft.size, template.square))
        raise Refusal(f"it does not match: the grid is {own}, and the puzzle file {its}")
    key = {it.kind.value: dict(it.marks) for it in draft.layers}
    sure = draft.confirmed or not (draft.doubts or draft.unsure)
    numbers = key.keys() == puzzle.layers.keys() == {"number"} and draft.keyed
    proof = proofread(sources.booklet, template, Spot(draft.page, draft.box))
    if odd := [str(it) for it in proof.differences if it.sure]:
        more = f"; and {len(odd) - _MOST_TOLD} more" * (len(odd) > _MOST_TOLD)
        raise Refusal(f"it does not match the grid: {'; '.join(odd[:_MOST_TOLD])}{more}")
    # Two variants may differ only in what passes for decoration.
    if sure and numbers and (faults := puzzle.check(key)):
        raise Refusal(f"it does not match the grid's own solution: {faults[0]}")


def _put(
    state: State, own: OwnBooklet, drafts: list[Draft], puzzles: list[SetPuzzle], what: str
) -> PutBooklet:
    old = state.booklets.get(own.name)
    return PutBooklet(
        booklet=own.model_copy(update={"pieces": tuple(it.piece() for it in drafts)}),
        puzzles=tuple(puzzles),
        was=old.version(state.puzzles) if old else "",
        what=what[:200],
    )


def _reprints(state: State, command: PutBooklet) -> list[str]:
    old, new = state.booklets.get(command.booklet.name), command.booklet
    if not old or f"sheets {new.at}" not in state.printed:
        return []
    puzzles = {**state.puzzles, **{it.number: it for it in command.puzzles}}
    had = set(old.printings(state.puzzles))
    pages = [str(n) for n, it in enumerate(new.printings(puzzles), 1) if it not in had]
    if not pages:
        return ["Nothing needs printing again."] * (old.pdf != new.pdf)
    return [f"Print page{'s' * (len(pages) > 1)} {', '.join(pages)} again."]
