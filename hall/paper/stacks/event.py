"""Looks up codes in an event's log, which it never changes."""

from pathlib import Path

from hall.folder.event_file import read_event_file
from hall.log.ledger import read_state
from hall.paper.stacks.marking import AnswerId, Destination, SetAside, Status
from judge.puzzles.reading import SheetCode
from judge.refusal import Refusal


class EventSheets:
    """The sheets that an event, or one of its heats, has printed."""

    def __init__(self, folder: Path, heat: str | None = None) -> None:
        state = self.state = read_state(folder)
        if not state.puzzles:
            read_event_file(folder)
            raise Refusal("has printed no sheets yet; run `hall print` first", str(folder))
        heats = [state.heat(heat)] if heat else state.heats.values()
        self.expected = {
            AnswerId(competitor, puzzle)
            for chosen in heats
            for competitor in chosen.lanes
            for puzzle in chosen.puzzles
        }
        rounds = () if heat else state.rounds.values()
        self._of_rounds = {
            AnswerId(entrant, puzzle)
            for round_ in rounds
            for entrant in state.entrants(round_)
            for puzzle in round_.plan.places
        }
        self.puzzles = {entry.puzzle for entry in self.expected | self._of_rounds}
        if not state.competitors:  # Nobody can be given a spare, so this is a trial of one.
            self.puzzles = set(state.puzzles)

    def label(self, entry: AnswerId) -> str:
        return f"{self.state.name_of(entry.competitor)}, puzzle {entry.puzzle}"

    def look_up(self, code: SheetCode, fingerprint: str) -> Destination | SetAside:
        if not code.event:
            return SetAside(Status.STRANGER, "a sheet from `hall sheet`, which names nobody")
        if code.event != self.state.code:
            whose = f"competitor {code.competitor}, puzzle {code.puzzle}"
            return SetAside(Status.STRANGER, f"{whose} of another event ({code.event:08x})")
        if not code.puzzle:
            return SetAside(Status.COVER, "a page with no puzzle")
        if not code.competitor and not code.spare:
            reason = f"puzzle {code.puzzle}, printed for the winner of a heat, so it names nobody"
            return SetAside(Status.UNKNOWN, reason)
        if not self.state.competitors and code.spare and code.puzzle in self.puzzles:
            label = f"Spare {code.spare}, puzzle {code.puzzle}"
            if fingerprint == self.state.puzzles[code.puzzle].fingerprint:
                return Destination(AnswerId(code.spare, code.puzzle), label)
        if (owner := self.state.owner_of(code)) is None:
            reason = f"puzzle {code.puzzle} of spare booklet {code.spare}, not given to anyone"
            return SetAside(Status.UNKNOWN, reason)
        entry = AnswerId(owner, code.puzzle)
        if entry not in self.expected and entry not in self._of_rounds:
            return SetAside(Status.STRANGER, f"{self.label(entry)} is not in what is being marked")
        puzzle = self.state.puzzles[code.puzzle]
        if fingerprint != puzzle.fingerprint:
            reason = f"is revision {code.revision}, and the puzzle is at {puzzle.revision}"
            return SetAside(Status.OLD, f"{self.label(entry)} {reason}", entry)
        return Destination(entry, self.label(entry))
