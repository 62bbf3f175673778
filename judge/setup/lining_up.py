"""Until a heat starts, its lanes follow its listing and the people, or the draw and the results."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from judge.engine.journal import Edit
from judge.engine.messages import Event, Model
from judge.people.entrants import Competitor
from judge.playoff.heat import Heat, Lane, Source
from judge.playoff.plan import Awaited, Entrant, HeatSettings
from judge.playoff.starts import Qualifier, points_of_place, seed_order, start_s
from judge.refusal import Refusal
from judge.setup.programme import order_heats
from judge.setup.settings import ListedHeat, Stagger

if TYPE_CHECKING:
    from judge.state import State


class HeatPlan(Model):
    id: str
    name: str
    settings: HeatSettings
    puzzles: tuple[int, ...]
    entrants: tuple[Entrant, ...]
    """Best seed first. There are none while every desk awaits a winner."""
    reserves: tuple[int, ...] = ()
    awaited: tuple[Awaited, ...] = ()
    source: Source = "fixed"
    turn: str = ""
    obstacle: str = ""

    @classmethod
    def of(cls, heat: Heat) -> HeatPlan:
        fields = {name: getattr(heat, name) for name in cls.model_fields}
        return cls.model_validate(fields | {"puzzles": heat.planned})


class HeatLinedUp(Event):
    """The director's rulings on it so far are kept."""

    kind = "heat_lined_up"
    irreversible = "it follows from the set-up, the draw and the results"
    plan: HeatPlan
    afresh: bool = False
    """As in format 1: credits and ties are forgotten, and so is whatever had been dropped."""

    def told(self, state: State) -> str:
        return f"{self.plan.name} was lined up"

    def apply(self, state: State, edit: Edit) -> None:
        plan = self.plan
        dropped = None if self.afresh else state.dropped_heats.get(plan.id)
        heat = state.heats.get(plan.id) or dropped or Heat(plan.id, plan.name, plan.settings)
        used = None if self.afresh else len(heat.replaced)
        if self.afresh:
            edit.set(heat, tie_orders=())
            for lane in heat.lanes.values():
                edit.set(lane, credit_ms=0)
        if (heat.planned, heat.reserves[:used]) != (plan.puzzles, plan.reserves[:used]):
            opened = heat.opened and heat.puzzles == plan.puzzles
            edit.set(heat, puzzles=plan.puzzles, replaced={}, opened=opened)
        known = heat.lanes if self.afresh else heat.all_lanes
        lanes = {
            it.competitor: known.get(it.competitor) or Lane(**dict(it)) for it in plan.entrants
        }
        edit.set(heat, all_lanes={**known, **lanes})
        for entrant in plan.entrants:
            edit.set(lanes[entrant.competitor], **dict(entrant))
        edit.set(heat, lanes=lanes, **{k: v for k, v in plan if k not in ("puzzles", "entrants")})
        edit.put(state.heats, plan.id, heat)
        order_heats(edit, state)


class HeatDropped(Event):
    kind = "heat_dropped"
    irreversible = HeatLinedUp.irreversible
    heat: str

    def told(self, state: State) -> str:
        return f"{state.heats[self.heat].name} no longer has a line-up"

    def apply(self, state: State, edit: Edit) -> None:
        edit.put(state.dropped_heats, self.heat, state.heats[self.heat])
        edit.drop(state.heats, self.heat)


def heats_due(state: State) -> list[Event]:
    wanted = {plan.id: plan for plan in (*_listed(state), *_drawn(state))}
    events: list[Event] = []
    for heat in state.heats.values():
        plan = wanted.get(heat.id)
        if plan and heat.started_at is not None:  # Only its reserves can still change.
            plan = wanted[heat.id] = HeatPlan.of(heat).model_copy(
                update={"reserves": plan.reserves}
            )
        if plan and plan == HeatPlan.of(heat):
            del wanted[heat.id]
        elif not plan and heat.source != "fixed" and heat.started_at is None:
            events.append(HeatDropped(heat=heat.id))
    return events + [HeatLinedUp(plan=plan) for plan in wanted.values()]


def _drawn(state: State) -> list[HeatPlan]:
    return [
        HeatPlan(
            id=it.match.id,
            name=it.match.name,
            settings=it.match.stage.settings,
            puzzles=it.puzzles,
            reserves=it.reserves,
            entrants=it.entrants,
            awaited=it.awaited,
            source="draw",
            turn=it.match.turn if it.match.stage.side_by_side else "",
        )
        for it in state.playoff.lineups(state.heats)
        if it.puzzles and not it.bye
    ]


def _listed(state: State) -> list[HeatPlan]:
    plans = []
    for listed in state.programme.heats.values():
        started = listed.id in state.heats and state.heats[listed.id].started_at is not None
        entrants, obstacle = ((), "") if started else line_up(state, listed)
        if listed.puzzles and (entrants or started):
            own = {key: value for key, value in listed if key in HeatPlan.model_fields}
            plans.append(HeatPlan(**own, entrants=entrants, obstacle=obstacle, source="list"))
    return plans


def line_up(state: State, heat: ListedHeat) -> tuple[tuple[Entrant, ...], str]:
    """If the starts cannot be worked out, the lanes have none, and the cause comes with them."""
    everyone = list(state.competitors.values())
    chosen = heat.competitors or state.competitors
    playing = [state.competitors[number] for number in chosen if number in state.competitors]
    order, starts, obstacle = list(range(len(playing))), [0] * len(playing), ""
    try:
        scored = all(it.points is not None for it in playing)
        order = seed_order([_qualifier(it, scored) for it in playing])
        if heat.stagger and playing:
            starts = _starts(playing, everyone, heat.stagger)
    except Refusal as refusal:
        obstacle = refusal.cause
    entrants = (
        Entrant(
            competitor=playing[index].number,
            seed=seed,
            desk=playing[index].desk or playing[index].number,
            start_ms=starts[index] * 1000,
        )
        for seed, index in enumerate(order, 1)
    )
    return tuple(entrants), obstacle


def _qualifier(who: Competitor, scored: bool = True) -> Qualifier:
    return Qualifier(who.name, (who.points if scored else None) or Decimal(0), who.position)


def _starts(
    playing: Sequence[Competitor], everyone: Sequence[Competitor], stagger: Stagger
) -> list[int]:
    if bare := [it.name for it in playing if it.points is None]:
        raise Refusal(f"a stagger needs everyone's qualifying points, and {bare[0]} has none")
    table = [_qualifier(it) for it in everyone if it.points is not None]
    place, given = stagger.reference_place, stagger.reference_points
    if given is not None and len(table) >= place and not any(it.position for it in table):
        raise Refusal(
            f"reference_points says that place {place} is not in the roster; "
            "give the roster a position column, or remove reference_points"
        )
    first = Fraction(points_of_place(table, 1, stagger.first_points, "first_points"))
    reference = Fraction(points_of_place(table, place, given, "reference_points"))
    unplaced = [it.points for it in table if not it.position and len(table) < place]
    if given is not None and any(points < given for points in unplaced):
        raise Refusal(f"reference_points is {given}, more than someone placed above {place}")
    return [start_s(Fraction(it.points or 0), first, reference, stagger.spread_s) for it in playing]
