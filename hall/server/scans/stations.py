"""A station has no modes. Each of its pictures goes to a raised hand or to a round, as it shows."""

import asyncio
import contextlib
from collections import deque
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal

from typing_extensions import TypedDict

from display.views import scanning
from hall.paper.stacks import files
from hall.paper.stacks.filing import Filer, Sorted
from hall.paper.stacks.inbox import Delivery, Inbox
from hall.paper.stacks.marking import Status
from hall.paper.stacks.takes import NO_BOOKLET, Stand
from hall.server.live import LiveEvent
from hall.server.refusals import Refused
from hall.server.scans.intake import Intake, Label, ScanAnswer
from hall.workers.local import Workers
from hall.workers.orders import Order
from hall.workers.pool import Priority
from hall.workers.process import WorkerFailure
from judge.engine.actors import SERVER, Actor
from judge.puzzles.reading import SheetCode
from judge.refusal import Refusal
from judge.verdicts.verdict import Verdict

READING_S = 2.0
"""How long the answer for a lone page waits for its reading."""
_MOST_STATIONS = 256
_MOST_TROUBLES = 10
_NOT_FILED = Status.UNKNOWN, Status.STRANGER


class Scanning(TypedDict):
    rounds: list[scanning.RoundToScan]
    round: scanning.ScannedRound | None
    current: int | None
    """The entrant whose booklet this station showed last."""
    back_due: bool
    """Whether the back of that booklet's last page is still to be shown."""
    reading: int
    """How many of this station's pages are stored and not yet read."""
    troubles: list[str]
    advice: list[str]


@dataclass
class _Station:
    """What is remembered of one device. All that matters is in the log."""

    stand: Stand
    round: str = ""
    entrant: int | None = None
    on_booklets: bool = False
    troubles: deque[str] = field(default_factory=lambda: deque(maxlen=_MOST_TROUBLES))
    advice: dict[str, None] = field(default_factory=dict)


