"""Commands that put puzzles in a round or heat, correct them, and move them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pydantic import Field

from judge.engine.actors import DIRECTORS, SERVERS
from judge.engine.messages import Model, Number
from judge.marking.keys import is_ruled_on
from judge.playoff.plan import Stage
from judge.puzzles.divisions import divisions
from judge.puzzles.formats import dumps, parse
from judge.puzzles.genres import KEYED
from judge.refusal import Refusal
from judge.rounds.plan import FloorFinal, Item, RoundPlan
from judge.rounds.scoring import MOST_PARTS, Parts
from judge.setup.lists import Revise
from judge.setup.programme import Address, AlreadyStarted, Listing, Revised, SetPuzzle, puzzles_of

if TYPE_CHECKING:
    from judge.state import State

MOST_IN_A_ROUND, MOST_IN_A_HEAT, MOST_RESERVES = 200, 100, 20


class Slot(Model):
    """A puzzle's place in a list."""

    puzzle: int
    phase: int | None = None
    """By default, that of the puzzle before."""
    example: str = ""
    """A solved puzzle file to face it."""
    reserve: bool = False
    parts: Parts | None = None


def slots_of(listing: Listing) -> list[Slot]:
    if not isinstance(listing, RoundPlan):
        reserves = (Slot(puzzle=it, reserve=True) for it in listing.reserves)
        return [*(Slot(puzzle=it) for it in listing.puzzles), *reserves]
    examples, phases = dict(listing.examples), {it.puzzle: it.phase for it in listing.items}
    parts = {it.puzzle: it.parts for it in listing.items if it.parts}
    return [
        Slot(puzzle=n, phase=phase, example=examples.get(n, ""), parts=parts.get(n))
        for n, phase in phases.items()
    ]


def rephased(slots: Sequence[Slot]) -> list[Slot]:
    """After a move. Phases stay where they are in the list, and close up if one is left empty."""
    phases = sorted(it.phase or 1 for it in slots)
    return [
        slot.model_copy(update={"phase": sorted(set(phases)).index(phase) + 1})
        for slot, phase in zip(slots, phases, strict=True)
    ]


def filled(listing: Listing, slots: Sequence[Slot], puzzles: Mapping[int, SetPuzzle]) -> Listing:
    numbers = [it.puzzle for it in slots]
    if len(puzzles.keys() & numbers) != len(numbers):
        raise Refusal(f"{listing.name} has a puzzle that is unknown or set twice")
    played = tuple(it.puzzle for it in slots if not it.reserve)
    reserves = tuple(it.puzzle for it in slots if it.reserve)
    if isinstance(listing, RoundPlan):
        if reserves or len(played) > MOST_IN_A_ROUND:
            raise Refusal(f"a round may have {MOST_IN_A_ROUND} puzzles, and no reserve")
        examples = tuple((it.puzzle, it.example) for it in slots if it.example)
        return listing.model_copy(update={"items": _items(slots, puzzles), "examples": examples})
    if len(played) > MOST_IN_A_HEAT or len(reserves) > MOST_RESERVES:
        raise Refusal(f"a heat may have {MOST_IN_A_HEAT} puzzles and {MOST_RESERVES} reserves")
    return listing.model_copy(update={"puzzles": played, "reserves": reserves})


def _items(slots: Sequence[Slot], puzzles: Mapping[int, SetPuzzle]) -> tuple[Item, ...]:
    items: list[Item] = []
    for slot in slots:
        last, puzzle = items[-1].phase if items else 0, puzzles[slot.puzzle]
        if (phase := slot.phase or last or 1) not in (last, last + 1):
            raise Refusal("phases are numbered from 1, in the order of the puzzles")
        for part, points in enumerate(puzzle.points):
            if points is None:
                raise Refusal(f"{puzzle.title} has no points")
            item = Item(puzzle=puzzle.number, part=part, points=points, phase=phase)
            if any(it.puzzle == puzzle.joined for it in slots):
                item = item.model_copy(update={"points": 0, "joined": puzzle.joined})
            # Where the puzzles are the parts, the first of them holds the rule.
            if slot.parts and not (part and slot.parts.of == "puzzles"):
                divided = _divided(puzzle, slot.parts) if slot.parts.scanned else 0
                item = item.model_copy(update={"parts": slot.parts, "divided": divided})
            items.append(item)
    _check_parts(items, puzzles)
    return tuple(items)


def _divided(puzzle: SetPuzzle, parts: Parts) -> int:
    found = divisions(parse(puzzle.text, puzzle.file).puzzle)
    if not 0 < (count := len(found.get(parts.of, ()))) <= MOST_PARTS:
        others = ", ".join(it for it in found if it != parts.of)
        why = f"it can count its {others}" if others else "it needs a grid of numbers or letters"
        raise Refusal(f"the scanner cannot count the {parts.of} of {puzzle.title}; {why}")
    if len(parts.steps) not in (0, count):
        raise Refusal(f"{puzzle.title} has {count} {parts.of} to fill, not {len(parts.steps)}")
    return count


def _check_parts(items: Sequence[Item], puzzles: Mapping[int, SetPuzzle]) -> None:
    for at, item in enumerate(items):
        if not (parts := item.scored_by):
            continue
        title, count = puzzles[item.puzzle].title, len(parts.steps) if parts.of == "puzzles" else 1
        if parts.scanned and (item.joined or any(it.joined == item.puzzle for it in items)):
            raise Refusal(f"{title} has several grids, so the scanner cannot count its {parts.of}")
        own = items[at : at + count]
        if len(own) < count or any(it.parts for it in own[1:]):
            raise Refusal(f"{title} needs {count - 1} puzzles after it with no parts of their own")
        if (steps := sum(parts.steps)) > (worth := sum(it.points for it in own)):
            raise Refusal(f"the parts of {title} add up to {steps}, but all right earns {worth}")


