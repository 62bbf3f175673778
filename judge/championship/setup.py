"""Setting up: the event's name, competitors, puzzles and heats. A started heat is fixed."""

from pydantic import BaseModel, ConfigDict, Field

from judge.championship.messages import Command, Event
from judge.championship.state import Competitor, SetPuzzle, State
from judge.playoff.heat import Heat, Lane
from judge.playoff.settings import Entrant, HeatSettings
from judge.refusal import Refusal
from judge.roles import Actor


class HeatPlan(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    id: str
    name: str
    settings: HeatSettings
    puzzles: tuple[int, ...] = Field(min_length=1)
    entrants: tuple[Entrant, ...] = Field(min_length=1)
    """Best seed first."""

    @classmethod
    def of(cls, heat: Heat) -> "HeatPlan":
        entrants = tuple(
            Entrant(competitor=it.competitor, seed=it.seed, desk=it.desk, start_ms=it.start_ms)
            for it in heat.lanes.values()
        )
        return cls(
            id=heat.id,
            name=heat.name,
            settings=heat.settings,
            puzzles=heat.puzzles,
            entrants=entrants,
        )


class EventNamed(Event):
    kind = "event_named"
    name: str
    code: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.name, state.code = self.name, self.code


class CompetitorEntered(Event):
    kind = "competitor_entered"
    competitor: Competitor

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.competitors[self.competitor.number] = self.competitor


class PuzzleSet(Event):
    kind = "puzzle_set"
    puzzle: SetPuzzle

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.puzzles[self.puzzle.number] = self.puzzle


class HeatSetUp(Event):
    kind = "heat_set_up"
    plan: HeatPlan

    def apply(self, state: State, actor: Actor, at: int) -> None:
        plan = self.plan
        lanes = {
            e.competitor: Lane(e.competitor, e.seed, e.desk, e.start_ms) for e in plan.entrants
        }
        heat = Heat(plan.id, plan.name, plan.settings, plan.puzzles, lanes)
        if old := state.heats.get(plan.id):
            heat.opened = old.opened and old.puzzles == plan.puzzles
            for number in lanes.keys() & old.lanes.keys():
                lanes[number].withdrawn = old.lanes[number].withdrawn
        state.heats[plan.id] = heat


class HeatDropped(Event):
    kind = "heat_dropped"
    heat: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        del state.heats[self.heat]


class SetUp(Command):
    """Bring the log into line with a whole plan, wholly or not at all. Only changes are logged."""

    kind = "set_up"
    name: str
    code: int = Field(ge=1, lt=2**32)
    """Used the first time only, since it is on every printed sheet."""
    competitors: tuple[Competitor, ...]
    puzzles: tuple[SetPuzzle, ...]
    """Their revisions are worked out here: a changed fingerprint makes a new one."""
    heats: tuple[HeatPlan, ...]

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        events: list[Event] = []
        if not state.code or self.name != state.name:
            events.append(EventNamed(name=self.name, code=state.code or self.code))
        events += [
            CompetitorEntered(competitor=competitor)
            for competitor in self.competitors
            if state.competitors.get(competitor.number) != competitor
        ]
        return events + self._puzzles(state) + self._heats(state)

    def _puzzles(self, state: State) -> list[Event]:
        events: list[Event] = []
        for puzzle in self.puzzles:
            old = state.puzzles.get(puzzle.number)
            revision = old.revision + (old.fingerprint != puzzle.fingerprint) if old else 1
            new = puzzle.model_copy(update={"revision": revision})
            if new == old:
                continue
            for heat in state.heats.values():
                if heat.started_at is not None and puzzle.number in heat.puzzles:
                    raise Refusal(f"{heat.name} has started, so {puzzle.file} cannot change")
            events.append(PuzzleSet(puzzle=new))
        return events

    def _heats(self, state: State) -> list[Event]:
        plans = {plan.id: plan for plan in self.heats}
        events: list[Event] = []
        for heat in state.heats.values():
            if plans.get(heat.id) == HeatPlan.of(heat):
                del plans[heat.id]
            elif heat.started_at is not None:
                raise Refusal(
                    f"{heat.name} has started, so its competitors, starts, puzzles "
                    "and settings cannot change"
                )
            elif heat.id not in plans:
                events.append(HeatDropped(heat=heat.id))
        competitors = {*state.competitors, *(it.number for it in self.competitors)}
        puzzles = {*state.puzzles, *(it.number for it in self.puzzles)}
        for plan in plans.values():
            entered = [entrant.competitor for entrant in plan.entrants]
            if len(competitors.intersection(entered)) != len(entered):
                raise Refusal(f"{plan.name} has a competitor who is unknown or entered twice")
            if len(puzzles.intersection(plan.puzzles)) != len(plan.puzzles):
                raise Refusal(f"{plan.name} has a puzzle that is unknown or set twice")
            events.append(HeatSetUp(plan=plan))
        return events
