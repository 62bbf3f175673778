"""The director's account of what has happened, and of what can be undone."""

from itertools import islice

from typing_extensions import TypedDict

from judge.engine.actors import Actor
from judge.engine.journal import Step
from judge.engine.undo import check_undo
from judge.refusal import Refusal
from judge.state import State

SHOWN = 60


class HistoryLine(TypedDict):
    step: str
    at: int
    by: str
    text: str
    why_not: str
    """Empty if it can be undone."""


def history(
    state: State, actor: Actor, now: int, sought: str = "", before: str = ""
) -> list[HistoryLine]:
    """Newest first: those that hold the words sought, and came before the step with this id."""
    steps, words = state.journal.latest(), sought.casefold().split()
    if before:
        next((it for it in steps if it.id == before), None)
    found = (it for it in steps if all(w in f"{it.told} {it.actor.name}".casefold() for w in words))
    return [_line(state, step, actor, now) for step in islice(found, SHOWN)]


def _line(state: State, step: Step, actor: Actor, now: int) -> HistoryLine:
    why_not = ""
    try:
        check_undo(state, step, actor, now)
    except Refusal as refusal:
        why_not = refusal.cause
    return {
        "step": step.id,
        "at": step.at,
        "by": step.actor.name,
        "text": step.told + f" ({step.times} times)" * (step.times > 1),
        "why_not": why_not,
    }
