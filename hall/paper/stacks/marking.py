"""Marks a stack: every page against one puzzle, or each against the puzzle that its code names."""

import re
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from string import ascii_lowercase
from typing import TYPE_CHECKING, NamedTuple

from hall.paper.stacks.files import OVERLAY_SUFFIX, Page, Refused
from hall.paper.stacks.neighbours import Neighbours, Side, side_of
from hall.paper.stacks.stack import Stack
from hall.workers.orders import Examined, PuzzleSeen, pack_key, stated_solution
from hall.workers.pool import Priority
from hall.workers.process import WorkerFailure
from judge.puzzles.formats import toml_file
from judge.puzzles.puzzle import Board, Puzzle
from judge.puzzles.reading import SheetCode
from judge.refusal import Refusal
from judge.verdicts.findings import Finding
from judge.verdicts.verdict import Verdict

if TYPE_CHECKING:
    from hall.paper.stacks.by_code import ByCode
    from judge.puzzles.solver import Proof

SOLVING_S = 20


class Status(StrEnum):
    READ = "read"
    BLANK = "blank"
    COVER = "cover"
    UNKNOWN = "unknown"
    STRANGER = "stranger"
    OLD = "old"
    REPEAT = "repeat"
    RESCAN = "rescan"
    CLASH = "clash"


def key_of(board: Board, prove: Callable[[Puzzle, float], "Proof"]) -> bytes:
    """The key to a puzzle outside any event. `prove` is asked only if it came with no solution."""
    text = toml_file.dumps(Board(board.puzzle))
    if (stated := stated_solution(board)) is not None:
        return pack_key(text, stated)
    try:
        proof = prove(board.puzzle, SOLVING_S)
    except Refusal:  # Only the rules make a sheet correct, so marking goes on without it.
        return pack_key(text, None)
    return pack_key(text, proof.solutions[0] if proof.count == 1 else None)


class AnswerId(NamedTuple):
    """Names one competitor's answer to one puzzle, whichever copy it is written on."""

    competitor: int
    puzzle: int


class Destination(NamedTuple):
    entry: AnswerId
    label: str


class SetAside(NamedTuple):
    status: Status
    reason: str
    entry: AnswerId | None = None


LookUp = Callable[[SheetCode, str], Destination | SetAside]
"""Says where a page belongs, given its code and its puzzle's fingerprint."""


@dataclass(frozen=True)
class Result:
    """The result for one puzzle on a page, or for a page on which none was found."""

    page: Page
    status: Status
    finding: Finding
    code: SheetCode | None = None
    entry: AnswerId | None = None
    label: str = ""
    key: bytes = field(default=b"", repr=False)
    straightened: bytes = field(default=b"", repr=False)
    digest: str = field(default="", repr=False)
    overlay: Path | None = None
    twin: Page | None = None
    """The earlier page that this one repeats, is a rescan of, or clashes with."""


@dataclass
class Marked:
    """The results of one picture."""

    page: Page
    side: Side
    results: list[Result | Refused]
    beside: Page | None = None
    """A page next to it that may hold an answer drawn again."""

    @classmethod
    def refused(cls, refused: Refused) -> "Marked":
        return cls(refused.page, Side.LOOSE, [refused])

    def standing(self) -> list[Result | Refused]:
        return [self._questioned(it) for it in self.results]

    def _questioned(self, result: Result | Refused) -> Result | Refused:
        if isinstance(result, Refused) or result.finding.verdict is not Verdict.INCORRECT:
            return result
        if not self.beside:
            return result
        where = replace(self.beside, file=Path(self.beside.file).name)
        reason = f"wrong as read, but the answer may be drawn again on {where}"
        finding = result.finding.model_copy(update={"verdict": Verdict.REVIEW, "reason": reason})
        return replace(result, finding=finding)


def adjoin(sheet: Marked, loose: Marked) -> None:
    sheet.beside = loose.page


def adjoin_in_one_file(sheet: Marked, loose: Marked) -> None:
    """Outside an event, pictures in different files have nothing to do with each other."""
    if sheet.page.file == loose.page.file:
        adjoin(sheet, loose)


def against_one(page: Page, examined: Examined, key: bytes) -> Marked:
    """A result for each page in the picture."""
    results: list[Result | Refused] = []
    for seen in examined.pages:
        for puzzle in seen.puzzles:
            status = (
                Status.BLANK if seen.blank else Status.STRANGER if puzzle.other else Status.READ
            )
            results.append(_result(page, status, puzzle, key))
    return Marked(page, side_of(examined), results)


