"""The programme: the one truth of what is to be played. What has started is fixed."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from pydantic import JsonValue

from judge.engine.actors import Actor
from judge.engine.journal import Edit, Step
from judge.engine.messages import Event, Model
from judge.marking.settling import settle
from judge.playoff.drawing import check_seated
from judge.playoff.plan import PlayoffPlan, Stage, matches, pool_of, short_of_puzzles
from judge.playoff.qualifying import begun
from judge.puzzles.genres import KEYED
from judge.refusal import Refusal
from judge.results.cuts import upset
from judge.results.rules import TotalRules
from judge.rounds.plan import RoundPlan
from judge.rounds.round import Round
from judge.setup.pieces import Address as Address
from judge.setup.pieces import OwnBooklet
from judge.setup.settings import ListedHeat
from judge.verdicts.scan import key_digest

if TYPE_CHECKING:
    from judge.state import State

Listing = RoundPlan | ListedHeat | Stage


class AlreadyStarted(Refusal):
    """A change that comes too late."""


class SetPuzzle(Model):
    """A puzzle as it was set for the event, proved to have one solution."""

    number: int
    revision: int = 1
    file: str
    """Its name in the event's files, or the name that it was uploaded under."""
    genre: str
    title: str
    fingerprint: str
    text: str
    """A puzzle file, for `judge.puzzles.formats.parse`. It may hold the solution."""
    waived: bool = False
    """Whether the director took it although its proof ran out of time."""
    points: tuple[int | None, ...] = ()
    """Of each of its parts."""
    digest: str = ""
    """Of what it was read from, so that an unchanged file need not be read again."""
    uploaded: bool = False
    """Whether it came through the Setup page, and so is in no file."""
    joined: int = 0
    """The puzzle that it is one more grid of, if any."""

    @property
    def stated(self) -> Mapping[str, Any]:
        """The table of its puzzle file, which is far quicker to get than the puzzle."""
        return _table(self.text)

    @property
    def text_digest(self) -> str:
        return key_digest(self.text)

    @property
    def awaits_key(self) -> bool:
        """Whether its sheets are read, with nothing yet to mark them against."""
        return (
            self.genre == KEYED and not self.has_key and "marks" in self.stated.get("options", {})
        )

    @property
    def has_key(self) -> bool:
        """Whether it is marked against stored solutions."""
        return self.genre == KEYED and bool(self.stated.get("solution"))

    @property
    def unconfirmed(self) -> bool:
        return "solution" in self.stated and not self.stated.get("options", {}).get("confirmed")

    @property
    def keyless(self) -> bool:
        marked = self.genre == KEYED and "marks" in self.stated.get("options", {})
        return marked and "solution" not in self.stated

    def plays_as(self, other: object, state: State) -> bool:
        """Whether they differ only in their keys. A round's sheets are then marked again, but a
        heat's verdicts are out, so its key can only be confirmed.
        """
        if not isinstance(other, SetPuzzle) or {self.genre, other.genre} != {KEYED}:
            return False
        same = "fingerprint", "title", "points", "joined"
        if any(getattr(self, it) != getattr(other, it) for it in same):
            return False
        raced = any(self.number in (*it.planned, *it.puzzles) for it in state.heats.values())
        if state.round_of(self.number) and not raced:
            return True
        own, its = ({**it.stated, "options": None} for it in (self, other))
        return own == its and self.unconfirmed != other.unconfirmed

    @property
    def rules(self) -> str | None:
        """An answer key's own. Other puzzles have their genre's."""
        options = self.stated.get("options", {})
        return options.get("task", "") if self.genre == KEYED and "printed" not in options else None


