"""Marks a stack: every page against one puzzle, or each against the puzzle that its code names."""

import re
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from hall.stacks import jobs
from hall.stacks.files import OVERLAY_SUFFIX, Page, Refused
from hall.stacks.stack import Stack
from hall.workers.prover import Prover
from judge.boards.layers import Answer
from judge.marking import mark
from judge.puzzle import Board
from judge.reading import Reading, SheetCode, Template
from judge.refusal import Refusal
from judge.verdict import Marking, Verdict
from scanner.reading import quality
from scanner.sheets.code import Stamp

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


class Key:
    """A puzzle to mark against. It is solved when the first sheet needs that, and only once."""

    def __init__(self, board: Board, template: Template | None = None) -> None:
        self.puzzle, self.template = board.puzzle, template or board.puzzle.template()
        self._stated = board.answer
        self._lock = threading.Lock()
        self._solved: list[Answer | None] = []

    def solution(self) -> Answer | None:
        with self._lock:
            self._solved = self._solved or [self._solve()]
            return self._solved[0]

    def _solve(self) -> Answer | None:
        if not self.puzzle.check(self._stated):
            return self.puzzle.understand(self._stated)[0]
        try:
            with Prover() as prover:
                proof = prover.prove(self.puzzle, SOLVING_S, self.puzzle.name)
        except Refusal:  # Verdicts come from the rules, so marking goes on without it.
            return None
        return proof.solutions[0] if proof.count == 1 else None


class Entry(NamedTuple):
    """One competitor's answer to one puzzle, on whichever copy."""

    competitor: int
    puzzle: int


class Destination(NamedTuple):
    entry: Entry
    key: Key
    label: str


class SetAside(NamedTuple):
    status: Status
    reason: str
    entry: Entry | None = None


LookUp = Callable[[SheetCode, str], Destination | SetAside]
"""From a code and its puzzle's fingerprint. It is called from several threads."""


@dataclass(frozen=True)
class Result:
    """Of one puzzle on a page, or of a page on which none was found."""

    page: Page
    status: Status
    marking: Marking
    code: SheetCode | None = None
    entry: Entry | None = None
    label: str = ""
    template: Template | None = field(default=None, repr=False)
    straightened: bytes = field(default=b"", repr=False)
    digest: bytes = field(default=b"", repr=False)
    overlay: Path | None = None
    twin: Page | None = None
    """The earlier page that this one repeats, is a rescan of, or clashes with."""


def mark_against(
    stack: Stack, key: Key, overlays: Path | None = None
) -> Iterator[Result | Refused]:
    """One result for each page."""

    def work(place: int, page: Page) -> Result:
        return _drawn(stack, _marked(stack, page, key, None), overlays, f"{place:04}")

    return stack.each(work)


def mark_by_code(
    stack: Stack, look_up: LookUp, overlays: Path | None = None
) -> Iterator[list[Result] | Refused]:
    """For each page, a result for each of its puzzles. `Sorter` then finds the doubles."""

    def follow(page: Page, stamp: Stamp) -> Result:
        found = look_up(stamp.code, stamp.fingerprint)
        if isinstance(found, SetAside):
            return Result(page, found.status, _unread(found.reason), stamp.code, found.entry)
        return replace(_marked(stack, page, found.key, stamp), entry=found.entry, label=found.label)

    def work(place: int, page: Page) -> list[Result]:
        seen = stack.run(jobs.sight, page)
        results = [follow(page, stamp) for stamp in seen.stamps]
        if seen.trouble:
            status = Status.BLANK if seen.blank else Status.UNKNOWN
            results.append(Result(page, status, _unread(seen.trouble)))
        names = [f"{place:04}{letter * (len(results) > 1)}" for letter in "abcdefghi"]
        return [
            _drawn(stack, replace(result, digest=seen.digest), overlays, name)
            for result, name in zip(results, names, strict=False)
        ]

    return stack.each(work)


def _unread(reason: str) -> Marking:
    return Marking(Verdict.UNREADABLE, reason=reason)


def _marked(stack: Stack, page: Page, key: Key, stamp: Stamp | None) -> Result:
    scanned = stack.run(jobs.read, page, key.template, stamp)
    if not isinstance(scanned, Reading):
        known = {quality.BLANK: Status.BLANK, quality.OTHER_PUZZLE: Status.STRANGER}
        status = known.get(scanned.reason, Status.READ)
        return Result(page, status, _unread(scanned.reason), scanned.code)
    marking = stack.run(mark, key.puzzle, replace(scanned, straightened=b""), key.solution())
    result = Result(page, Status.READ, marking, scanned.code)
    return replace(result, template=key.template, straightened=scanned.straightened)


def _drawn(stack: Stack, result: Result, folder: Path | None, name: str) -> Result:
    if folder is None or result.status in (Status.BLANK, Status.COVER):
        return result
    page = result.page
    stem = re.sub(r"[^\w-]+", "-", Path(page.file).stem)[:50]
    target = folder / f"{name}-{stem}{f'-p{page.number}' * (page.of > 1)}{OVERLAY_SUFFIX}"
    caption = ": ".join(filter(None, (str(replace(page, file=Path(page.file).name)), result.label)))
    shown = result.template, result.marking, result.straightened
    stack.run(jobs.draw_overlay, target, page, caption, *shown)
    return replace(result, overlay=target)