class Stations:
    def __init__(
        self, live: LiveEvent, intake: Intake, inbox: Inbox, filer: Filer, workers: Workers
    ) -> None:
        self._live, self._intake, self._inbox = live, intake, inbox
        self._filer, self._workers = filer, workers
        self._stations: dict[str, _Station] = {}
        self._refused: set[tuple[int, int]] = set()

    def _station(self, source: str) -> _Station:
        if (station := self._stations.pop(source, None)) is None:
            execute = partial(self._live.execute, actor=SERVER)
            station = _Station(Stand(self._filer.fork(), self._live.state, execute, self._workers))
        self._stations[source] = station
        if len(self._stations) > _MOST_STATIONS:
            del self._stations[next(iter(self._stations))]
        return station

    async def receive(
        self, picture: bytes, label: Label, actor: Actor, sent_at: int, wait_s: float = 0
    ) -> ScanAnswer:
        if not picture:
            raise Refused(400, "the picture is empty")
        source = source_of(actor, label.source)
        station = self._station(source)
        bound = await self._bound_for(picture, label, station, sent_at - (label.age_ms or 0))
        if bound is None:
            return _answer("nothing", "it is no sheet of the play-off, and was passed over")
        station.on_booklets = bound == "round"
        if bound == "hand":
            return await self._intake.receive(picture, label, actor, sent_at, wait_s)
        name = f"{label.name}, page {label.page}" if label.page else label.name
        if label.take:
            return await self._take(station, picture, name, label.take == "insist")

        async def whole() -> AsyncIterator[bytes]:
            yield picture

        heard: list[ScanAnswer] = []
        delivery = await self.stack(source, name, whole(), heard)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(0 if label.page else READING_S):
                await delivery.ended.wait()
        return heard[0] if heard and delivery.pages <= 1 else _answer("stored")

    async def _bound_for(
        self, picture: bytes, label: Label, station: _Station, taken_at: int
    ) -> Literal["hand", "round"] | None:
        """Codes are read for this only while a heat and a round could both be meant."""
        state, later_page = self._live.state, (label.page or 0) > 1
        if label.take == "stand":
            return "round"
        named = label.competitor or label.submission
        rounds = not named and bool(scanning.to_scan(state) if state.heats else state.rounds)
        heats = state.heats.values()
        hands = any(it.open_attempts() for it in heats)
        if rounds and not (hands or any(it.in_hand_at(taken_at) for it in heats)):
            return "round"
        if not (rounds or later_page):
            return "hand"
        codes: list[SheetCode] = []
        with contextlib.suppress(WorkerFailure):
            examined = await self._workers.examine(Order(picture), Priority.PHOTO)
            codes = [it.code for it in examined.puzzles if it.code]
        if any(self._is_of_a_round(it) for it in codes):
            return "round"
        if codes:
            return "hand"
        # A back, or a page that cannot be read, goes the way of the pages around it.
        if rounds and (label.page or not hands) and (station.on_booklets or label.page == 1):
            return "round" if station.on_booklets or not hands else "hand"
        return None if later_page else "hand"

    def _is_of_a_round(self, code: SheetCode) -> bool:
        state = self._live.state
        return code.event == state.code and not (code.puzzle and not state.round_of(code.puzzle))

    async def stack(
        self,
        source: str,
        name: str,
        chunks: AsyncIterator[bytes],
        heard: list[ScanAnswer] | None = None,
    ) -> Delivery:
        """Returns once the file is on disk. `heard` is given the answer for its latest page."""
        station = self._station(source)

        def hear(page: Sorted | files.Refused) -> None:
            answer = self._sorted(station, page)
            if not answer["readable"]:
                where = name if page.page.of == 1 else f"{name}, page {page.page.number}"
                station.troubles.append(f"{Path(where).name}: {answer['reason']}")
            if heard is not None:
                heard[:] = [answer]

        try:
            return await self._inbox.receive(name, chunks, source, hear)
        except (TimeoutError, ConnectionError):
            raise
        except OSError as error:
            raise Refused(507, f"the file was not stored: {error.strerror}") from None

    def _sorted(self, station: _Station, page: Sorted | files.Refused) -> ScanAnswer:
        if isinstance(page, files.Refused):
            return _answer("again", page.cause)
        findings = [finding for it in page.outcomes for finding in it.findings]
        faults = [it.reason for it in findings if it.verdict is Verdict.UNREADABLE]
        faults += [it.reason for it in page.outcomes if it.status in _NOT_FILED]
        scans = [it.scan for it in page.outcomes if it.scan and it.scan.entrant]
        shown = [(it.entrant, it.puzzle) for it in scans]
        advice = next((it.advice for it in findings if it.advice), "")
        if advice:
            station.advice[advice] = None
        answer = _answer("again" if faults else "filed", next(iter(faults), ""), advice)
        return self._showing(station, shown, answer)

    async def _take(self, station: _Station, picture: bytes, name: str, insist: bool) -> ScanAnswer:
        state, due = self._live.state, station.stand.back_due
        if not state.rounds:
            return _answer("nothing", NO_BOOKLET)
        try:
            taken = await station.stand.file(picture, name, insist)
        except Refusal as refusal:
            raise Refused(507, refusal.cause) from None
        shown = [(owner, it.puzzle) for it in taken.codes if (owner := state.owner_of(it))]
        shown = [(owner, puzzle) for owner, puzzle in shown if state.entrant(owner)]
        if taken.outcome == "again":
            self._refused.update(shown)
        was = due and state.owner_of(due)
        if was and taken.outcome == "filed" and taken.codes and was not in dict(shown):
            station.troubles.append(f"{state.name_of(was)}: the last page's back was not shown")
        return self._showing(station, shown, _answer(taken.outcome, taken.reason, taken.advice))

    def _showing(
        self, station: _Station, shown: Sequence[tuple[int, int]], answer: ScanAnswer
    ) -> ScanAnswer:
        """`shown` has each entrant and puzzle in the picture. A cover's puzzle is 0."""
        state, places = self._live.state, []
        for entrant, puzzle in sorted(shown, key=lambda it: it[1]):
            station.entrant = entrant
            if round_ := state.round_of(puzzle):
                station.round = round_.plan.id
                places.append(round_.plan.places[puzzle][0])
        if shown and station.entrant:
            what = f"puzzle{'s' * (len(places) > 1)} {', '.join(map(str, sorted(places)))}"
            answer["competitor"] = station.entrant
            answer["shows"] = f"{state.name_of(station.entrant)}, {what if places else 'cover'}"
        return answer

    def progress(self, actor: Actor, source: str, chosen: str) -> Scanning:
        state, station = self._live.state, self._station(source)
        round_ = state.rounds.get(chosen or station.round)
        if round_ is None or round_.finalised:
            round_ = scanning.usual_round(state)
        unread = (it for it in self._inbox.deliveries if it.source == source and not it.done)
        current = station.entrant if round_ and station.round in ("", round_.plan.id) else None
        return {
            "rounds": scanning.to_scan(state),
            "round": scanning.scanned_round(state, actor, round_, self._refused)
            if round_
            else None,
            "current": current,
            "back_due": station.stand.back_due is not None,
            "reading": sum(max(1, it.pages - it.tally.pages) for it in unread),
            "troubles": [*station.troubles],
            "advice": [*station.advice],
        }


def source_of(actor: Actor, device: int) -> str:
    """Devices may share a link, and a back must stay beside the page that came before it."""
    return f"{actor.grant}.{device}"


def _answer(
    outcome: Literal["filed", "stored", "again", "nothing"], reason: str = "", advice: str = ""
) -> ScanAnswer:
    answer = ScanAnswer(
        scan=None, readable=not reason, reason=reason, competitor=None, booklet=outcome
    )
    if advice:
        answer["advice"] = advice
    return answer
