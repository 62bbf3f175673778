"""Commands that name the event, and add, change, move and remove its rounds and heats."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping
from itertools import count
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field, JsonValue

from judge.engine.actors import DIRECTORS, SERVERS, Actor
from judge.engine.messages import Command, Event
from judge.playoff.checking import check_plan
from judge.playoff.pairings import Pairing, double_rounds
from judge.playoff.plan import Format, PlayoffPlan, Stage
from judge.playoff.written import Written
from judge.refusal import Refusal
from judge.rounds.plan import RoundPlan
from judge.setup.lining_up import line_up
from judge.setup.programme import Address, Revised, check_fixed, check_scoring_kept
from judge.setup.settings import (
    MOST_QUALIFIERS,
    Id,
    ListedHeat,
    ListedHeatSettings,
    Name,
    PlayoffSettings,
    RoundRules,
    RoundSettings,
    StageId,
    StageSettings,
)

if TYPE_CHECKING:
    from judge.state import State

MOST_ROUNDS, MOST_HEATS = 100, 200
_PODIUM = 3
_OUR_NAME = re.compile(r"(Heat|Round) \d+|(Quarter-|Semi-)final|Last \d+, match")


class Revise(Command):
    """The Setup page gives these, and so does reading `event.toml`."""

    roles = DIRECTORS | SERVERS

    @abstractmethod
    def revised(self, state: State) -> Revised: ...

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        event = self.revised(state)
        old, new = state.programme, event.onto(state.programme)
        if (
            new == old
            and [*new.rounds, *new.heats] == [*old.rounds, *old.heats]
            and not (event.puzzles or event.booklets)
        ):
            return []
        if len(new.rounds) > MOST_ROUNDS or len(new.heats) > MOST_HEATS:
            raise Refusal(f"the limit is {MOST_ROUNDS} rounds and {MOST_HEATS} heats")
        changed = [
            it.number
            for it in event.puzzles
            if not it.plays_as(state.puzzles.get(it.number), state)
        ]
        check_fixed(state, new, changed)
        if actor.role in SERVERS:
            check_scoring_kept(state, new)
        return [event]


class NoteFiles(Command):
    """Keep what the files said, so that only later edits to them are taken up."""

    kind = "note_files"
    roles = SERVERS
    code: int = Field(ge=1, lt=2**32)
    """Used the first time only, since it is on every printed sheet."""
    said: dict[str, dict[str, JsonValue] | None]

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        files = {key: it for key, it in self.said.items() if state.files.get(key) != it}
        return [Revised(code=self.code, files=files)] if files or not state.code else []


class NameEvent(Revise):
    kind = "name_event"
    name: Name

    def revised(self, state: State) -> Revised:
        return Revised(what=f"The event was named {self.name}", name=self.name)


def _unused(pattern: str, *taken: Iterable[str]) -> str:
    used = {key for keys in taken for key in keys}
    return next(key for n in count(1) if (key := pattern.format(n)) not in used)


class SetRound(Revise):
    """A new round starts with the rules of the last one of its kind."""

    kind = "set_round"
    round: Id | None = None
    """None adds one."""
    settings: RoundSettings

    def revised(self, state: State) -> Revised:
        rounds = state.programme.rounds
        labels = [it.label for it in rounds.values()]
        next_number = _unused("{}", labels)
        if old := rounds.get(self.round or ""):
            plan = old.model_copy(update=self.settings.onto(RoundSettings.of(old)).planned())
        elif self.round:
            number = next_number if self.round in labels else ""
            plan = RoundPlan(id=self.round, number=number, items=(), **self.settings.planned())
        else:
            alike = [it for it in rounds.values() if it.teams == self.settings.teams]
            usual = RoundSettings.of(alike[-1]) if alike else RoundSettings()
            rules = RoundSettings(**{key: getattr(usual, key) for key in RoundRules.model_fields})
            key = _unused("{}", state.all_rounds)
            number = "" if next_number == key else next_number
            settings = self.settings.onto(rules).planned()
            plan = RoundPlan(id=key, number=number, items=(), **settings)
        self.settings.check_enough(len(plan.items))
        if plan.floor_final and not plan.teams:
            raise Refusal("only a round with teams = true can have a floor_final")
        return Revised(
            what=f"{plan.name} was {'changed' if old else 'added'}", rounds={plan.id: plan}
        )


class SetHeat(Revise):
    kind = "set_heat"
    heat: Id | None = None
    """None adds one."""
    settings: ListedHeatSettings

    def revised(self, state: State) -> Revised:
        if old := state.programme.heats.get(self.heat or ""):
            heat = old.model_copy(update=self.settings.onto(ListedHeatSettings.of(old)).planned())
        else:
            key = self.heat or _unused(
                "heat-{}", state.programme.heats, state.heats, state.dropped_heats
            )
            heat = ListedHeat(id=key, **self.settings.planned())
        played = state.heats.get(heat.id)
        if not old and played and not played.drawn:  # It was lined up before it had a listing.
            heat = heat.model_copy(update={"puzzles": played.planned, "reserves": played.reserves})
        if not played or played.started_at is None:
            _check_field(state, heat, old)
        return Revised(
            what=f"{heat.name} was {'changed' if old else 'added'}", heats={heat.id: heat}
        )


def _check_field(state: State, heat: ListedHeat, old: ListedHeat | None) -> None:
    """Only what this change brings is refused. Late changes to people hold up just the start."""
    chosen = heat.competitors or ()
    for number in chosen if not old or old.competitors != chosen else ():
        if number not in state.competitors or chosen.count(number) > 1:
            raise Refusal(f"competitor {number} is not in the roster, or is listed twice")
    _, obstacle = line_up(state, heat)
    if obstacle and not (old and line_up(state, old)[1]):
        raise Refusal(obstacle)


class SetPlayoff(Revise):
    """Unless its heats are listed, a new format or size lays them out again."""

    kind = "set_playoff"
    settings: PlayoffSettings = PlayoffSettings()
    rungs: int | None = Field(default=None, ge=1)
    """How many heats a ladder has."""
    stages: dict[StageId, StageSettings] = Field(default={}, max_length=MOST_QUALIFIERS)
    order: tuple[StageId, ...] | None = Field(
        default=None, min_length=1, max_length=MOST_QUALIFIERS
    )
    written: str | None = Field(default=None, max_length=50_000)
    """A list of the hosts' own, in plain words."""

    def revised(self, state: State) -> Revised:
        old = state.programme.playoff
        settings = self.settings.onto(PlayoffSettings.of(old)) if old else self.settings
        own, known = settings.planned(), {it.id: it for it in old.stages} if old else {}
        wanted = {key: StageSettings.of(it) for key, it in known.items()}
        shape = own["format"], own["qualifiers"], self.rungs or len(known) or 1
        if self.written is not None:
            wanted = _as_written(Written(self.written), known, state.programme.heats)
        elif self.order:
            wanted = {key: wanted.get(key, StageSettings()) for key in self.order}
        elif old and old.format == own["format"] == "list":
            pass  # The hosts' own list is never laid out again.
        elif not old or shape != (old.format, old.qualifiers, len(known)):
            wanted = _laid_out(known, _usual_stages(*shape), state.programme.heats)
        if self.stages.keys() - wanted.keys():
            raise Refusal("that heat is no longer in the play-off")
        stages = []
        for key, stage in wanted.items():
            planned = self.stages.get(key, StageSettings()).onto(stage).planned(settings)
            kept = known[key].model_dump(include={"puzzles", "reserves"}) if key in known else {}
            stages.append(Stage(id=key, **{"puzzles": (), **kept, **planned}))
        plan = PlayoffPlan(**own, stages=tuple(stages))
        check_plan(plan)
        _check_enough(state, plan, old)
        return Revised(what=f"The play-off was {'changed' if old else 'added'}", playoff=(plan,))


