"""What a device sent and the rules refused goes to the director, so that nothing is dropped.

So does what the scanner finds out too late. Results that it may concern are provisional meanwhile.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pydantic import JsonValue, ValidationError

from judge.engine.actors import DIRECTORS, JUDGES, PROCTORS, SERVER, Actor, Forbidden, Role
from judge.engine.clock import Timed, face
from judge.engine.journal import Edit, Step
from judge.engine.messages import Action, Command, Event, Number, declared
from judge.engine.undo import check_own
from judge.refusal import Needless, Refusal

if TYPE_CHECKING:
    from judge.state import State

MOST_OPEN = 2000
_NOUNS = {
    "raise_hand": "a raised hand",
    "submit_scan": "a photo",
    "declare_finished": "a finish",
    "decide_sheet": "a verdict",
    "enter_marks": "marks",
    "undo": "an undo",
}
_SAID_APART = {"heat", "round", "competitor", "entrant", "attempt", "puzzle", "picture", "step"}


class Referred(Event):
    kind = "referred"
    undoers = JUDGES | PROCTORS
    text: str
    request: dict[str, JsonValue] | None = None
    """The command as it was sent. Commands may change with a release, so it may not be usable."""
    heat: str | None = None
    round: str | None = None
    competitor: int | None = None
    picture: str | None = None

    def told(self, state: State) -> str:
        return f"For the director: {self.text}"

    def apply(self, state: State, edit: Edit) -> None:
        timed = state.heats.get(self.heat or "") or state.rounds.get(self.round or "")
        referral = Referral(edit.seq, edit.actor, self)
        edit.put(state.referrals, referral.number, referral)
        if timed:
            edit.put(timed.referrals, referral.number, referral)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        check_own(step, actor)


class FoundLate(Referred):
    """By the scanner, of a sheet whose verdict is out."""

    kind = "found_late"
    irreversible = "dismiss it instead"
    undoers = DIRECTORS


@dataclass(frozen=True, slots=True)
class Referral:
    number: int
    by: Actor
    of: Referred

    @property
    def kind(self) -> JsonValue:
        return self.of.request and self.of.request["kind"]

    def events(self, state: State, actor: Actor, now: int) -> list[Event]:
        """What the command does if this actor gives it now."""
        fields = {name: it for name, it in (self.of.request or {}).items() if name != "kind"}
        try:
            command = declared(Command)[str(self.kind)].model_validate(fields)  # type: ignore[type-abstract]
        except (KeyError, ValidationError):
            raise Refusal("there is nothing in it to apply") from None
        command.authorise(state, actor)
        events = command.decide(state, actor, now)
        return [*events, ReferralApplied(referral=self.number, events=len(events))]

    def close(self, state: State, edit: Edit) -> None:
        edit.drop(state.referrals, self.number)
        heats, key = {**state.heats, **state.dropped_heats}, self.of.heat or ""
        for timed in heats.get(key), state.all_rounds.get(self.of.round or ""):
            if timed and self.number in timed.referrals:
                edit.drop(timed.referrals, self.number)


def refer(state: State, command: Command, actor: Actor, refusal: Refusal) -> Referred | None:
    """None where nothing is lost by the refusal, or its sender is the one to decide."""
    if isinstance(refusal, Forbidden | Needless) or actor.role in (Role.DIRECTOR, Role.SERVER):
        return None
    if len(state.referrals) >= MOST_OPEN:
        return None
    fields = command.model_dump(mode="json", exclude_defaults=True)
    if (picture := fields.get("picture")) and any(
        it.of.picture == picture for it in state.referrals.values()
    ):
        return None
    timed, who = _concerned(state, fields)
    if timed and timed.started_at is None and "heat" in timed.address:
        return None  # Staff try their phones out before a heat.
    words = [f"{actor.name} sent", _NOUNS.get(command.kind) or f"“{_spoken(command.kind)}”"]
    if who and state.entrant(who):
        words.append(f"for {state.name_of(who)}")
    if timed:
        if (at := fields.get("tapped_at") or fields.get("taken_at")) and timed.started_at:
            words.append(f"at {face(timed.played_ms(at))}")
        words.append(f"in {timed.timing.name}")
    if details := _details(state, fields):
        words.append(f"({details})")
    return Referred(
        text=f"{' '.join(words)}. It was not taken: {refusal.cause}.",
        request={"kind": command.kind, **fields},
        competitor=who,
        picture=fields.get("picture"),
        **(timed.address if timed else {}),
    )


def _concerned(state: State, fields: Mapping[str, Any]) -> tuple[Timed | None, int | None]:
    """Commands name these by the same few fields, or name something that has them."""
    if step := state.journal.named.get(fields.get("step", "")):
        return _concerned(state, dict(step.event))
    if attempt := state.attempts.get(fields.get("attempt", 0)):
        return state.heats.get(attempt.heat), attempt.competitor
    if query := state.queries.get(fields.get("query", 0)):
        return state.rounds.get(query.round), query.entrant
    if scan := state.scans.get(fields.get("scan", 0)):
        return state.round_of(scan.puzzle), fields.get("entrant") or scan.entrant or None
    timed = state.heats.get(fields.get("heat", "")) or state.rounds.get(fields.get("round", ""))
    return timed, fields.get("competitor") or fields.get("entrant")


def _details(state: State, fields: Mapping[str, Any]) -> str:
    if step := state.journal.named.get(fields.get("step", "")):
        return step.told
    return "; ".join(
        f"{_spoken(name)}: {_spoken(value)}"
        for name, value in fields.items()
        if name not in _SAID_APART and not name.endswith("_at")
    )


def _spoken(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_spoken(it)}" for key, it in value.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value).replace("_", " ")


def referrals_due(state: State, now: int) -> list[Event]:
    """A photo that was ahead of its hand follows it."""
    for referral in state.referrals.values():
        if referral.of.picture and referral.of.request:
            try:
                return referral.events(state, SERVER, now)
            except Refusal:
                continue
    return []


def _open(state: State, number: int) -> Referral:
    if number not in state.referrals:
        raise Refusal("that has been dealt with already")
    return state.referrals[number]


class ApplyReferral(Command):
    """Give the device's command as the director's own."""

    kind = "apply_referral"
    referral: Number

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        return _open(state, self.referral).events(state, actor, now)


class ReferralApplied(Event):
    kind = "referral_applied"
    irreversible = "undo what it did instead"
    referral: int
    events: int
    """How many before this one it caused. Undoing them opens the referral again."""

    def told(self, state: State) -> str:
        return "" if self.events else "What a device had sent was in effect already"

    def apply(self, state: State, edit: Edit) -> None:
        steps = (state.journal.steps.get(edit.seq - back - 1) for back in range(self.events))
        step = next((it for it in steps if it and not it.event.irreversible), None)
        state.referrals[self.referral].close(state, edit.within(step))


class DismissReferral(Action):
    kind = "dismiss_referral"
    referral: Number

    def check(self, state: State, actor: Actor, now: int) -> None:
        _open(state, self.referral)

    def told(self, state: State) -> str:
        return f"Dismissed: {state.referrals[self.referral].of.text}"

    def apply(self, state: State, edit: Edit) -> None:
        state.referrals[self.referral].close(state, edit)
