"""Commands by what they concern, which also says whose desk that is."""

from judge.championship.messages import Command, Number, Text
from judge.championship.state import State


class HeatCommand(Command):
    heat: Text


class LaneCommand(HeatCommand):
    competitor: Number

    def desk(self, state: State) -> int:
        return state.lane(self.heat, self.competitor).desk


class AttemptCommand(Command):
    attempt: Number

    def desk(self, state: State) -> int:
        return state.lane_of(state.attempt(self.attempt)).desk
