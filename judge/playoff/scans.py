"""Scans of a submitted sheet, and what the scanner found in them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from judge.engine.actors import PROCTORS, SERVERS, Actor, Role
from judge.engine.journal import Edit
from judge.engine.messages import Command, Event, Flag, Hash, Millis, Number, Text
from judge.engine.referrals import MOST_OPEN, FoundLate, Referred
from judge.playoff.heat import Attempt, OnAttempt, OnHeat, OnLane, sheet_name
from judge.puzzles.reading import SheetCode
from judge.refusal import Needless, Refusal
from judge.verdicts.findings import Finding
from judge.verdicts.scan import Scan, Strokes, copied_from
from judge.verdicts.verdict import Verdict

if TYPE_CHECKING:
    from judge.state import State

UNNAMED = "no code of this event was read on it; check whose sheet it is"
MOST_SCANS = 30
EARLY_MS = 15_000
"""How long before its hand's tap a picture may have been taken."""


class NoHandYet(Refusal):
    """The picture may be ahead of its hand's tap, so it is worth offering again."""


class ScanReceived(OnAttempt, Event):
    kind = "scan_received"
    version = 2
    irreversible = "a judge can decide against it"
    scan: int
    picture: str
    taken_at: int | None = None
    flags: tuple[str, ...] = ()
    witness: bool = False

    def told(self, state: State) -> str:
        return f"A picture of {self.sheet(state)} arrived"

    def apply(self, state: State, edit: Edit) -> None:
        hand = state.attempts[self.attempt]
        scan = Scan(
            self.scan,
            self.picture,
            edit.seq,
            edit.at,
            edit.actor.name,
            sheet=self.scan,
            puzzle=hand.puzzle,
            entrant=hand.competitor,
            attempt=hand.number,
            taken_at=self.taken_at,
            flags=self.flags,
            witness=self.witness,
        )
        scan.add_to(state, edit)
        edit.put(state.unread, scan.number, scan)
        edit.set(hand, scans=(*hand.scans, scan))


class ScanMarked(Event):
    kind = "scan_marked"
    version = 2
    irreversible = ScanReceived.irreversible
    scan: int
    finding: Finding
    flags: tuple[str, ...]
    strokes: str = ""

    def told(self, state: State) -> str:
        sheet = sheet_name(state, state.attempts[state.scans[self.scan].attempt])
        return f"The scanner's verdict on {sheet}: {self.finding.verdict}"

    def apply(self, state: State, edit: Edit) -> None:
        scan, verdicts = state.scans[self.scan], (self.finding.verdict,)
        edit.set(scan, finding=self.finding, verdicts=verdicts, flags=self.flags)
        edit.set(scan, strokes=self.strokes)
        edit.drop(state.unread, self.scan)


class DecisionCleared(OnAttempt, Event):
    kind = "decision_cleared"
    irreversible = "decide the sheet again instead"

    def told(self, state: State) -> str:
        return f"{self.sheet(state)} went back to the judges"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(state.attempts[self.attempt], decision=None, questioned=True)


class SubmitScan(OnLane, Command):
    """Add a stored picture to a raised hand. The same picture again gives no event."""

    kind = "submit_scan"
    roles = PROCTORS | {Role.STATION}
    picture: Hash
    attempt: Number | None = None
    taken_at: Millis | None = None
    """With no `attempt`, a picture that was held up goes to the hand that was up at this time."""
    flags: tuple[Text, ...] = ()
    witness: Flag = False

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        attempt = self._attempt(state)
        for earlier in _sent_for(state, self.picture):
            same_lane = (earlier.heat, earlier.competitor) == (self.heat, self.competitor)
            # Its age may place a picture that is sent again at another hand, after time down.
            for_another = self.attempt and attempt and attempt.puzzle != earlier.puzzle
            if same_lane and not earlier.void and not for_another:
                return []
        if attempt is None:
            name = state.name_of(self.competitor)
            if state.heats[self.heat].referred_hand(self.competitor):
                raise NoHandYet(f"it will follow {name}'s hand, if that counts")
            raise NoHandYet(f"{name} has no hand up; record the hand, then send the picture")
        if self.attempt is None and self.taken_at is not None:
            _check_early(state, attempt, self.taken_at)
        if len(attempt.scans) >= MOST_SCANS:
            raise Needless(f"the limit is {MOST_SCANS} pictures of a sheet; ask a judge to look")
        sent = self.model_dump(include={"picture", "taken_at", "flags", "witness"})
        return [ScanReceived(scan=len(state.scans) + 1, attempt=attempt.number, **sent)]

    def _attempt(self, state: State) -> Attempt | None:
        lane = state.lane(self.heat, self.competitor)
        if self.attempt is not None:
            named = next((it for it in lane.attempts if it.number == self.attempt), None)
            if named is None:
                raise Refusal("that hand was undone, or is not this competitor's")
            return named
        if self.taken_at is not None:
            for attempt in lane.attempts:
                if attempt.released_at is not None and self.taken_at < attempt.released_at:
                    return attempt
        return lane.open_attempt


