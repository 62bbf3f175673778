"""The heats of a drawn play-off. Until one starts, it follows the draw and the earlier results."""

from judge.championship.messages import Event
from judge.championship.organising.setup import HeatPlan, HeatSetUp
from judge.championship.state import State
from judge.playoff.heat import Heat
from judge.playoff.lineups import Lineup, lineups
from judge.playoff.settings import Awaited, Entrant
from judge.puzzles.reading import SheetCode
from judge.roles import Actor


class DrawnPlan(HeatPlan):
    """It may have no puzzles yet, and no entrants while every desk awaits a winner."""

    puzzles: tuple[int, ...]
    entrants: tuple[Entrant, ...]
    awaited: tuple[Awaited, ...]


class HeatDrawn(Event):
    kind = "heat_drawn"
    plan: DrawnPlan

    def apply(self, state: State, actor: Actor, at: int) -> None:
        HeatSetUp(plan=self.plan).apply(state, actor, at)
        heat = state.heats[self.plan.id]
        heat.drawn, heat.awaited = True, self.plan.awaited


class HeatUndrawn(Event):
    kind = "heat_undrawn"
    heat: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        del state.heats[self.heat]


def drawn_lineups(state: State) -> list[Lineup]:
    plan, draw = state.playoff.plan, state.playoff.draw
    return lineups(plan, draw, state.heats) if plan and draw else []


def winner_with_sheet(state: State, code: SheetCode) -> int | None:
    """Whose sheet this is, if it was printed for a winner and only one can be meant."""
    if code.event != state.code or code.competitor or code.spare:
        return None
    found = {
        lane.competitor
        for lineup in drawn_lineups(state)
        if (heat := state.heats.get(lineup.match.id)) and heat.started_at is not None
        if heat.ended_at is None or heat.open_attempts()
        if code.puzzle in (*heat.planned, *heat.reserves)
        for lane in heat.lanes.values()
        if lane.seed not in lineup.match.seeds
    }
    return found.pop() if len(found) == 1 else None


def heats_due(state: State) -> list[Event]:
    """What brings the heats that have not started into line."""
    wanted = {it.match.id: _plan(it) for it in drawn_lineups(state) if not it.bye}
    events: list[Event] = []
    for heat in state.heats.values():
        plan = wanted.get(heat.id)
        if heat.started_at is not None or (plan and plan == _plan_of(heat)):
            wanted.pop(heat.id, None)
        elif heat.drawn and not plan:
            events.append(HeatUndrawn(heat=heat.id))
    return events + [HeatDrawn(plan=plan) for plan in wanted.values()]


def _plan(lineup: Lineup) -> DrawnPlan:
    stage = lineup.match.stage
    return DrawnPlan(
        id=lineup.match.id,
        name=lineup.match.name,
        settings=stage.settings,
        puzzles=stage.puzzles,
        reserves=stage.reserves,
        entrants=lineup.entrants,
        awaited=lineup.awaited,
    )


def _plan_of(heat: Heat) -> DrawnPlan:
    return DrawnPlan(
        id=heat.id,
        name=heat.name,
        settings=heat.settings,
        puzzles=heat.planned,
        reserves=heat.reserves,
        entrants=heat.entrants,
        awaited=heat.awaited,
    )