def with_listings(state: State, what: str, listings: Sequence[Listing], **more: Any) -> Revised:
    rounds = {it.id: it for it in listings if isinstance(it, RoundPlan)}
    heats = {it.id: it for it in listings if not isinstance(it, RoundPlan | Stage)}
    stages = {it.id: it for it in listings if isinstance(it, Stage)}
    if stages and (plan := state.programme.playoff):
        every = tuple(stages.get(it.id, it) for it in plan.stages)
        more["playoff"] = (plan.model_copy(update={"stages": every}),)
    return Revised(what=what, rounds=dict(rounds), heats=dict(heats), **more)


def numbered_revision(state: State, puzzle: SetPuzzle) -> SetPuzzle:
    old = state.puzzles.get(puzzle.number)
    same = old and old.fingerprint == puzzle.fingerprint
    revision = old.revision if old and same else state.revisions.get(puzzle.number, 0) + 1
    return puzzle.model_copy(update={"revision": revision})


class PutPuzzle(Revise):
    """Add a proved puzzle, or correct one. A changed fingerprint is a new revision."""

    kind = "put_puzzle"
    puzzle: SetPuzzle
    at: Address | None = None
    """The list that a new one joins."""
    reserve: bool = False

    def revised(self, state: State) -> Revised:
        number, old = self.puzzle.number, state.puzzles.get(self.puzzle.number)
        new = numbered_revision(state, self.puzzle)
        if old and new.model_copy(update={"digest": old.digest}) == old:
            return Revised()
        if old and is_ruled_on(state, number):
            raise AlreadyStarted(f"the key of {old.file} was changed while it was marked")
        puzzles = {**state.puzzles, number: new}
        rounds = (it for it in state.programme.rounds.values() if number in it.places)
        listings = [filled(it, slots_of(it), puzzles) for it in rounds]
        if self.at:
            listing = state.programme.listing(self.at)
            slots = [*slots_of(listing), Slot(puzzle=number, reserve=self.reserve)]
            listings = [filled(listing, slots, puzzles)]
        what = f"{new.title} was {'changed' if old else 'added'}"
        return with_listings(state, what, listings, puzzles=(new,))


class ConfirmKey(Revise):
    """The director has checked an answer key. Nothing printed changes, so it is never too late."""

    kind = "confirm_key"
    roles = DIRECTORS
    puzzle: Number
    digest: str = Field(max_length=64)
    """Of the puzzle that was looked at."""

    def revised(self, state: State) -> Revised:
        old = state.puzzles.get(self.puzzle)
        if old is None or old.genre != KEYED:
            raise Refusal("that puzzle has no answer key")
        if old.keyless:
            raise Refusal(f"{old.title} has no key yet")
        board = parse(old.text, old.file, None, {"confirmed": True})
        new = old.model_copy(update={"text": dumps(board)})
        if new == old:
            return Revised()
        if self.digest != old.text_digest:
            raise Refusal(f"{old.title} has changed meanwhile; look at its key again")
        return Revised(what=f"The key of {old.title} was confirmed", puzzles=(new,))


class ListPuzzles(Revise):
    kind = "list_puzzles"
    roles = SERVERS
    at: Address
    slots: tuple[Slot, ...]
    floor_final: FloorFinal | None = None

    def revised(self, state: State) -> Revised:
        listing = filled(state.programme.listing(self.at), self.slots, state.puzzles)
        if isinstance(listing, RoundPlan):
            if self.floor_final and not listing.teams:
                raise Refusal("only a round with teams = true can have a floor_final")
            listing = listing.model_copy(update={"floor_final": self.floor_final})
        if not state.puzzles.keys() >= set(puzzles_of(listing)):
            raise Refusal(f"{listing.name} has a puzzle that is unknown")
        return with_listings(state, f"The puzzles of {listing.name} were listed", [listing])


class SetParts(Revise):
    kind = "set_parts"
    roles = DIRECTORS
    at: Address
    puzzle: Number
    parts: Parts | None = None
    """With none, it scores all or nothing."""

    def revised(self, state: State) -> Revised:
        listing = state.programme.listing(self.at)
        if not isinstance(listing, RoundPlan) or self.puzzle not in listing.places:
            raise Refusal("that puzzle is not in that round")
        slots = [
            it.model_copy(update={"parts": self.parts}) if it.puzzle == self.puzzle else it
            for it in slots_of(listing)
        ]
        what = f"The parts of {state.puzzles[self.puzzle].title} were set"
        return with_listings(state, what, [filled(listing, slots, state.puzzles)])


class MovePuzzle(Revise):
    """It goes to this place in its list. With none, it is removed."""

    kind = "move_puzzle"
    at: Address
    puzzle: Number
    place: int | None = Field(default=None, ge=0, strict=True)

    def revised(self, state: State) -> Revised:
        listing = state.programme.listing(self.at)
        before = slots_of(listing)
        slots = [it for it in before if it.puzzle != self.puzzle]
        if slots == before:
            raise Refusal("that puzzle is no longer in the list")
        if self.place is not None:
            slots.insert(self.place, next(it for it in before if it.puzzle == self.puzzle))
        moved = filled(listing, rephased(slots), state.puzzles)
        title, done = state.puzzles[self.puzzle].title, "removed" if self.place is None else "moved"
        return with_listings(state, f"{title} was {done}", [moved])