class ReferPicture(OnHeat, Command):
    """It was held up and names nobody, and its sheet may no longer be there to take again."""

    kind = "refer_picture"
    roles = SubmitScan.roles
    picture: Hash
    why: Text

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        referrals = state.heat(self.heat).referrals.values()
        if len(state.referrals) >= MOST_OPEN or any(
            it.of.picture == self.picture for it in referrals
        ):
            return []
        text = f"{actor.name} sent a photo late in {state.heats[self.heat].name}, and {self.why}."
        return [Referred(text=text, heat=self.heat, picture=self.picture)]


def _sent_for(state: State, picture: str) -> list[Attempt]:
    return [state.attempts[it.attempt] for it in state.pictures.get(picture, ()) if it.attempt]


def _check_early(state: State, attempt: Attempt, taken_at: int) -> None:
    """Refuse a picture from before the tap if the sheet may have changed since."""
    tapped_at = attempt.hand_at if attempt.claimed_at is None else attempt.claimed_at
    if taken_at >= tapped_at:
        return
    if taken_at < tapped_at - EARLY_MS:
        raise Refusal("this picture was taken long before the hand; take a new one")
    for earlier in state.lane_of(attempt).attempts:
        back_at = earlier.released_at if earlier.number < attempt.number else None
        if back_at is not None and taken_at < back_at + EARLY_MS:
            raise Refusal("this picture may be of the last hand's sheet; take a new one")


class MarkScan(Command):
    kind = "mark_scan"
    roles = SERVERS
    scan: Number
    finding: Finding
    strokes: Strokes = ""
    copy_of: Number | None = None
    """Another competitor's scan that has the same pencil strokes."""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        if not {self.scan, self.copy_of or self.scan} <= state.scans.keys():
            raise Refusal(f"there is no scan {self.scan}")
        if self.scan not in state.unread:
            return []
        scan, verdict = state.scans[self.scan], self.finding.verdict
        attempt = state.attempts[scan.attempt]
        flags = [*scan.flags, *_code_flags(state, attempt, self.finding.code)]
        flags += _picture_flags(state, scan) or _copy_flags(state, self.copy_of)
        unnamed = [UNNAMED] * (verdict is not Verdict.UNREADABLE and _unnamed(self.finding))
        marked = ScanMarked(
            scan=self.scan, finding=self.finding, flags=(*flags, *unnamed), strokes=self.strokes
        )
        if attempt.void or not _news_to_its_judge(attempt, verdict, flags):
            return [marked]
        if attempt.open:
            return [marked, DecisionCleared(attempt=attempt.number)]
        told = "accepted" if attempt.correct else "handed back"
        why = "; ".join(flags) or f"the scanner finds it {verdict}"
        text = f"{sheet_name(state, attempt)} was {told} before this picture was read, and {why}."
        return [marked, FoundLate(text=text, picture=scan.picture, heat=attempt.heat)]


def _news_to_its_judge(attempt: Attempt, verdict: Verdict, flags: list[str]) -> bool:
    """Whether a scan speaks against a decision that was made without it."""
    correct = attempt.decision.correct if attempt.decision else attempt.correct
    if correct is None or verdict is Verdict.UNREADABLE:
        return False
    if flags:
        return correct
    against = Verdict.INCORRECT if correct else Verdict.CORRECT
    return verdict is against and all(against not in it.verdicts for it in attempt.scans)


def _unnamed(finding: Finding) -> bool:
    """A judge who has decided by eye has seen the paper, so this alone is no news to them."""
    return not (finding.code and finding.code.event)


def _code_flags(state: State, attempt: Attempt, code: SheetCode | None) -> list[str]:
    """How a sheet's code differs from the one expected."""
    if code is None:
        return []
    if code.event not in (0, state.code):
        return ["the sheet is from another event"]
    flags = []
    owner = state.owner_of(code)
    if code.spare and owner != attempt.competitor:
        holder = state.name_of(owner) if owner else "nobody"
        flags.append(f"the sheet is from spare booklet {code.spare}, which was given to {holder}")
    elif owner and owner != attempt.competitor:
        flags.append(f"the sheet was printed for {state.name_of(owner)}")
    revision = state.puzzles[attempt.puzzle].revision
    if code.puzzle not in (0, attempt.puzzle):
        flags.append("the sheet is of another puzzle")
    elif code.revision not in (0, revision):
        flags.append(f"the sheet is revision {code.revision}, and the puzzle is at {revision}")
    return flags


def _picture_flags(state: State, scan: Scan) -> list[str]:
    mine = state.attempts[scan.attempt]
    return [
        f"the same picture was sent for {state.name_of(other.competitor)}"
        for other in _sent_for(state, scan.picture)
        if not other.void and other.puzzle == mine.puzzle and other.competitor != mine.competitor
    ]


def _copy_flags(state: State, original: int | None) -> list[str]:
    return [copied_from(state.name_of(state.scans[original].entrant))] if original else []


def winner_with_sheet(state: State, code: SheetCode) -> int | None:
    """Whose sheet this is, if it was printed for a winner and only one can be meant."""
    if code.event != state.code or code.competitor or code.spare:
        return None
    found = {
        lane.competitor
        for lineup in state.playoff.lineups(state.heats)
        if (heat := state.heats.get(lineup.match.id)) and heat.started_at is not None
        if heat.ended_at is None or heat.open_attempts()
        if code.puzzle in (*heat.planned, *heat.reserves)
        for lane in heat.lanes.values()
        if lane.seed not in lineup.match.seeds
    }
    return found.pop() if len(found) == 1 else None