def _as_written(
    written: Written, known: Mapping[str, Stage], taken: Iterable[str]
) -> dict[str, StageSettings]:
    """A round keeps its puzzles and settings by its name. Failing that, the last stays last."""
    names, by_name = written.names, {it.name: key for key, it in known.items()}
    spare = [key for key in known if key not in map(by_name.get, names)]
    keys: list[str] = []
    for name in reversed(names):
        own = by_name.pop(name, None) or (spare.pop() if spare else None)
        keys.insert(0, own or _unused("playoff{}", taken, known, keys))
    for stage in map(known.__getitem__, spare):
        if stage.puzzles or stage.reserves:
            raise Refusal(f"{stage.name} would be left out; remove its puzzles first")
    stages = {}
    for key, name, own_matches in zip(keys, names, written.pairings(keys), strict=True):
        was = StageSettings.of(known[key]) if key in known else StageSettings()
        before = {it.enters: it for it in was.matches}  # What words cannot say is kept.
        paired = [
            before.get(it.enters, it).model_copy(
                update=it.model_dump(include={"places", "rematch"})
            )
            for it in own_matches
        ]
        change = {"name": name, "matches": tuple(paired), "best_seed": 1}
        if before.keys() != {it.enters for it in paired}:
            # A heat runs on until all who go further, or reach the podium, have finished.
            size = min(len(it.places) for it in paired)
            onward = max(sum(not str(to)[0].isdigit() for to in it.places) for it in paired)
            change["finishers"] = max(1, min(onward or _PODIUM, size - 1))
        stages[key] = was.model_copy(update=change)
    return stages


class RemovePlayoff(Revise):
    kind = "remove_playoff"

    def revised(self, state: State) -> Revised:
        return Revised(what="The play-off was removed", playoff=(None,))


