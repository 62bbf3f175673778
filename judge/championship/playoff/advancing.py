"""The heats of a drawn play-off. Until one starts, it follows the draw and the earlier results."""

from pydantic import BaseModel, ConfigDict

from judge.championship.messages import Event
from judge.championship.state import State
from judge.playoff.formats import matches
from judge.playoff.heat import Heat, Lane
from judge.playoff.lineups import Lineup, lineups
from judge.playoff.plan import PlayoffPlan
from judge.playoff.settings import Awaited, Entrant, HeatSettings
from judge.reading import SheetCode
from judge.refusal import Refusal
from judge.roles import Actor


class _Card(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    id: str
    name: str
    settings: HeatSettings
    puzzles: tuple[int, ...]
    reserves: tuple[int, ...]
    entrants: tuple[Entrant, ...]
    awaited: tuple[Awaited, ...]


class PlayoffSet(Event):
    kind = "playoff_set"
    plan: PlayoffPlan | None

    def apply(self, state: State, actor: Actor, at: int) -> None:
        if _shape(state.playoff.plan) != _shape(self.plan):
            state.playoff.draw = None
        state.playoff.plan = self.plan


class HeatDrawn(Event):
    kind = "heat_drawn"
    card: _Card

    def apply(self, state: State, actor: Actor, at: int) -> None:
        card = self.card
        lanes = {
            e.competitor: Lane(e.competitor, e.seed, e.desk, e.start_ms) for e in card.entrants
        }
        heat = Heat(card.id, card.name, card.settings, card.puzzles, lanes, card.reserves)
        heat.drawn, heat.awaited = True, card.awaited
        if old := state.heats.get(card.id):
            heat.carry_over(old)
        state.heats[card.id] = heat


class HeatUndrawn(Event):
    kind = "heat_undrawn"
    heat: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        del state.heats[self.heat]


def begun(state: State) -> bool:
    return any(heat.drawn and heat.started_at is not None for heat in state.heats.values())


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
    wanted = {it.match.id: _card(it) for it in drawn_lineups(state) if not it.bye}
    events: list[Event] = []
    for heat in state.heats.values():
        card = wanted.get(heat.id)
        if heat.started_at is not None or (card and card == _card_of(heat)):
            wanted.pop(heat.id, None)
        elif heat.drawn and not card:
            events.append(HeatUndrawn(heat=heat.id))
    return events + [HeatDrawn(card=card) for card in wanted.values()]


def plan_changes(state: State, plan: PlayoffPlan | None, other_heats: set[str]) -> list[Event]:
    old = state.playoff.plan
    keys = [match.id for match in matches(plan)] if plan else []
    if twice := [key for key in keys if key in other_heats or keys.count(key) > 1]:
        raise Refusal(f"two heats are called {twice[0]!r}; rename one")
    if plan == old:
        return []
    if old and begun(state):
        if not plan or (_shape(plan), plan.spread_s) != (_shape(old), old.spread_s):
            raise Refusal("the play-off has started, so its format and starts cannot change")
        for match, was in zip(matches(plan), matches(old), strict=True):
            heat = state.heats.get(match.id)
            if heat and heat.started_at is not None and match != was:
                raise Refusal(f"{heat.name} has started, so its puzzles and settings cannot change")
    return [PlayoffSet(plan=plan)]


def _shape(plan: PlayoffPlan | None) -> object:
    return plan and (plan.format, plan.qualifiers, [(it.id, it.best_seed) for it in plan.stages])


def _card(lineup: Lineup) -> _Card:
    stage = lineup.match.stage
    return _Card(
        id=lineup.match.id,
        name=lineup.match.name,
        settings=stage.settings,
        puzzles=stage.puzzles,
        reserves=stage.reserves,
        entrants=lineup.entrants,
        awaited=lineup.awaited,
    )


def _card_of(heat: Heat) -> _Card:
    return _Card(
        id=heat.id,
        name=heat.name,
        settings=heat.settings,
        puzzles=heat.planned,
        reserves=heat.reserves,
        entrants=heat.entrants,
        awaited=heat.awaited,
    )
