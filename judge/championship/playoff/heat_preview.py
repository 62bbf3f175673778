"""A ruling on a heat, tried on a copy of the heats alone."""

from copy import deepcopy
from dataclasses import replace

from judge.championship.deadlines import heat_events_due
from judge.championship.fold import decide
from judge.championship.messages import Command
from judge.championship.playoff.decisions import Overrule
from judge.championship.playoff.remedies import Remedy, UseReserve
from judge.championship.playoff.stopwatch import EnterStopwatch
from judge.championship.state import State
from judge.refusal import Refusal
from judge.roles import Actor


def preview_ruling(state: State, ruling: Command, actor: Actor, now: int) -> State:
    if not isinstance(ruling, Overrule | Remedy | UseReserve | EnterStopwatch):
        raise Refusal("only an overrule, a remedy, a reserve or stopwatch times can be previewed")
    heats, attempts = deepcopy((state.heats, state.attempts))
    trial = replace(state, heats=heats, attempts=attempts)
    events = decide(trial, ruling, actor, now)
    while events:
        for event in events:
            event.apply(trial, actor, now)
        events = heat_events_due(trial, now)
    return trial
