"""From commands to events, and from events to state."""

from collections.abc import Iterable
from copy import deepcopy

from judge.championship.deadlines import falls_due
from judge.championship.messages import Command, Event, Record
from judge.championship.permissions import authorise
from judge.championship.state import State
from judge.roles import SERVER, Actor


def decide(state: State, command: Command, actor: Actor, now: int) -> list[Event]:
    """The events that a command causes, or a Refusal. Nothing is changed."""
    authorise(state, command, actor)
    return command.decide(state, actor, now)


def apply(state: State, record: Record) -> None:
    record.event.apply(state, record.actor, record.at)
    state.seq, state.at = record.seq, record.at


def fold(records: Iterable[Record]) -> State:
    state = State()
    for record in records:
        apply(state, record)
    return state


def numbered(state: State, events: list[Event], actor: Actor, now: int) -> list[Record]:
    return [Record(seq, now, actor, event) for seq, event in enumerate(events, state.seq + 1)]


def advance(state: State, now: int) -> list[Record]:
    """Apply all that is due, with no log."""
    records: list[Record] = []
    while events := falls_due(state, now):
        records += _enact(state, events, SERVER, now)
    return records


def play(state: State, command: Command, actor: Actor, now: int) -> list[Record]:
    """Apply a command and all that it makes due, with no log."""
    return _enact(state, decide(state, command, actor, now), actor, now) + advance(state, now)


def preview(state: State, command: Command, actor: Actor, now: int) -> State:
    """The state as a command would leave it."""
    trial = deepcopy(state)
    advance(trial, now)
    play(trial, command, actor, now)
    return trial


def _enact(state: State, events: list[Event], actor: Actor, now: int) -> list[Record]:
    records = numbered(state, events, actor, now)
    for record in records:
        apply(state, record)
    return records
