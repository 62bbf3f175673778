"""Drawing the play-off, and what the director decides first: withdrawals and ties."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic import Field

from judge.engine.actors import Actor
from judge.engine.journal import Edit, Step
from judge.engine.messages import Action, Command, Event, Flag, Number, Text
from judge.playoff.draw import Draw
from judge.playoff.qualifying import begun, playoff_plan, qualifying_table, seeding, warnings
from judge.refusal import Refusal

if TYPE_CHECKING:
    from judge.state import State


def _check_not_begun(state: State, advice: str = "") -> None:
    playoff_plan(state)
    if begun(state):
        raise Refusal(f"the play-off has started, so its draw stands{advice}")


class _BeforePlay(Event):
    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        _check_not_begun(state)


class DrawPlayoff(Command):
    """Draw the play-off, or draw it again, from the qualifying table as it stands."""

    kind = "draw_playoff"
    despite_warnings: Flag = False

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        _check_not_begun(state)
        seeded = seeding(state)
        if seeded.draw is None:
            raise Refusal("fewer than two official competitors with points are there to play")
        if seeded.ties:
            names = [state.name_of(number) for number in seeded.ties[0]]
            more = f" and {len(names) - 4} more" if len(names) > 4 else ""
            raise Refusal(
                f"{', '.join(names[:4])}{more} are tied, and it decides who plays where; "
                "set a tie-break, or put them in order"
            )
        if seeded.draw == state.playoff.draw:
            return []
        found = warnings(state, seeded, now)
        if found and not self.despite_warnings:
            raise Refusal(f"not drawn. {' '.join(found)}")
        return [PlayoffDrawn(draw=seeded.draw, warnings=tuple(found))]


class PlayoffDrawn(_BeforePlay):
    kind = "playoff_drawn"
    draw: Draw | None
    warnings: tuple[str, ...] = ()
    """Those that the director drew in spite of."""

    def told(self, state: State) -> str:
        return "The play-off was drawn" if self.draw else "The draw was taken back"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(state.playoff, draw=self.draw)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        super().check_undo(state, step, actor, now)
        check_seated(state, step.before(state.playoff, "draw"))


def check_seated(state: State, draw: Draw | None) -> None:
    """Before an earlier draw comes back."""
    if draw and any(it.competitor and not state.entrant(it.competitor) for it in draw.seats):
        raise Refusal("someone in the earlier draw has since been removed")


class WithdrawQualifier(_BeforePlay, Action):
    kind = "withdraw_qualifier"
    competitor: Number
    reason: Text = ""

    def check(self, state: State, actor: Actor, now: int) -> None:
        _check_not_begun(state, "; withdraw them from their heat instead")
        if not state.entrant(self.competitor):
            raise Refusal(f"there is no competitor {self.competitor}")
        if self.competitor in state.playoff.withdrawn:
            raise Refusal(f"{state.name_of(self.competitor)} has already withdrawn")

    def told(self, state: State) -> str:
        return f"{state.name_of(self.competitor)} withdrew from the play-off"

    def apply(self, state: State, edit: Edit) -> None:
        edit.put(state.playoff.withdrawn, self.competitor, self.reason)


class BreakSeedingTie(_BeforePlay, Action):
    kind = "break_seeding_tie"
    order: tuple[Number, ...] = Field(min_length=2, max_length=5000)
    """Everyone who shares the rank and has not withdrawn, best first."""

    def check(self, state: State, actor: Actor, now: int) -> None:
        _check_not_begun(state)
        ranks = {
            it.competitor: it.rank
            for it in qualifying_table(state)
            if it.competitor is not None and it.competitor not in state.playoff.withdrawn
        }
        level = [number for number, rank in ranks.items() if rank == ranks.get(self.order[0])]
        if sorted(level) != sorted(self.order):
            raise Refusal("name, once each, exactly those who share one qualifying rank")

    def told(self, state: State) -> str:
        return f"Seeding was decided: {', then '.join(map(state.name_of, self.order))}"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(state.playoff, tie_orders=(*state.playoff.tie_orders, self.order))
