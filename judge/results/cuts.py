"""Making a cut. Who goes on is logged, so no later correction moves anyone in or out of a round."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from judge.engine.actors import Actor
from judge.engine.journal import Edit, Step
from judge.engine.messages import Command, Event, Flag, Text
from judge.refusal import Refusal
from judge.results.field import cuts_over
from judge.results.rules import TotalRules
from judge.results.standings import results, rounds_before
from judge.rounds.plan import RoundPlan
from judge.rounds.round import Round

if TYPE_CHECKING:
    from judge.state import State


def begun(state: State, key: str, schedule: Mapping[str, RoundPlan] | None = None) -> list[str]:
    """The rounds beyond a cut that have been sat."""
    schedule = state.programme.rounds if schedule is None else schedule
    return [k for k, it in state.rounds.items() if cuts_over(schedule, {key}, k) and it.sat]


def deciding(state: State, key: str) -> list[Round]:
    teams = state.programme.rounds[key].teams
    return [it for it in rounds_before(state, key).values() if teams or not it.plan.teams]


def going_on(state: State, key: str) -> tuple[int, ...]:
    """Best first. All who are level with the last place go on, and the unofficial take no place."""
    table = results(state, before=key)
    rows = table.teams if state.programme.rounds[key].teams else table.competitors
    ranks = {it.entrant: it.rank for it in rows if it.rank and not it.cut_before}
    official = [ranks[it.entrant] for it in rows if it.official_rank and it.entrant in ranks]
    last = ((official or [*ranks.values()])[: state.programme.totals.cuts[key]] or [0])[-1]
    return tuple(number for number, rank in ranks.items() if rank <= last)


def outdated(state: State, key: str) -> bool:
    made = state.cuts.get(key)
    return made is not None and not begun(state, key) and made != set(going_on(state, key))


def check_made(state: State, round_: Round) -> None:
    schedule = state.programme.rounds
    for key in cuts_over(schedule, state.programme.totals.cuts, round_.plan.id):
        name = schedule[key].name
        if key not in state.cuts:
            raise Refusal(f"make the cut before {name} first, on the Standings page")
        if outdated(state, key):
            raise Refusal(
                f"the standings have changed since the cut before {name}; "
                "make it again on the Standings page"
            )


def upset(state: State, schedule: Mapping[str, RoundPlan], rules: TotalRules) -> str:
    """How a new programme would shift a cut under those who are playing, if it would."""
    for key, old in state.programme.rounds.items():
        changed = state.programme.totals.cuts.get(key) != rules.cuts.get(key)
        if changed and (key in state.cuts or key in rules.cuts) and begun(state, key):
            return f"play has reached {old.name}, so its cut cannot change"
        if key not in state.cuts:
            continue
        if key not in rules.cuts or key not in schedule or schedule[key].teams != old.teams:
            return f"the cut before {old.name} has been made; undo that first"
        if begun(state, key) != begun(state, key, schedule):
            return f"a round that has been sat cannot cross the cut before {old.name}"
    return ""


def obstacle(state: State, key: str) -> str:
    """Why the cut cannot be made now, if it cannot."""
    schedule = state.programme.rounds
    if key not in state.programme.totals.cuts or key not in schedule:
        return "there is no cut before that round"
    if key in state.cuts and begun(state, key):
        return f"play has gone on since the cut before {schedule[key].name}, so it stands"
    for earlier in cuts_over(schedule, state.programme.totals.cuts, key)[:-1]:
        if earlier not in state.cuts:
            return f"make the cut before {schedule[earlier].name} first"
    return next((f"{it.plan.name} has not ended" for it in deciding(state, key) if not it.over), "")


def provisional(state: State, key: str) -> list[str]:
    return [it.plan.name for it in deciding(state, key) if not state.is_final(it)]


class MakeCut(Command):
    """It can be made again until a round beyond it has begun."""

    kind = "make_cut"
    round: Text
    """The first that only some play."""
    despite_warnings: Flag = False

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        if cause := obstacle(state, self.round):
            raise Refusal(cause)
        if (names := provisional(state, self.round)) and not self.despite_warnings:
            raise Refusal(f"still provisional: {', '.join(names)}")
        entrants = going_on(state, self.round)
        if not entrants:
            raise Refusal("there is nobody to play on")
        if state.cuts.get(self.round) == frozenset(entrants):
            return []
        return [CutMade(round=self.round, entrants=entrants, late=bool(begun(state, self.round)))]


class CutMade(Event):
    kind = "cut_made"
    round: str
    entrants: tuple[int, ...]
    late: bool = False
    """Made after play had gone on by another clock, so that nothing rested on it."""

    def told(self, state: State) -> str:
        name = state.programme.rounds[self.round].name
        return f"The cut before {name} was made: {len(self.entrants)} play on"

    def apply(self, state: State, edit: Edit) -> None:
        edit.put(state.cuts, self.round, frozenset(self.entrants))

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        sat = [state.rounds[it] for it in begun(state, self.round)]
        if sat and (not self.late or any(it.finalised for it in sat)):
            raise Refusal(f"{sat[0].plan.name} has begun, so the cut stands")
