"""The record of a scan, in a play-off or a round."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import StringConstraints

from judge.engine.journal import Edit
from judge.verdicts.findings import Finding
from judge.verdicts.triage import Replied, Reply, Triage
from judge.verdicts.verdict import Verdict

if TYPE_CHECKING:
    from judge.state import State

Strokes = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{0,128}$")]
"""A sketch of a sheet's pencil strokes. Those of like sheets differ in few bits."""

UNOPENED = 0
"""In place of a scan's number, for a page of a stack that could not be opened."""


def copied_from(name: str) -> str:
    return f"the same pencil strokes are on a sheet of {name}"


@lru_cache(maxsize=1024)
def key_digest(text: str) -> str:
    """Of a puzzle's file, which holds its answer key."""
    return hashlib.sha256(text.encode()).hexdigest()[:12]


class Upset(NamedTuple):
    """Whether a change of the key puts in doubt a person's mark of right, or of wrong."""

    right: bool = False
    wrong: bool = False


class Superseded(NamedTuple):
    """A scan as it stood until it was marked again."""

    scan: Scan
    seq: int
    at: int
    upsets: tuple[Upset, ...]
    """By part."""


class Carried(NamedTuple):
    """A crop that asks just what one of an earlier edition of its scan did."""

    part: int
    crop: int
    edition: int
    earlier_crop: int


@dataclass(frozen=True, slots=True)
class Scan:
    """One puzzle in one picture, or a page on which none was found. Zero is "not known"."""

    number: int
    picture: str
    """The hash of a photo as it was sent, or of a stack's page as a JPEG."""
    seq: int
    at: int
    by: str
    sheet: int
    """The number of the first scan of the same sheet of paper."""
    puzzle: int = 0
    entrant: int = 0
    attempt: int = 0
    """The raised hand that it was sent for. A booklet's page has none."""
    taken_at: int | None = None
    """When a raised hand's picture was taken, if that is known."""
    witness: bool = False
    """Whether a desk's camera took it before the hand. It can question a sheet, but not pass it."""
    verdicts: tuple[Verdict, ...] = ()
    """The scanner's, by part. There are none until it is read, or if only a person can mark it."""
    finding: Finding | None = None
    """A raised hand's, which the judges' views need at once."""
    reading: str = ""
    """The hash of a booklet's findings. They are kept with the pictures, as there are so many."""
    strokes: str = ""
    triage: tuple[Triage, ...] = ()
    """A booklet's, by part."""
    key: str = ""
    """The digest of the puzzle that it was marked by."""
    replies: Mapping[tuple[int, int], Replied] = field(default_factory=dict, hash=False)
    """Judges', by part and crop."""
    earlier: tuple[Superseded, ...] = ()
    """Its editions under other keys, oldest first. They count from 0."""
    carried: tuple[Carried, ...] = ()
    flags: tuple[str, ...] = ()
    """Why this may not be the sheet that was expected. A flagged scan needs a judge."""
    beside: tuple[int, ...] = ()
    """Scans that the scanner could not read, and that may hold this answer drawn again."""
    fronts: tuple[int, ...] = ()
    """The scans that have this one beside them."""
    spare: int = 0
    aside: bool = False
    """Whether it is left out of the marking."""
    undone: bool = False
    """A person said that its puzzle was on the page, and took that back."""

    def add_to(self, state: State, edit: Edit) -> None:
        edit.put(state.scans, self.number, self)
        edit.put(state.pictures, self.picture, (*state.pictures.get(self.picture, ()), self))

    def verdict(self, part: int = 0) -> Verdict:
        said = self.verdicts[part] if part < len(self.verdicts) else Verdict.REVIEW
        if self.flags and said is not Verdict.UNREADABLE:
            return Verdict.REVIEW
        return Verdict.REVIEW if self.beside and said is Verdict.INCORRECT else said

    def triage_of(self, part: int) -> Triage:
        """A page that was filed again under another puzzle has none."""
        return self.triage[part] if part < min(len(self.triage), len(self.verdicts)) else Triage()

    def edition(self, number: int) -> Scan:
        return self.earlier[number].scan if number < len(self.earlier) else self

    def all_replies(self) -> Mapping[tuple[int, int], Replied]:
        """With those that were given to the same questions under an earlier key."""
        if not (self.verdicts and self.carried):
            return self.replies if self.verdicts else {}
        found = {
            (it.part, it.crop): replied
            for it in self.carried
            if (replied := self.edition(it.edition).replies.get((it.part, it.earlier_crop)))
        }
        return {**found, **self.replies}

    def reply(self, part: int, crop: int) -> Reply | None:
        replied = self.all_replies().get((part, crop))
        return replied.reply if replied else None

    def upsets(self, part: int, right: bool, seq: int) -> bool:
        """Whether the key has changed since then, in a way that puts such a mark in doubt."""
        later = [it for it in self.earlier if it.seq > seq and part < len(it.upsets)]
        if not (later and self.verdicts) or later[0].scan.key == self.key:
            return False
        if self.verdicts[part] is (Verdict.CORRECT if right else Verdict.INCORRECT):
            return False
        return any(it.upsets[part].right if right else it.upsets[part].wrong for it in later)