@lru_cache(maxsize=1024)
def _table(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        raise Refusal("that is not a puzzle file") from None


class Programme(Model):
    """It also holds what cannot be played yet, for want of puzzles or people."""

    name: str = ""
    rounds: Mapping[str, RoundPlan] = {}
    heats: Mapping[str, ListedHeat] = {}
    playoff: PlayoffPlan | None = None
    totals: TotalRules = TotalRules()

    def listings(self) -> Iterator[tuple[str, Listing]]:
        yield from ((f"rounds.{key}", it) for key, it in self.rounds.items())
        yield from ((f"heats.{key}", it) for key, it in self.heats.items())
        stages = self.playoff.stages if self.playoff else ()
        yield from ((f"playoff.heats.{it.id}", it) for it in stages)

    def listing(self, at: str) -> Listing:
        if found := dict(self.listings()).get(at):
            return found
        raise Refusal("that round or heat is no longer in the event")

    @property
    def playable_playoff(self) -> PlayoffPlan | None:
        ready = self.playoff and not short_of_puzzles(self.playoff)
        return self.playoff if ready else None

    @property
    def cut_too_deep(self) -> str:
        """In words, if a cut would leave too few for the play-off."""
        needed = self.playoff.qualifiers if self.playoff and self.playoff.table is None else 0
        for key, plan in self.rounds.items():
            if not plan.teams and (kept := self.totals.cuts.get(key, needed)) < needed:
                return f"the cut before {plan.name} keeps {kept}, but the play-off needs {needed}"
        return ""


def puzzles_of(listing: Listing) -> list[int]:
    """With its reserves, or the puzzle of its team final."""
    if isinstance(listing, RoundPlan):
        return [*listing.places, *([listing.floor_final.puzzle] if listing.floor_final else ())]
    return [*listing.puzzles, *listing.reserves]


class Revised(Event):
    """A change to the programme or its puzzles. What it leaves out stays as it was."""

    kind = "revised"
    what: str = ""
    code: int | None = None
    name: str | None = None
    puzzles: tuple[SetPuzzle, ...] = ()
    rounds: dict[str, RoundPlan | None] = {}
    heats: dict[str, ListedHeat | None] = {}
    schedule: tuple[str, ...] | None = None
    """The rounds that there are, in order."""
    heat_order: tuple[str, ...] | None = None
    playoff: tuple[PlayoffPlan | None] | None = None
    totals: TotalRules | None = None
    booklets: dict[str, OwnBooklet] = {}
    files: dict[str, dict[str, JsonValue] | None] = {}
    """What the event's files now say of these subjects. None where they say nothing."""

    def told(self, state: State) -> str:
        return self.what

    def onto(self, old: Programme) -> Programme:
        return Programme.model_construct(
            name=old.name if self.name is None else self.name,
            rounds=_revised(old.rounds, self.rounds, self.schedule),
            heats=_revised(old.heats, self.heats, self.heat_order),
            playoff=self.playoff[0] if self.playoff else old.playoff,
            totals=self.totals or old.totals,
        )

    def undoes_the_draw(self, state: State) -> bool:
        new = self.onto(state.programme).playable_playoff
        return state.playoff.draw is not None and _shape(state.playoff.plan) != _shape(new)

    def apply(self, state: State, edit: Edit) -> None:
        for subject, said in self.files.items():
            if said is None:
                edit.lasting.drop(state.files, subject)
            else:
                edit.lasting.put(state.files, subject, said)
        edit.lasting.set(state, code=state.code or self.code or 0)
        if not self.what:
            return
        for it in self.puzzles:
            highest = max(it.revision, state.revisions.get(it.number, 0))
            edit.lasting.put(state.revisions, it.number, highest)
            # A new puzzle's number is never given out again.
            (edit if it.number in state.puzzles else edit.lasting).put(state.puzzles, it.number, it)
        for name, booklet in self.booklets.items():
            edit.put(state.booklets, name, booklet)
        if self.undoes_the_draw(state):
            edit.set(state.playoff, draw=None)
        edit.set(state, programme=self.onto(state.programme))
        edit.derive(_follow_programme, state)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        earlier: Programme = step.before(state, "programme")
        if not earlier.name:
            raise Refusal("an event needs a name")
        puzzles = (it for it in step.changes if it.target is state.puzzles)
        changed = [it.key for it in puzzles if not it.after.plays_as(it.before, state)]
        check_fixed(state, earlier, changed)
        if any(it.key == "draw" for it in step.changes):
            check_seated(state, step.before(state.playoff, "draw"))
        elif state.playoff.draw and _shape(earlier.playable_playoff) != _shape(state.playoff.plan):
            raise Refusal("the play-off has been drawn since; undo that first")


def _revised(
    old: Mapping[str, Any], changes: Mapping[str, Any], order: tuple[str, ...] | None
) -> dict[str, Any]:
    every = {key: it for key, it in {**old, **changes}.items() if it is not None}
    return every if order is None else {key: every[key] for key in order}


def _follow_programme(edit: Edit, state: State) -> None:
    for key, plan in state.programme.rounds.items():
        if key not in state.all_rounds:
            edit.put(state.all_rounds, key, Round(plan, disqualified=state.disqualified))
        round_ = state.all_rounds[key]
        called_off = round_.plan.second_entry and not plan.second_entry
        asks_anew = round_.plan.asked_of_marks != plan.asked_of_marks
        edit.set(round_, plan=plan)
        for booklet in round_.booklets.values() if asks_anew else ():
            settle(edit, round_, booklet, range(1, len(plan.items) + 1))
        # What was waiting for a second entry is now a mark.
        for booklet in round_.booklets.values() if called_off else ():
            unmarked = [n for n in range(1, len(plan.items) + 1) if n not in booklet.marks]
            settle(edit, round_, booklet, unmarked)
    playable = (key for key, plan in state.programme.rounds.items() if plan.items)
    edit.set(state, rounds={key: state.all_rounds[key] for key in playable})
    edit.set(state.playoff, plan=state.programme.playable_playoff)
    order_heats(edit, state)


def order_heats(edit: Edit, state: State) -> None:
    """Listed heats come first, as the programme has them. Drawn ones are in the order of play."""
    listed = {key: state.heats[key] for key in state.programme.heats if key in state.heats}
    heats, plan = {**listed, **state.heats}, state.playoff.plan
    drawn = [it.id for it in matches(plan) if it.id in heats] if plan else []
    places = iter(drawn)
    keys = (next(places) if key in drawn else key for key in heats)
    edit.set(state, heats={key: heats[key] for key in keys})


def _shape(plan: PlayoffPlan | None) -> object:
    if plan is None:
        return None
    stages = [(it.id, it.best_seed, it.matches) for it in plan.stages]
    return plan.format, plan.qualifiers, plan.teams, stages


def _fixed_by_a_start(plan: RoundPlan) -> object:
    items = [it.model_dump(exclude={"parts", "divided"}) for it in plan.items]
    return items, plan.teams, plan.length_ms, plan.floor_final


def check_scoring_kept(state: State, new: Programme) -> None:
    """An edit to a file has no preview, so it may not change what a started round scores."""

    def scoring(plan: RoundPlan) -> object:
        return plan.conditions, plan.costs, [it.parts for it in plan.items]

    for key, round_ in state.rounds.items():
        plan = new.rounds.get(key)
        if plan and scoring(plan) != scoring(round_.plan) and (round_.sat or round_.rulings):
            raise AlreadyStarted(
                f"{plan.name} has started, so its bonus and scoring cannot change here; "
                "use the Setup page, which previews it"
            )


def check_fixed(state: State, new: Programme, changed_puzzles: list[int]) -> None:
    """Refuse a programme that would change what has started."""
    queried = {query.round for query in state.queries.values()}
    for key, round_ in state.rounds.items():
        old, plan = round_.plan, new.rounds.get(key)
        started = round_.sat or round_.rulings or key in queried
        fixed = plan and (plan is old or _fixed_by_a_start(old) == _fixed_by_a_start(plan))
        touched = [it for it in changed_puzzles if it in puzzles_of(old)]
        if (touched or not fixed) and started:
            what = state.puzzles[touched[0]].file if touched else "its puzzles, points and length"
            raise AlreadyStarted(f"{old.name} has started, so {what} cannot change")
        if plan and round_.finalised and plan.asked_of_marks != old.asked_of_marks:
            raise AlreadyStarted(f"that needs {old.name}'s marks to be looked at; reopen it first")
        if started:
            _check_kept_to_itself(state, old, new)
        if plan and plan.teams != old.teams and any(it.used for it in round_.booklets.values()):
            raise Refusal(f"{old.name} has notes about its entrants; undo those first")
    stages = {match.id: match.stage for match in matches(new.playoff)} if new.playoff else {}
    for key, heat in state.heats.items():
        if heat.started_at is None:
            own, used = new.heats.get(key) or stages.get(key), len(heat.replaced)
            if isinstance(own, Stage) and (own.picked_by or own.best_of > 1):
                changed = own not in (state.playoff.plan.stages if state.playoff.plan else ())
            else:
                kept = heat.planned, heat.reserves[:used]
                changed = own is not None and (own.puzzles, own.reserves[:used]) != kept
            if used and changed:
                raise Refusal(f"a reserve is in play in {heat.name}; undo that first")
            continue
        if touched := [it for it in changed_puzzles if it in (*heat.planned, *heat.puzzles)]:
            raise AlreadyStarted(
                f"{heat.name} has started, so {state.puzzles[touched[0]].file} cannot change"
            )
        was, listed = state.programme.heats.get(key), new.heats.get(key)
        if listed == was or heat.drawn:
            continue
        same = listed and (listed.settings, listed.puzzles) == (heat.settings, heat.planned)
        if not (listed and same and _but_for_reserves(listed, was or listed)):
            raise AlreadyStarted(
                f"{heat.name} has started, so its competitors, starts, puzzles "
                "and settings cannot change"
            )
        _check_reserves_kept(heat.name, listed.reserves, heat.reserves[: len(heat.replaced)])
    _check_playoff(state, new)
    if cause := upset(state, new.rounds, new.totals):
        raise AlreadyStarted(cause)
    if (cause := new.cut_too_deep) and not state.programme.cut_too_deep:
        raise Refusal(cause)


def _check_kept_to_itself(state: State, started: RoundPlan, new: Programme) -> None:
    """A sheet's code names its puzzle, and that must tell which round it is from."""
    before = dict(state.programme.listings())
    for at, listing in new.listings():
        if listing is not before.get(at):
            had = puzzles_of(before[at]) if at in before else ()
            if shared := {*puzzles_of(listing)}.difference(had).intersection(puzzles_of(started)):
                file = state.puzzles[min(shared)].file
                cause = f"{started.name} has started, so {file} cannot go in {listing.name}"
                raise AlreadyStarted(cause)


def _but_for_reserves(one: ListedHeat | Stage, other: ListedHeat | Stage) -> bool:
    return one.model_copy(update={"reserves": other.reserves}) == other


def _check_reserves_kept(name: str, reserves: tuple[int, ...], used: tuple[int, ...]) -> None:
    if reserves[: len(used)] != used:
        raise AlreadyStarted(
            f"{name} has started, so a reserve that is in play cannot be taken out"
        )


def _check_playoff(state: State, new: Programme) -> None:
    old, plan = state.playoff.plan, new.playable_playoff
    keys = [match.id for match in matches(new.playoff)] if new.playoff else []
    if twice := [key for key in keys if key in new.heats or keys.count(key) > 1]:
        raise Refusal(f"two heats are called {twice[0]!r}; rename one")
    if plan == old or not (old and begun(state)):
        return
    if not plan:
        raise AlreadyStarted(
            "the play-off has started, so it stays, and each heat must keep a puzzle"
        )
    if (_shape(plan), plan.spread_s) != (_shape(old), old.spread_s):
        raise AlreadyStarted("the play-off has started, so its format and starts cannot change")
    stages = {it.id: it for it in plan.stages}
    for match in matches(old):
        if (heat := state.heats.get(match.id)) and heat.started_at is not None:
            stage = stages[match.stage.id]
            pool = pool_of(plan, stage)
            if not (_but_for_reserves(stage, match.stage) and {*heat.planned} <= {*pool.puzzles}):
                raise AlreadyStarted(
                    f"{heat.name} has started, so its puzzles and settings cannot change"
                )
            if not (stage.picked_by or stage.best_of > 1):  # Those keep theirs in any case.
                used = heat.reserves[: len(heat.replaced)]
                _check_reserves_kept(heat.name, stage.reserves, used)
