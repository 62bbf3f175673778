"""Drawing the play-off, and what the director decides first: withdrawals and ties."""

from pydantic import Field

from judge.championship.messages import Command, Event, Flag, Number, Text
from judge.championship.playoff.planning import begun
from judge.championship.playoff.qualifying import playoff_plan, qualifying_table, seeding, warnings
from judge.championship.state import State
from judge.playoff.draw import Draw
from judge.refusal import Refusal
from judge.roles import Actor


class PlayoffDrawn(Event):
    kind = "playoff_drawn"
    draw: Draw
    warnings: tuple[str, ...]
    """Those that the director drew in spite of."""

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.playoff.draw = self.draw


class DrawDiscarded(Event):
    kind = "draw_discarded"

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.playoff.draw = None


class QualifierWithdrew(Event):
    kind = "qualifier_withdrew"
    competitor: int
    reason: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.playoff.withdrawn.add(self.competitor)


class QualifierReinstated(Event):
    kind = "qualifier_reinstated"
    competitor: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.playoff.withdrawn.discard(self.competitor)


class SeedingTieBroken(Event):
    kind = "seeding_tie_broken"
    order: tuple[int, ...]

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.playoff.tie_orders.append(self.order)


class DrawPlayoff(Command):
    """Draw the play-off, or draw it again, from the qualifying table as it stands."""

    kind = "draw_playoff"
    despite_warnings: Flag = False

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        _require_not_begun(state)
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


class DiscardDraw(Command):
    kind = "discard_draw"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        _require_not_begun(state)
        return [DrawDiscarded()] if state.playoff.draw else []


class WithdrawQualifier(Command):
    kind = "withdraw_qualifier"
    competitor: Number
    reason: Text = ""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        _require_not_begun(state, "; withdraw them from their heat instead")
        if self.competitor not in state.competitors:
            raise Refusal(f"there is no competitor {self.competitor}")
        if self.competitor in state.playoff.withdrawn:
            raise Refusal(f"{state.name_of(self.competitor)} has already withdrawn")
        return [QualifierWithdrew(**self.model_dump())]


class ReinstateQualifier(Command):
    kind = "reinstate_qualifier"
    competitor: Number

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        _require_not_begun(state)
        if self.competitor not in state.playoff.withdrawn:
            raise Refusal(f"{state.name_of(self.competitor)} has not withdrawn")
        return [QualifierReinstated(competitor=self.competitor)]


class BreakSeedingTie(Command):
    kind = "break_seeding_tie"
    order: tuple[Number, ...] = Field(min_length=2, max_length=5000)
    """Everyone who shares the rank and has not withdrawn, best first."""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        _require_not_begun(state)
        ranks = {
            it.competitor: it.rank
            for it in qualifying_table(state)
            if it.competitor is not None and it.competitor not in state.playoff.withdrawn
        }
        level = [number for number, rank in ranks.items() if rank == ranks.get(self.order[0])]
        if sorted(level) != sorted(self.order):
            raise Refusal("name, once each, exactly those who share one qualifying rank")
        return [SeedingTieBroken(order=self.order)]


def _require_not_begun(state: State, advice: str = "") -> None:
    playoff_plan(state)
    if begun(state):
        raise Refusal(f"the play-off has started, so its draw stands{advice}")