def mark_against(
    stack: Stack, key: bytes, overlays: Path | None = None
) -> AsyncGenerator[list[Result | Refused]]:
    """The results of each picture."""

    async def mark(page: Page) -> Marked:
        return against_one(page, await stack.examine(page, key=key), key)

    return _marked(stack, mark, Neighbours(adjoin_in_one_file), overlays)


def mark_by_code(
    stack: Stack, by_code: "ByCode", look_up: LookUp, overlays: Path | None = None
) -> AsyncGenerator[list[Result | Refused]]:
    """For each picture, a result for each of its puzzles. `Sorter` then finds the doubles."""

    async def follow(page: Page, seen: PuzzleSeen) -> Result:
        assert seen.code
        found = look_up(seen.code, seen.fingerprint)
        if isinstance(found, SetAside):
            return Result(page, found.status, _unread(found.reason), seen.code, found.entry)
        result = _result(page, Status.READ, seen, await by_code.key(seen.code.puzzle))
        return replace(result, entry=found.entry, label=found.label)

    async def mark(page: Page) -> Marked:
        examined = await by_code.examine(page)
        marked = Marked(page, side_of(examined), [])
        for seen in examined.pages:
            results = [await follow(page, it) for it in seen.puzzles]
            if seen.trouble:
                status = Status.BLANK if seen.blank else Status.UNKNOWN
                results.append(Result(page, status, _unread(seen.trouble)))
            marked.results += (replace(it, digest=seen.digest) for it in results)
        return marked

    return _marked(stack, mark, Neighbours(adjoin), overlays)


def _unread(reason: str) -> Finding:
    return Finding(verdict=Verdict.UNREADABLE, reason=reason)


def _result(page: Page, status: Status, seen: PuzzleSeen, key: bytes) -> Result:
    assert seen.finding
    return Result(page, status, seen.finding, seen.code, key=key, straightened=seen.straightened)


async def _marked(
    stack: Stack,
    mark: Callable[[Page], Awaitable[Marked]],
    neighbours: Neighbours[Marked],
    overlays: Path | None,
) -> AsyncGenerator[list[Result | Refused]]:
    async def work(place: int, page: Page) -> Marked:
        marked = await mark(page)
        for number, result in enumerate(marked.results if overlays else ()):
            letter = ascii_lowercase[number % 26] * (1 + number // 26) * (len(marked.results) > 1)
            if overlays and isinstance(result, Result) and result.status not in _NOT_DRAWN:
                result = replace(result, overlay=overlays / _name(f"{place:04}{letter}", page))
                marked.results[number] = await _drawn(stack, result)
        return marked

    async def standing(marked: Marked) -> list[Result | Refused]:
        """An overlay shows the verdict, so it is drawn again if a neighbour has changed that."""
        pairs = zip(marked.results, marked.standing(), strict=True)
        return [new if new is old else await _drawn(stack, new) for old, new in pairs]

    async with aclosing(stack.each(work)) as pages:
        async for page in pages:
            marked = Marked.refused(page) if isinstance(page, Refused) else page
            for done in neighbours.add(marked.side, marked):
                yield await standing(done)
    for done in neighbours.rest():
        yield await standing(done)


_NOT_DRAWN = Status.BLANK, Status.COVER


def _name(prefix: str, page: Page) -> str:
    stem = re.sub(r"[^\w-]+", "-", Path(page.file).stem)[:50]
    return f"{prefix}-{stem}{f'-p{page.number}' * (page.of > 1)}{OVERLAY_SUFFIX}"


async def _drawn(stack: Stack, result: Result | Refused) -> Result | Refused:
    if isinstance(result, Refused) or result.overlay is None:
        return result
    from hall.paper.stacks.overlay import write_overlay

    page = result.page
    caption = ": ".join(filter(None, (str(replace(page, file=Path(page.file).name)), result.label)))
    shown = result.key, result.finding, result.straightened
    try:
        await stack.workers.run(
            Priority.BATCH, write_overlay, result.overlay, page, caption, *shown
        )
    except (Refusal, WorkerFailure) as failure:
        return Refused(page, f"its overlay cannot be written: {failure}")
    return result
