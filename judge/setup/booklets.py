"""The command that puts an organiser's own booklet, with its puzzles, in a round or heat."""

from __future__ import annotations

from decimal import Decimal
from typing import TYPE_CHECKING

from pydantic import Field

from judge.engine.messages import Text
from judge.refusal import Refusal
from judge.setup.lists import Revise, SetHeat, SetRound
from judge.setup.pieces import OwnBooklet
from judge.setup.programme import Listing, Revised, SetPuzzle
from judge.setup.puzzles import Slot, filled, numbered_revision, rephased, slots_of, with_listings
from judge.setup.settings import ListedHeatSettings, RoundSettings

if TYPE_CHECKING:
    from judge.state import State


class PutBooklet(Revise):
    """Add a booklet, or change it. Its round or heat is made if there is none."""

    kind = "put_booklet"
    booklet: OwnBooklet
    puzzles: tuple[SetPuzzle, ...] = ()
    """Those that are new or changed."""
    was: str = Field(default="", max_length=64)
    """The `version` of the booklet that this was worked out from."""
    what: Text = ""

    def revised(self, state: State) -> Revised:
        new, old = self.booklet, state.booklets.get(self.booklet.name)
        own = {it.puzzle for it in old.pieces} if old else set()
        taken = any(it.number in state.puzzles and it.number not in own for it in self.puzzles)
        if taken or self.was != (old.version(state.puzzles) if old else ""):
            raise Refusal("the event was changed meanwhile; try again")
        changed = [numbered_revision(state, it) for it in self.puzzles]
        changed = [it for it in changed if it != state.puzzles.get(it.number)]
        puzzles = {**state.puzzles, **{it.number: it for it in changed}}
        if not puzzles.keys() >= {it.puzzle for it in new.pieces}:
            raise Refusal("the booklet has a puzzle that is unknown")
        if new == old and not changed:
            return Revised()
        listing = self._listing(state)
        slots = slots_of(listing)
        had = old.played if old and new.at in dict(state.programme.listings()) else []
        slots = [it for it in slots if it.puzzle in new.played or it.puzzle not in had]
        for place, number in enumerate(new.played):
            listed = [it.puzzle for it in slots]
            if number not in had and number not in listed:
                later = [listed.index(it) for it in new.played[place:] if it in listed]
                at = min(later, default=len(slots))
                phase = slots[max(at - 1, 0)].phase if slots else None
                slots.insert(at, Slot(puzzle=number, phase=phase))
        return with_listings(
            state,
            self.what or f"The booklet {new.name} was changed",
            [filled(listing, rephased(slots), puzzles)],
            puzzles=tuple(changed),
            booklets={new.name: new},
        )

    def _listing(self, state: State) -> Listing:
        kind, _, key = self.booklet.at.rpartition(".")
        if self.booklet.at in dict(state.programme.listings()) or kind not in ("rounds", "heats"):
            return state.programme.listing(self.booklet.at)
        make: Revise
        if kind == "rounds":
            make = SetRound(
                round=key, settings=RoundSettings(name=f"Round {key}", minutes=Decimal(60))
            )
        else:
            make = SetHeat(heat=key, settings=ListedHeatSettings(name=f"Heat {key}", finishers=1))
        return make.revised(state).onto(state.programme).listing(self.booklet.at)
