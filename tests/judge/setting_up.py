"""A whole event in one command, for tests that have no folder."""

from judge.engine.actors import SERVERS
from judge.engine.messages import Command
from judge.people.entering import ReadRoster
from judge.people.entrants import Competitor, Team
from judge.playoff.plan import PlayoffPlan
from judge.rounds.plan import RoundPlan
from judge.setup.lining_up import HeatLinedUp, HeatPlan
from judge.setup.programme import Revised, SetPuzzle, check_fixed, check_scoring_kept


class SetUp(Command):
    roles = SERVERS
    name: str
    code: int
    competitors: tuple[Competitor, ...] = ()
    teams: tuple[Team, ...] = ()
    puzzles: tuple[SetPuzzle, ...] = ()
    rounds: tuple[RoundPlan, ...] = ()
    heats: tuple[HeatPlan, ...] = ()
    playoff: PlayoffPlan | None = None

    def decide(self, state, actor, now):
        revised = Revised(
            what="The event was set up",
            name=self.name,
            code=self.code,
            puzzles=[it for it in self.puzzles if it != state.puzzles.get(it.number)],
            rounds={it.id: it for it in self.rounds},
            schedule=[it.id for it in self.rounds],
            playoff=(self.playoff,),
        )
        check_fixed(state, revised.onto(state.programme), [it.number for it in revised.puzzles])
        check_scoring_kept(state, revised.onto(state.programme))
        roster = ReadRoster(competitors=self.competitors, teams=self.teams)
        heats = [HeatLinedUp(plan=it) for it in self.heats]
        return [*roster.decide(state, actor, now), revised, *heats]