def _usual_stages(format_: Format, qualifiers: int, rungs: int) -> list[StageSettings]:
    """In the order of play. A ladder's seeds are shared evenly, and its first heat has the rest."""
    if format_ == "bracket":
        names = {1: "Final", 2: "Semi-final", 3: "Quarter-final"}
        depths = range((qualifiers - 1).bit_length(), 0, -1)
        return [StageSettings(name=names.get(it, f"Last {2**it}, match")) for it in depths]
    if format_ == "double-elimination":
        rounds = range(1, double_rounds(qualifiers) + 1)
        return [StageSettings(name=f"Round {it}", side_by_side=True) for it in rounds]
    if format_ == "list":
        everyone = tuple(range(1, qualifiers + 1))
        only = Pairing(enters=everyone, places=everyone)
        return [StageSettings(name="Final", finishers=min(_PODIUM, qualifiers), matches=(only,))]
    if format_ == "heat":
        return [StageSettings(name="Final", finishers=min(_PODIUM, qualifiers))]
    if rungs >= qualifiers:
        raise Refusal(f"a ladder of {qualifiers} has room for {qualifiers - 1} heats at most")
    best = [1 + it * (qualifiers - 1) // rungs for it in range(rungs - 1, 0, -1)]
    final = StageSettings(name="Final", finishers=min(_PODIUM, best[-1] if best else qualifiers))
    return [*(StageSettings(name=f"Heat {n}", best_seed=it) for n, it in enumerate(best, 1)), final]


def _laid_out(
    known: Mapping[str, Stage], usual: list[StageSettings], taken: Iterable[str]
) -> dict[str, StageSettings]:
    """The final stays the final, and the others keep their order. No puzzle is dropped."""
    old = list(known)
    keys = old[:-1][: len(usual) - 1]
    for stage in map(known.__getitem__, old[len(keys) : -1]):
        if stage.puzzles or stage.reserves:
            raise Refusal(f"{stage.name} would be left out; remove its puzzles first")
    while len(keys) < len(usual) - 1:
        keys.append(_unused("playoff-{}", taken, old, keys))
    keys += old[-1:] or [_unused("playoff-{}", taken, keys) if "final" in taken else "final"]
    laid_out = {}
    for key, settings in zip(keys, usual, strict=True):
        was = StageSettings.of(known[key]) if key in known else settings
        name = settings.name if _OUR_NAME.fullmatch(was.name or "") else was.name
        kept = was.model_dump(include={"time_limit_s", "picked_by", "best_of"})
        kept["side_by_side"] = was.side_by_side or settings.side_by_side
        laid_out[key] = settings.model_copy(update={"name": name, **kept})
    return laid_out


def _check_enough(state: State, plan: PlayoffPlan, old: PlayoffPlan | None) -> None:
    """Only what this change brings is refused. People may be entered after the rules."""
    count = len(state.teams if plan.teams else plan.table or state.competitors)
    changed = not old or (old.qualifiers, old.teams) != (plan.qualifiers, plan.teams)
    if changed and state.competitors and plan.qualifiers > count:
        who = "teams" if plan.teams else "competitors"
        raise Refusal(f"{plan.qualifiers} qualifiers are more than the {count} {who}")


class MoveList(Revise):
    """A round or a listed heat goes to this place among its kind. With none, it is removed."""

    kind = "move_list"
    at: Address
    place: int | None = Field(default=None, ge=0, strict=True)
    renumber: bool = True
    """A round's number is on its booklets, so it follows the schedule only until play begins."""

    def revised(self, state: State) -> Revised:
        listing, programme = state.programme.listing(self.at), state.programme
        if isinstance(listing, Stage):
            raise Refusal("the play-off's settings decide which heats it has")
        kind: Literal["rounds", "heats"] = "heats" if isinstance(listing, ListedHeat) else "rounds"
        order = [key for key in getattr(programme, kind) if key != listing.id]
        if self.place is not None:
            order.insert(self.place, listing.id)
        what = f"{listing.name} was {'removed' if self.place is None else 'moved'}"
        if kind == "heats":
            return Revised(what=what, heat_order=tuple(order))
        labels = [it.label for it in programme.rounds.values()]
        in_turn = labels == [str(n + 1) for n in range(len(labels))]
        plans: dict[str, Any] = {}
        if self.renumber and in_turn and not any(it.sat for it in state.rounds.values()):
            plans = {
                key: programme.rounds[key].model_copy(update={"number": str(number)})
                for number, key in enumerate(order, 1)
                if programme.rounds[key].label != str(number)
            }
        return Revised(what=what, rounds=plans, schedule=tuple(order))


class OrderLists(Revise):
    """As the files have them. An unknown id is passed over, and one left out keeps its place."""

    kind = "order_lists"
    roles = SERVERS
    rounds: tuple[str, ...]
    heats: tuple[str, ...]

    def revised(self, state: State) -> Revised:
        return Revised(
            what="The rounds and heats were put in order",
            schedule=_ordered(state.programme.rounds, self.rounds),
            heat_order=_ordered(state.programme.heats, self.heats),
        )


def _ordered(there: Collection[str], wanted: tuple[str, ...]) -> tuple[str, ...]:
    placed = iter(sorted(set(there) & set(wanted), key=wanted.index))
    return tuple(next(placed) if key in wanted else key for key in there)
