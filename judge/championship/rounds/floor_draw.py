"""Who plays in the team final, and in which session."""

from typing import Annotated, NamedTuple

from pydantic import Field

from judge.championship.messages import Event, Number
from judge.championship.rounds.round_clock import require
from judge.championship.rounds.round_subjects import RoundCommand
from judge.championship.state import State
from judge.playoff.heat import Phase
from judge.puzzles import formats
from judge.puzzles.genres.stickers.counter_games import CounterGames
from judge.refusal import Refusal
from judge.roles import Actor
from judge.rounds.evidence import Mark
from judge.rounds.floor import Run
from judge.rounds.plan import FloorFinal
from judge.rounds.round import Round
from judge.rounds.script import Script
from judge.scoring.round_score import round_score


class Qualifying(NamedTuple):
    times: dict[int, int]
    """The A-teams with everything right, the quickest first."""
    undecided: list[int]
    """Those that could still qualify, once they are marked or their time is confirmed."""
    tied: list[int]
    """Those with one time, of whom only some have a place."""


def final_of(round_: Round) -> FloorFinal:
    if round_.plan.floor_final is None:
        raise Refusal(f"{round_.plan.name} has no final")
    return round_.plan.floor_final


def floor_game(state: State, round_: Round) -> CounterGames | None:
    """None for a puzzle of another genre, which is one step on a judge's word."""
    set_puzzle = state.puzzles[final_of(round_).puzzle]
    puzzle = formats.parse(set_puzzle.text).puzzle if set_puzzle.genre == CounterGames.id else None
    return puzzle if isinstance(puzzle, CounterGames) else None


def qualifying(state: State, round_: Round) -> Qualifying:
    right: dict[int, int] = {}
    unmarked: dict[int, int] = {}
    for number, team in state.teams.items():
        script = round_.scripts.get(number) or Script(number)
        if team.kind != "A" or number in state.disqualified or script.zeroed or script.absent:
            continue
        if any(m is not Mark.RIGHT for n, m in script.marks.items() if n not in round_.rulings):
            continue
        # A team that never declared handed in at the end.
        ms = round_.length_ms if script.finished_ms is None else script.finished_ms
        if script.doubted:
            unmarked[number] = min(ms, script.doubted.ms)
        else:
            (right if round_score(round_, number).all_right else unmarked)[number] = ms

    places, times = len(final_of(round_).bonuses), sorted(right.values())
    cut_ms = times[places - 1] if len(times) >= places else round_.length_ms
    split = len(times) > places and times[places] == cut_ms
    return Qualifying(
        times=dict(sorted(right.items(), key=lambda it: it[1])),
        undecided=[team for team, ms in unmarked.items() if ms <= cut_ms],
        tied=[team for team, ms in right.items() if split and ms == cut_ms],
    )


class FloorFinalDrawn(Event):
    """A team that is drawn again keeps the run that it has begun."""

    kind = "floor_final_drawn"
    round: str
    steps: int
    sessions: tuple[tuple[int, int], ...]
    """Each team and its session, the quickest first."""

    def apply(self, state: State, actor: Actor, at: int) -> None:
        floor = state.rounds[self.round].floor
        begun = {team: run for team, run in floor.runs.items() if run.session in floor.started_at}
        timed = {team: run for team, run in floor.runs.items() if run.stopwatch_ms is not None}
        floor.steps = self.steps
        floor.runs = {team: (begun | timed).get(team) or Run(it) for team, it in self.sessions}


class DrawFloorFinal(RoundCommand):
    kind = "draw_floor_final"
    tie_order: Annotated[tuple[Number, ...], Field(max_length=500)] = ()
    """The director's order for teams with equal times."""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_ = require(state.round(self.round), Phase.ENDED)
        final = final_of(round_)
        times, undecided, tied = qualifying(state, round_)
        if undecided:
            names = ", ".join(map(state.name_of, undecided[:8]))
            raise Refusal(f"these teams could still qualify, and are not fully marked: {names}")
        if not set(tied) <= set(self.tie_order):
            names = ", ".join(f"{state.name_of(team)} ({team})" for team in tied)
            raise Refusal(f"these teams tie for the last place, so give their order: {names}")
        if not times:
            raise Refusal("no A-team has everything right")
        given = {team: place for place, team in enumerate(self.tie_order)}
        order = sorted(times, key=lambda team: (times[team], given.get(team, len(given))))
        places = len(final.bonuses)
        # Once the first session has begun, a team that is drawn anew can only join the second.
        later = places if round_.floor.started_at else places - final.first_session
        sessions = tuple(
            (team, 2 if place <= later else 1) for place, team in enumerate(order[:places], 1)
        )
        game = floor_game(state, round_)
        steps = len(game.goals) if game else 1
        return [FloorFinalDrawn(round=self.round, steps=steps, sessions=sessions)]
