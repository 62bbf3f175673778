"""What a command about a round is addressed to."""

from judge.championship.messages import Command, Number, Text
from judge.championship.state import State
from judge.refusal import Refusal
from judge.roles import Actor, Role
from judge.rounds.round import Round
from judge.rounds.script import Script


class RoundCommand(Command):
    round: Text


class EntrantCommand(RoundCommand):
    entrant: Number
    """A competitor's number, or in a team round a team's."""

    def desk(self, state: State) -> int:
        round_ = state.round(self.round)
        entrant = state.entrants(round_).get(self.entrant)
        if entrant is None:
            kind = "team" if round_.plan.teams else "competitor"
            raise Refusal(f"{round_.plan.name} has no {kind} {self.entrant}")
        return entrant.desk or 0  # Someone with no desk is only for staff who cover them all.

    def subject(self, state: State, actor: Actor) -> tuple[Round, Script, str]:
        """The round, the script so far, and the entrant's name."""
        round_ = state.round(self.round)
        if round_.finalised and actor.role is not Role.DIRECTOR:
            raise Refusal(f"{round_.plan.name} is finalised, so only the director can change it")
        script = round_.scripts.get(self.entrant) or Script(self.entrant)
        return round_, script, state.name_of(self.entrant)
