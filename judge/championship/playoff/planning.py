"""Setting the play-off's format and stages. What has started is fixed."""

from judge.championship.messages import Event
from judge.championship.state import State
from judge.playoff.formats import matches
from judge.playoff.plan import PlayoffPlan
from judge.refusal import Refusal
from judge.roles import Actor


class PlayoffSet(Event):
    kind = "playoff_set"
    plan: PlayoffPlan | None

    def undoes_the_draw(self, state: State) -> bool:
        return _shape(state.playoff.plan) != _shape(self.plan)

    def apply(self, state: State, actor: Actor, at: int) -> None:
        if self.undoes_the_draw(state):
            state.playoff.draw = None
        state.playoff.plan = self.plan


def begun(state: State) -> bool:
    return any(heat.drawn and heat.started_at is not None for heat in state.heats.values())


def plan_changes(state: State, plan: PlayoffPlan | None, other_heats: set[str]) -> list[Event]:
    old = state.playoff.plan
    keys = [match.id for match in matches(plan)] if plan else []
    if twice := [key for key in keys if key in other_heats or keys.count(key) > 1]:
        raise Refusal(f"two heats are called {twice[0]!r}; rename one")
    if plan == old:
        return []
    if old and begun(state):
        if not plan:
            raise Refusal("the play-off has started, so it stays, and each heat must keep a puzzle")
        if (_shape(plan), plan.spread_s) != (_shape(old), old.spread_s):
            raise Refusal("the play-off has started, so its format and starts cannot change")
        for match, was in zip(matches(plan), matches(old), strict=True):
            heat = state.heats.get(match.id)
            if heat and heat.started_at is not None and match != was:
                raise Refusal(f"{heat.name} has started, so its puzzles and settings cannot change")
    return [PlayoffSet(plan=plan)]


def _shape(plan: PlayoffPlan | None) -> object:
    return plan and (plan.format, plan.qualifiers, [(it.id, it.best_seed) for it in plan.stages])
