"""Setting how rounds add up to a total."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from judge.engine.actors import SERVERS, Actor
from judge.engine.messages import Event
from judge.refusal import Refusal
from judge.results.field import cuts_over
from judge.results.rules import TotalRules
from judge.setup.lists import Revise
from judge.setup.programme import AlreadyStarted, Revised
from judge.setup.settings import Settings

if TYPE_CHECKING:
    from judge.state import State


class TotalSettings(TotalRules, Settings):
    def over(self, old: TotalRules) -> TotalRules:
        return old.model_copy(update={key: getattr(self, key) for key in self.model_fields_set})


class SetTotals(Revise):
    kind = "set_totals"
    settings: TotalSettings

    def revised(self, state: State) -> Revised:
        rules = self.settings.over(state.programme.totals)
        _check_workable(state, state.programme.totals, rules)
        return Revised(what="The rules for totals were changed", totals=rules)

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        old = state.programme.totals
        moves_points = self.settings.over(old).model_copy(update={"cuts": old.cuts}) != old
        if actor.role in SERVERS and moves_points and any(it.over for it in state.rounds.values()):
            raise AlreadyStarted(
                "a round has ended, so change the totals on the Setup page, "
                "which shows first who would move"
            )
        return super().decide(state, actor, now)


def _check_workable(state: State, old: TotalRules, new: TotalRules) -> None:
    """Only what this change brings is refused, since rounds and people may have gone since."""
    schedule = state.programme.rounds
    for name in ("weights", "cuts"):
        if unknown := getattr(new, name).keys() - getattr(old, name).keys() - schedule.keys():
            raise Refusal(f"{name} names a round {min(unknown)[:40]!r}, and there is none")
    rounds = sum(not it.teams for it in schedule.values())
    if new.best_rounds != old.best_rounds and (new.best_rounds or 0) > rounds:
        raise Refusal(
            f"the best {new.best_rounds} rounds cannot count: competitors play only {rounds}"
        )
    sizes = Counter(it.team for it in state.competitors.values() if it.team).values()
    if new.best_members != old.best_members and sizes and (new.best_members or 0) > max(sizes):
        raise Refusal(
            f"the best {new.best_members} members cannot count: the largest team has {max(sizes)}"
        )
    for key in (it for it in schedule if it in new.cuts and new.cuts != old.cuts):
        _check_cut(state, new, key)


def _check_cut(state: State, rules: TotalRules, key: str) -> None:
    schedule = state.programme.rounds
    plan, count = schedule[key], rules.cuts[key]
    cut = f"the cut before {plan.name} keeps {count}"
    earlier = [*schedule.values()][: [*schedule].index(key)]
    if not (rules.carried_in or any(plan.teams or not it.teams for it in earlier)):
        raise Refusal(f"{cut}, but no round comes before it to cut by")
    if count > (field := len(state.teams if plan.teams else state.competitors)) > 0:
        raise Refusal(f"{cut}, but there are only {field}")
    for before in cuts_over(schedule, rules.cuts, key)[:-1]:
        if count >= rules.cuts[before]:
            raise Refusal(f"{cut}, but an earlier one has left only {rules.cuts[before]}")
