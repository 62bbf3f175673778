"""A round's puzzle, picked from a pool by one of its players."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from judge.engine.actors import Actor
from judge.engine.journal import Edit, Step
from judge.engine.messages import Action, Number, Text
from judge.playoff.lineups import Lineup
from judge.playoff.plan import pool_of
from judge.playoff.written import name_of_turn
from judge.refusal import Refusal

if TYPE_CHECKING:
    from judge.state import State


class Pick(NamedTuple):
    """One that is due."""

    turn: str
    name: str
    picker: int
    left: tuple[int, ...]
    """The puzzles to choose from."""


def picks_due(state: State) -> list[Pick]:
    """A pick is due once everyone who plays its round is known."""
    plan = state.playoff.plan
    if plan is None:
        return []
    turns: dict[str, list[Lineup]] = {}
    for lineup in state.playoff.lineups(state.heats):
        turns.setdefault(lineup.match.turn, []).append(lineup)
    used = {puzzle for heats in turns.values() for it in heats for puzzle in it.puzzles}
    used |= {n for it in state.heats.values() if it.opened or it.started_at for n in it.puzzles}
    due = []
    for turn, heats in turns.items():
        match, playing = heats[0].match, [it for it in heats if not it.bye]
        if playing and not any(it.puzzles or it.awaited for it in heats):
            players = sorted((it.seed, it.competitor) for heat in playing for it in heat.entrants)
            _, picker = players[0 if match.stage.picked_by == "best-seed" else -1]
            left = tuple(it for it in pool_of(plan, match.stage).puzzles if it not in used)
            due.append(Pick(turn, name_of_turn(match), picker, left))
    return due


class PickPuzzle(Action):
    """The director records a player's choice. It holds for all the matches of the round."""

    kind = "pick_puzzle"
    turn: Text
    puzzle: Number

    def check(self, state: State, actor: Actor, now: int) -> None:
        pick = next((it for it in picks_due(state) if it.turn == self.turn), None)
        if pick is None:
            raise Refusal("no pick is due there: it is made, or its players are not yet known")
        if self.puzzle not in pick.left:
            raise Refusal("that puzzle has been used, or is not in the pool")

    def told(self, state: State) -> str:
        return f"{state.puzzles[self.puzzle].title} was picked from the pool"

    def apply(self, state: State, edit: Edit) -> None:
        edit.put(state.playoff.picks, self.turn, self.puzzle)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        for heat in state.heats.values():
            if heat.drawn and heat.started_at is not None and self.puzzle in heat.planned:
                raise Refusal(f"{heat.name} has started, so its puzzle stands")
