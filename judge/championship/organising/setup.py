"""Setting up: the event's name, people, puzzles, rounds and heats. What has started is fixed."""

from typing import TypeVar

from pydantic import BaseModel, ConfigDict, Field

from judge.championship.messages import Command, Event
from judge.championship.organising.people import entering, with_results
from judge.championship.playoff.planning import plan_changes
from judge.championship.state import SetPuzzle, State
from judge.people.competitor import Competitor
from judge.people.names import alike
from judge.people.team import Team
from judge.playoff.heat import Heat, Lane
from judge.playoff.plan import PlayoffPlan
from judge.playoff.settings import Entrant, HeatSettings
from judge.refusal import Refusal
from judge.roles import Actor
from judge.rounds.plan import RoundPlan
from judge.rounds.round import Round

Listed = TypeVar("Listed", Competitor, Team)
_FIXED_BY_A_START = {"items", "teams", "length_ms", "bonus", "floor_final"}


class HeatPlan(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    id: str
    name: str
    settings: HeatSettings
    puzzles: tuple[int, ...] = Field(min_length=1)
    entrants: tuple[Entrant, ...] = Field(min_length=1)
    """Best seed first."""
    reserves: tuple[int, ...] = ()

    @classmethod
    def of(cls, heat: Heat) -> "HeatPlan":
        return cls(
            id=heat.id,
            name=heat.name,
            settings=heat.settings,
            puzzles=heat.planned,
            entrants=heat.entrants,
            reserves=heat.reserves,
        )


class EventNamed(Event):
    kind = "event_named"
    name: str
    code: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.name, state.code = self.name, self.code


class RosterRead(Event):
    """How the roster file differs from when it was last read."""

    kind = "roster_read"
    competitors: tuple[Competitor, ...]
    teams: tuple[Team, ...]
    dropped: tuple[int, ...]

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.listed.update((it.number, it) for it in self.competitors)
        state.listed.update((it.number, it) for it in self.teams)
        for number in self.dropped:
            del state.listed[number]


class RoundSetUp(Event):
    kind = "round_set_up"
    plan: RoundPlan

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.rounds.setdefault(self.plan.id, Round(self.plan)).plan = self.plan


class RoundsScheduled(Event):
    """The rounds that there are, in order."""

    kind = "rounds_scheduled"
    rounds: tuple[str, ...]

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.rounds = {key: state.rounds[key] for key in self.rounds}


class PuzzleSet(Event):
    kind = "puzzle_set"
    puzzle: SetPuzzle

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.puzzles[self.puzzle.number] = self.puzzle


class HeatSetUp(Event):
    kind = "heat_set_up"
    plan: HeatPlan
    listed: bool = False
    """Whether it comes from the event's files."""

    def apply(self, state: State, actor: Actor, at: int) -> None:
        plan = self.plan
        lanes = {
            e.competitor: Lane(e.competitor, e.seed, e.desk, e.start_ms) for e in plan.entrants
        }
        heat = Heat(plan.id, plan.name, plan.settings, plan.puzzles, lanes, plan.reserves)
        if old := state.heats.get(plan.id):
            heat.carry_over(old)
        state.heats[plan.id] = heat
        if self.listed:
            state.listed_heats.add(plan.id)
        else:
            state.listed_heats.discard(plan.id)


class HeatDropped(Event):
    kind = "heat_dropped"
    heat: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        del state.heats[self.heat]
        state.listed_heats.discard(self.heat)


class SetUp(Command):
    """Bring the log into line with a whole plan, wholly or not at all. Only changes are logged."""

    kind = "set_up"
    name: str
    code: int = Field(ge=1, lt=2**32)
    """Used the first time only, since it is on every printed sheet."""
    competitors: tuple[Competitor, ...]
    puzzles: tuple[SetPuzzle, ...]
    """Their revisions are worked out here: a changed fingerprint makes a new one."""
    heats: tuple[HeatPlan, ...] = ()
    teams: tuple[Team, ...] = ()
    rounds: tuple[RoundPlan, ...] = ()
    playoff: PlayoffPlan | None = None

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        events: list[Event] = []
        if not state.code or self.name != state.name:
            events.append(EventNamed(name=self.name, code=state.code or self.code))
        events += self._people(state) + self._puzzles(state)
        events += self._rounds(state) + self._heats(state)
        return events + plan_changes(state, self.playoff, {it.id for it in self.heats})

    def _people(self, state: State) -> list[Event]:
        competitors = tuple(it for it in self.competitors if state.listed.get(it.number) != it)
        teams = tuple(it for it in self.teams if state.listed.get(it.number) != it)
        dropped = state.listed.keys() - {it.number for it in self.competitors}
        dropped -= {it.number for it in self.teams}
        if not (competitors or teams or dropped):
            return []
        people = [_edited(state, it, state.competitors.get(it.number)) for it in competitors]
        sides = [_edited(state, it, state.teams.get(it.number)) for it in teams]
        # A number that an import has since given to someone else is no longer the roster's.
        gone = {number for number in dropped if state.name_of(number) == state.listed[number].name}
        everyone = state.competitors | {it.number: it for it in people}
        kept = gone & with_results(state)
        gone -= kept
        gone -= {it.team for it in everyone.values() if it.number not in gone}
        # Whoever stays only for the record gives up their desk.
        people += [everyone[n].model_copy(update={"desk": None}) for n in kept & everyone.keys()]
        read = RosterRead(competitors=competitors, teams=teams, dropped=tuple(sorted(dropped)))
        return [read, *entering(state, people, sides, gone)]

    def _rounds(self, state: State) -> list[Event]:
        plans = {plan.id: plan for plan in self.rounds}
        for key, round_ in state.rounds.items():
            old, new = round_.plan, plans.get(key)
            if _begun(round_) and (
                new is None or any(getattr(old, it) != getattr(new, it) for it in _FIXED_BY_A_START)
            ):
                raise Refusal(
                    f"{old.name} has started, so its puzzles, points, length "
                    "and bonus cannot change"
                )
        puzzles = {*state.puzzles, *(it.number for it in self.puzzles)}
        events: list[Event] = []
        for key, plan in plans.items():
            if key not in state.rounds or state.rounds[key].plan != plan:
                if not puzzles.issuperset(_puzzles_of(plan)):
                    raise Refusal(f"{plan.name} has a puzzle that is unknown")
                events.append(RoundSetUp(plan=plan))
        if list(plans) != list({**state.rounds, **plans}):
            events.append(RoundsScheduled(rounds=tuple(plans)))
        return events

    def _puzzles(self, state: State) -> list[Event]:
        events: list[Event] = []
        for puzzle in self.puzzles:
            old = state.puzzles.get(puzzle.number)
            revision = old.revision + (old.fingerprint != puzzle.fingerprint) if old else 1
            new = puzzle.model_copy(update={"revision": revision})
            if old and new.model_copy(update={"digest": old.digest}) == old:
                continue
            for heat in state.heats.values():
                if heat.started_at is not None and puzzle.number in heat.puzzles:
                    raise Refusal(f"{heat.name} has started, so {puzzle.file} cannot change")
            for round_ in state.rounds.values():
                if _begun(round_) and puzzle.number in _puzzles_of(round_.plan):
                    raise Refusal(f"{round_.plan.name} has started, so {puzzle.file} cannot change")
            events.append(PuzzleSet(puzzle=new))
        return events

    def _heats(self, state: State) -> list[Event]:
        plans = {plan.id: plan for plan in self.heats}
        events: list[Event] = []
        for heat in state.heats.values():
            if heat.id not in state.listed_heats or plans.get(heat.id) == HeatPlan.of(heat):
                plans.pop(heat.id, None)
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
            events.append(HeatSetUp(plan=plan, listed=True))
        return events


def _begun(round_: Round) -> bool:
    return round_.started_at is not None or any(it.marks for it in round_.scripts.values())


def _puzzles_of(plan: RoundPlan) -> set[int]:
    final = {plan.floor_final.puzzle} if plan.floor_final else set()
    return final | {item.puzzle for item in plan.items}


def _edited(state: State, listed: Listed, entered: Listed | None) -> Listed:
    """An entrant with the roster's edits, and with the late changes that those do not touch."""
    before = state.listed.get(listed.number)
    if entered is None:
        return listed
    if before is None:
        if entered.name != listed.name:
            raise Refusal(
                f"the roster gives {listed.name} the number {listed.number}, "
                f"which {entered.name} already has"
            )
        return listed
    if listed.name != before.name and any(
        listed.number in it.scripts for it in state.rounds.values()
    ):
        others = (it.name for it in state.listed.values() if it.number != listed.number)
        if not alike(entered.name, listed.name) or listed.name in others:
            raise Refusal(
                f"the roster would give {entered.name}'s number and results to {listed.name}; "
                "if that is the same entrant, change the name on the People page"
            )
    return entered.model_copy(update={key: v for key, v in listed if getattr(before, key) != v})
