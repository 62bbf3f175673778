"""Spare booklets, which are printed with a number and no name, and given out on the day."""

from typing import Annotated

from pydantic import Field

from judge.championship.marking.papers import claim_spare
from judge.championship.messages import Command, Event, Number
from judge.championship.state import State
from judge.refusal import Refusal
from judge.roles import Actor

MOST_SPARES = 65_535
Spare = Annotated[int, Field(ge=1, le=MOST_SPARES, strict=True)]


class SpareGiven(Event):
    kind = "spare_given"
    spare: int
    competitor: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.spares[self.spare] = self.competitor
        claim_spare(state, self.spare, self.competitor)


class SpareTakenBack(Event):
    kind = "spare_taken_back"
    spare: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        del state.spares[self.spare]


class GiveSpare(Command):
    """From now on, scans of this spare count as the competitor's."""

    kind = "give_spare"
    spare: Spare
    competitor: Number

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        if self.competitor not in state.competitors and self.competitor not in state.teams:
            raise Refusal(f"there is no competitor {self.competitor}")
        holder = state.spares.get(self.spare)
        if holder is None:
            return [SpareGiven(spare=self.spare, competitor=self.competitor)]
        if holder != self.competitor:
            name = state.name_of(holder)
            raise Refusal(f"spare {self.spare} was given to {name}; take it back first")
        return []


class TakeBackSpare(Command):
    kind = "take_back_spare"
    spare: Spare

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        if self.spare not in state.spares:
            raise Refusal(f"spare {self.spare} has not been given to anyone")
        return [SpareTakenBack(spare=self.spare)]
