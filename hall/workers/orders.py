"""What a worker is asked of a page, and what it answers.

Keys and answers also travel as JSON, since a pickle from another machine could run anything.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, StringConstraints

from hall.workers.samples import Samples
from hall.workers.wire import Wire
from judge.puzzles.boards.drawing import Box
from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.sites import Site, Value
from judge.puzzles.formats import toml_file
from judge.puzzles.puzzle import Board, Puzzle
from judge.puzzles.reading import Original, SheetCode, Template
from judge.verdicts.findings import Finding, check_finding
from judge.verdicts.scan import Strokes, key_digest
from judge.verdicts.triage import Crop, Triage

MOST_KEYS = 64
"""The most keys in one order. A round has fewer puzzles."""


class _Key(Wire):
    text: str
    solution: dict[str, list[tuple[Site, Value]]] | None
    proved: bool
    original: Original | None


class Key(NamedTuple):
    """A puzzle to mark against. Only its template is given to the scanner."""

    puzzle: Puzzle
    parts: tuple[Puzzle, ...]
    template: Template
    solution: Answer | None
    proved: bool
    """Whether it is taken to have no other solution."""
    digest: str = ""


def pack_key(
    text: str, solution: Answer | None, proved: bool = True, original: Original | None = None
) -> bytes:
    """`text` is a puzzle file. A key travels packed, so that each worker builds its puzzle once."""
    marks = None if solution is None else {name: [*it.items()] for name, it in solution.items()}
    key = _Key(text=text, solution=marks, proved=proved, original=original)
    return key.model_dump_json().encode()


@lru_cache(maxsize=MOST_KEYS)
def unpack_key(packed: bytes) -> Key:
    key = _Key.model_validate_json(packed)
    puzzle = toml_file.loads(key.text).puzzle
    template = replace(puzzle.template(), original=key.original)
    marks = key.solution
    solution = None if marks is None else {name: dict(it) for name, it in marks.items()}
    return Key(puzzle, puzzle.parts(), template, solution, key.proved, key_digest(key.text))


def stated_solution(board: Board) -> Answer | None:
    """The answer that came with a puzzle, if it keeps the rules."""
    return None if board.puzzle.check(board.answer) else board.puzzle.understand(board.answer)[0]


@dataclass(frozen=True)
class Order:
    source: str | bytes
    """A file's path, or its content."""
    index: int = 0
    """Which of the file's pictures, from 0."""
    key: bytes = b""
    """The puzzle that is wanted, whether or not a page has a code."""
    keys: Mapping[int, bytes] = field(default_factory=dict)
    """Or else keys by puzzle number. For a puzzle not among them, only the code is read."""
    keep: bool = False
    """Whether to give each page as a JPEG."""
    specimen: bytes = b""
    """`Samples` of the writer's other sheets, as JSON."""
    faint: bool = False
    """Whether the picture that this one was made from may have lost light pencil."""


def _jpeg(picture: bytes) -> bytes:
    if picture and not picture.startswith(b"\xff\xd8\xff"):
        raise ValueError("a picture is not a JPEG")
    return picture


_Jpeg = Annotated[bytes, AfterValidator(_jpeg)]


class PuzzleSeen(Wire):
    code: SheetCode | None = None
    fingerprint: str = ""
    """The fingerprint in its code, if the order had `keys`."""
    finding: Finding | None = None
    """None if the order had no key for it."""
    parts: tuple[Finding, ...] = ()
    """For a puzzle whose parts score alone."""
    straightened: _Jpeg = b""
    strokes: Strokes = ""
    """Only for a sheet that might earn something."""
    triage: tuple[Triage, ...] = ()
    """By part, if the order was to `keep` the page."""
    crops: tuple[tuple[Crop, ...], ...] = ()
    other: bool = False
    """Whether its code names another puzzle than the one that was wanted."""
    samples: Samples | None = None
    """Of its handwriting, unless it is incorrect."""
    key: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{0,12}$")] = ""
    """The digest of the puzzle that it was marked by."""
    faint: bool = False
    where: Box | None = None
    """On the page that is kept, as fractions of that picture."""

    @property
    def by_part(self) -> tuple[Finding, ...]:
        return self.parts or ((self.finding,) if self.finding else ())


class PageSeen(Wire):
    """One side of a sheet of paper."""

    puzzles: tuple[PuzzleSeen, ...] = ()
    blank: bool = False
    trouble: str = ""
    """Why a code is missing, if the order had `keys`."""
    digest: str = ""
    """Unless it is kept: a hash of its pixels, which is the same for a renamed copy of the file."""
    picture: _Jpeg = b""


class Examined(Wire):
    pages: tuple[PageSeen, ...] = ()
    """At least one, unless the picture was refused."""
    refused: str = ""
    """Why the picture could not be opened."""

    @property
    def puzzles(self) -> list[PuzzleSeen]:
        return [puzzle for page in self.pages for puzzle in page.puzzles]


def unpack_examined(packed: bytes, order: Order) -> Examined:
    """Raises ValueError for anything that could not be the answer to this order."""
    examined = Examined.model_validate_json(packed)
    if bool(examined.pages) == bool(examined.refused):
        raise ValueError("it has neither pages nor a refusal")
    for page in examined.pages:
        if (order.keep and not (page.blank or page.picture)) or (order.key and not page.puzzles):
            raise ValueError("a page lacks its picture or its puzzle")
    for seen in examined.puzzles:
        has_key = order.key or (seen.code and seen.code.puzzle in order.keys)
        if bool(seen.finding) != bool(has_key) or not (order.key or seen.code):
            raise ValueError("its findings are not of the puzzles that were asked for")
        if [len(it.asks) for it in seen.triage] != [len(it) for it in seen.crops]:
            raise ValueError("its crops do not match its questions")
        for finding in filter(None, (seen.finding, *seen.parts)):
            check_finding(finding)
    return examined
