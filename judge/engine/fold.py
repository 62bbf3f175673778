"""From commands to events, and from events to state."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from judge.engine.actors import SERVER, Actor, Forbidden, Role
from judge.engine.journal import Edit, Step
from judge.engine.messages import Command, Event, Record

if TYPE_CHECKING:
    from judge.state import State

_Seen = TypeVar("_Seen")


def check_role(command: type[Command], role: Role) -> None:
    if role not in command.roles:
        raise Forbidden(f"the {role} role may not {command.kind.replace('_', ' ')}")


def decide(state: State, command: Command, actor: Actor, now: int) -> list[Event]:
    """The events that a command causes, or a Refusal. Nothing is changed."""
    check_role(type(command), actor.role)
    if actor.grant in state.grants and state.grants[actor.grant].revoked:
        raise Forbidden("this access was revoked")
    command.authorise(state, actor)
    return command.decide(state, actor, now)


def apply(state: State, record: Record) -> None:
    edit = Edit(state.journal, record)
    step = _add_to_history(state, record, edit)
    record.event.apply(state, Edit(state.journal, record, step) if step else edit)
    edit.set(state, seq=record.seq, at=record.at)


def _add_to_history(state: State, record: Record, edit: Edit) -> Step | None:
    """Gives the step, if it can be undone."""
    journal, (seq, at, actor, event) = state.journal, record
    if not (told := event.told(state)):
        return None
    last = next(journal.latest(), None)
    if event.irreversible and last and (last.told, last.actor) == (told, actor):
        edit.set(last, times=last.times + 1, at=at)
        return None
    count = journal.counts.get(event.kind, 0) + 1
    step = Step(f"{event.kind}-{count}", seq, at, actor, told, event)
    edit.put(journal.counts, event.kind, count)
    edit.put(journal.steps, seq, step)
    if event.irreversible:
        return None
    edit.put(journal.named, step.id, step)
    return step


def enact(state: State, events: Iterable[Event], actor: Actor, now: int) -> list[Record]:
    records = [Record(seq, now, actor, it) for seq, it in enumerate(events, state.seq + 1)]
    for record in records:
        apply(state, record)
    return records


def advance(state: State, now: int) -> list[Record]:
    """Apply all that falls due with nobody asking."""
    records: list[Record] = []
    while events := state.due(now):
        records += enact(state, events, SERVER, now)
    return records


def play(state: State, command: Command, actor: Actor, now: int) -> list[Record]:
    """Apply a command, and all that it makes due."""
    return enact(state, decide(state, command, actor, now), actor, now) + advance(state, now)


class Preview(NamedTuple, Generic[_Seen]):
    told: list[str]
    before: _Seen
    after: _Seen


def preview(
    state: State,
    command: Command,
    actor: Actor,
    now: int,
    look: Callable[[Container[int]], _Seen],
) -> Preview[_Seen]:
    """Play a command, look at the state, and take it back.

    `look` is given the `id` of each object and table that changed, so that it can skip the rest.
    """
    with state.journal.transaction(keep=False):
        advance(state, now)
        with state.journal.transaction(keep=False) as changes:
            steps = [state.journal.steps.get(it.seq) for it in play(state, command, actor, now)]
            touched = {id(change.target) for change in changes}
            after = look(touched)
        return Preview([it.told for it in steps if it], look(touched), after)
