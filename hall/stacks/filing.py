"""Turns a stack of a round's booklets into stored pictures and the commands that file them."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from hall.booklets.templates import with_original
from hall.log.ledger import PICTURES
from hall.log.pictures import Pictures
from hall.stacks import jobs, readings
from hall.stacks.files import Page, Refused
from hall.stacks.likeness import SAME_HAND, likeness
from hall.stacks.marking import Key, Status
from hall.stacks.pencil_marks import small_marks
from hall.stacks.stack import Stack
from judge.championship.marking.papers import FilePage, Found, round_of
from judge.championship.state import State
from judge.findings import finding_of
from judge.formats import parse
from judge.reading import Reading
from judge.refusal import Refusal
from judge.rounds.nearness import mark_parts
from judge.verdict import Verdict
from scanner.sheets.code import Stamp

_MOST_COMPARED = 5
_MOST_NAMED = 20


class Outcome(NamedTuple):
    """Of one puzzle on a page, or of a page with none."""

    status: Status
    reason: str = ""
    found: Found | None = None
    straightened: bytes = b""


class Sorted(NamedTuple):
    page: Page
    outcomes: list[Outcome]
    picture: str = ""

    @property
    def command(self) -> FilePage | None:
        found = tuple(it.found for it in self.outcomes if it.found)
        return FilePage(picture=self.picture, found=found) if found else None


@dataclass
class Tally:
    pages: int = 0
    statuses: Counter[str] = field(default_factory=Counter)
    troubles: list[str] = field(default_factory=list)

    def add(self, page: Sorted | Refused) -> None:
        self.pages += 1
        if isinstance(page, Refused):
            self.statuses["not opened"] += 1
            named = [str(replace(page, page=_shortened(page.page)))]
        else:
            self.statuses.update(it.status.value for it in page.outcomes)
            strangers = (it for it in page.outcomes if it.status is Status.STRANGER)
            named = [f"{_shortened(page.page)}: {it.reason}" for it in strangers]
        self.troubles += named[: _MOST_NAMED - len(self.troubles)]

    def __str__(self) -> str:
        return ", ".join(f"{count} {status}" for status, count in self.statuses.items())


class Filer:
    """It only reads the state. Give each page's command before asking for the next page."""

    def __init__(self, folder: Path, state: State) -> None:
        self._folder, self._state = folder, state
        self._pictures = Pictures(folder / PICTURES)
        self._keys: dict[tuple[int, int], Key] = {}

    def sort(self, stack: Stack) -> Iterator[Sorted | Refused]:
        for page in stack.each(lambda _, page: self._read(stack, page)):
            if isinstance(page, Refused):
                yield page
            elif page.picture in self._state.pages:
                yield Sorted(page.page, [Outcome(Status.REPEAT)])
            else:
                yield page._replace(outcomes=[self._beside_earlier(it) for it in page.outcomes])

    def _key(self, number: int) -> Key:
        puzzle = self._state.puzzles[number]
        if (name := (number, puzzle.revision)) not in self._keys:
            board = parse(puzzle.text, puzzle.file)
            template = with_original(self._folder, board.puzzle.template())
            self._keys.setdefault(name, Key(board, template))
        return self._keys[name]

    def _read(self, stack: Stack, page: Page) -> Sorted:
        jpeg = stack.run(jobs.as_jpeg, page)
        if hashlib.sha256(jpeg).hexdigest() in self._state.pages:
            return Sorted(page, [Outcome(Status.REPEAT)])
        seen = stack.run(jobs.sight, page)
        outcomes = [self._follow(stack, page, stamp) for stamp in seen.stamps]
        if seen.blank:
            outcomes.append(Outcome(Status.BLANK))
        elif seen.trouble:
            outcomes.append(self._held(page, Status.UNKNOWN, seen.trouble, Found("")))
        kept = any(it.found for it in outcomes)
        return Sorted(page, outcomes, self._pictures.put(jpeg) if kept else "")

    def _held(self, page: Page, status: Status, reason: str, found: Found) -> Outcome:
        stored = readings.Stored(source=str(_shortened(page)), reason=reason)
        found = found._replace(reading=readings.keep(self._pictures, stored))
        return Outcome(status, reason, found)

    def _follow(self, stack: Stack, page: Page, stamp: Stamp) -> Outcome:
        state, code = self._state, stamp.code
        if code.event == state.code and not code.puzzle:
            return Outcome(Status.COVER)
        round_ = round_of(state, code.puzzle) if code.event == state.code else None
        if round_ is None:
            where = "none of the rounds" if code.event == state.code else "another event"
            reason = f"competitor {code.competitor}'s puzzle {code.puzzle}, of {where}"
            return self._held(page, Status.STRANGER, reason, Found("", stranger=True))
        owner = state.owner_of(code) or 0
        found = Found("", code.puzzle, owner, spare=code.spare)
        if stamp.fingerprint != state.puzzles[code.puzzle].fingerprint:
            reason = f"it is revision {code.revision}, printed before the puzzle was corrected"
            return self._held(page, Status.OLD, reason, found)

        status, reason = Status.UNKNOWN, ""
        if not owner:
            reason = f"it is from spare booklet {code.spare}, which was given to nobody"
        elif owner not in state.entrants(round_):
            reason = f"its code names number {owner}, who is not in {round_.plan.name}"
        elif round_.finalised:
            reason = f"it is {state.name_of(owner)}'s, and came after the round was finalised"
        else:
            status = Status.READ
        key = self._key(code.puzzle)
        scanned = stack.run(jobs.read, page, key.template, stamp)
        if not isinstance(scanned, Reading):
            found = found._replace(verdicts=(Verdict.UNREADABLE,) * len(key.puzzle.parts()))
            return self._held(page, status, reason or scanned.reason, found)
        small = stack.run(small_marks, scanned, key.template)
        bare = replace(scanned, straightened=b"")
        parts = stack.run(mark_parts, key.puzzle, bare, key.solution(), small)
        stored = readings.Stored(
            source=str(_shortened(page)),
            reason=reason,
            straightened=self._pictures.put(scanned.straightened),
            findings=tuple(finding_of(marking, key.template, code) for marking, _ in parts),
            distances=tuple(None if apart is None else len(apart) for _, apart in parts),
        )
        verdicts = tuple(marking.verdict for marking, _ in parts)
        found = found._replace(reading=readings.keep(self._pictures, stored), verdicts=verdicts)
        return Outcome(status, reason, found, scanned.straightened)

    def _beside_earlier(self, outcome: Outcome) -> Outcome:
        """A rescan is told from another sheet by its pencil strokes."""
        found = outcome.found
        if not (found and outcome.status is Status.READ and outcome.straightened):
            return outcome
        round_ = round_of(self._state, found.puzzle)
        script = round_.scripts.get(found.entrant) if round_ else None
        earlier = [
            paper
            for paper in (script.papers if script else ())
            if paper.puzzle == found.puzzle and Verdict.UNREADABLE not in paper.verdicts
        ]
        template = self._key(found.puzzle).template
        for paper in earlier[:_MOST_COMPARED]:
            try:
                name = readings.load(self._pictures, paper).straightened
                picture = self._pictures.get(name) if name else b""
            except Refusal:  # Lost from the folder, so a person compares the sheets.
                continue
            if picture and likeness(picture, outcome.straightened, template) >= SAME_HAND:
                found = found._replace(rescan_of=paper.sheet)
                return outcome._replace(status=Status.RESCAN, found=found)
        clash = any(not paper.aside for paper in earlier)
        return outcome._replace(status=Status.CLASH) if clash else outcome


def _shortened(page: Page) -> Page:
    return replace(page, file=Path(page.file).name)
