"""Absence, late arrival, leaving early, warnings, a zero for a round, and disqualification."""

from judge.championship.messages import Command, Event, Number, Text
from judge.championship.rounds.round_clock import require
from judge.championship.rounds.round_subjects import EntrantCommand
from judge.championship.state import State
from judge.playoff.heat import Phase
from judge.refusal import Refusal
from judge.roles import Actor, Role
from judge.rounds.conduct import Conduct, Note
from judge.rounds.evidence import Mark
from judge.rounds.round import Round
from judge.rounds.script import Script


def _set_flag(script: Script, conduct: Conduct, value: bool) -> None:
    if conduct is Conduct.ZERO:
        script.zeroed = value
    elif conduct is Conduct.ABSENT:
        script.absent = value


def _require_authority(conduct: Conduct, actor: Actor) -> None:
    if conduct is Conduct.ZERO and actor.role is not Role.DIRECTOR:
        raise Refusal("only the director gives or takes back a zero")


def _require_marked(round_: Round, script: Script, name: str) -> None:
    """Before an excuse is taken back. A missing booklet must never be a silent zero."""
    needed = set(range(1, len(round_.plan.items) + 1)) - round_.rulings.keys()
    if round_.finalised and not needed <= script.marks.keys():
        raise Refusal(f"{round_.plan.name} was finalised without {name}'s marks; reopen it first")


class ConductNoted(Event):
    kind = "conduct_noted"
    round: str
    entrant: int
    note: int
    conduct: Conduct
    reason: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        round_ = state.rounds[self.round]
        script = round_.script(self.entrant)
        # Noted after the end, it cannot contradict a finish time.
        ms = round_.round_ms(at) if round_.ended_at is None else round_.length_ms
        script.notes[self.note] = Note(self.conduct, self.reason, actor.name, ms)
        _set_flag(script, self.conduct, True)


class NoteUndone(Event):
    kind = "note_undone"
    round: str
    entrant: int
    note: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        script = state.rounds[self.round].scripts[self.entrant]
        _set_flag(script, script.notes.pop(self.note).conduct, False)


class Disqualified(Event):
    kind = "disqualified"
    entrant: int
    reason: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.disqualified.add(self.entrant)


class DisqualificationUndone(Event):
    kind = "disqualification_undone"
    entrant: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.disqualified.discard(self.entrant)


class NoteConduct(EntrantCommand):
    kind = "note_conduct"
    conduct: Conduct
    reason: Text = ""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_, script, name = self.subject(state, actor)
        _require_authority(self.conduct, actor)
        if self.conduct in (Conduct.LATE, Conduct.LEFT):
            require(round_, Phase.RUNNING, Phase.PAUSED, Phase.ENDED)
        if script.noted(self.conduct) and self.conduct is not Conduct.WARNING:
            raise Refusal(f"that is already noted for {name}")
        if self.conduct is Conduct.ABSENT:  # Wrong marks may come from an unused booklet's scans.
            if Mark.RIGHT in script.marks.values():
                raise Refusal(f"{name} has a right answer in this round")
            if script.finished_ms is not None:
                raise Refusal(f"{name} has a finish time in this round")
        events: list[Event] = [ConductNoted(note=state.seq + 1, **self.model_dump())]
        if self.conduct is Conduct.LATE and (absence := script.noted(Conduct.ABSENT)):
            _require_marked(round_, script, name)
            events.append(NoteUndone(round=self.round, entrant=self.entrant, note=absence))
        return events


class UndoNote(EntrantCommand):
    kind = "undo_note"
    note: Number

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_, script, name = self.subject(state, actor)
        if self.note not in script.notes:
            raise Refusal(f"there is no such note about {name}")
        conduct = script.notes[self.note].conduct
        _require_authority(conduct, actor)
        if conduct in (Conduct.ABSENT, Conduct.ZERO) and not (script.absent and script.zeroed):
            _require_marked(round_, script, name)
        return [NoteUndone(round=self.round, entrant=self.entrant, note=self.note)]


class Disqualify(Command):
    """A competitor or a team, from the whole competition. Their marks are kept."""

    kind = "disqualify"
    entrant: Number
    reason: Text = ""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        if self.entrant not in state.competitors and self.entrant not in state.teams:
            raise Refusal(f"there is no competitor or team {self.entrant}")
        if self.entrant in state.disqualified:
            raise Refusal(f"{state.name_of(self.entrant)} is already disqualified")
        return [Disqualified(entrant=self.entrant, reason=self.reason)]


class UndoDisqualification(Command):
    kind = "undo_disqualification"
    entrant: Number

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        if self.entrant not in state.disqualified:
            raise Refusal(f"{state.name_of(self.entrant)} is not disqualified")
        for round_ in state.rounds.values():
            script = round_.scripts.get(self.entrant) or Script(self.entrant)
            if self.entrant in state.entrants(round_) and not (script.absent or script.zeroed):
                _require_marked(round_, script, state.name_of(self.entrant))
        return [DisqualificationUndone(entrant=self.entrant)]
