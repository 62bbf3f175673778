"""A proctor's phone that is out of touch may hold a finish, so the round waits for its bonus."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from judge.engine.actors import SERVERS, Actor
from judge.engine.journal import Edit
from judge.engine.messages import Action, Millis, Number
from judge.refusal import Refusal
from judge.results.round_score import Scorer
from judge.rounds.round import OnRound, Round

if TYPE_CHECKING:
    from judge.state import State


class _OnPhone(OnRound):
    grant: Number


class NotePhone(_OnPhone, Action):
    kind = "note_phone"
    roles = SERVERS
    irreversible = "it follows from the phones"
    since: Millis | None
    """When it fell silent. None once it is back, and has sent all that it held."""

    def in_effect(self, state: State) -> bool:
        return (self.grant in state.round(self.round).silent) == (self.since is not None)

    def check(self, state: State, actor: Actor, now: int) -> None:
        if self.grant not in state.grants:
            raise Refusal(f"there is no device {self.grant}")

    def told(self, state: State) -> str:
        return ""

    def apply(self, state: State, edit: Edit) -> None:
        if self.since is None:
            edit.drop(state.rounds[self.round].silent, self.grant)
        else:
            edit.put(state.rounds[self.round].silent, self.grant, self.since)


def silent_phones(
    state: State, lost: Mapping[int, int], clear: Mapping[int, bool]
) -> Iterator[NotePhone]:
    """By proctors' grants: when each lost one was last heard, and which others have sent it all."""
    for key, round_ in state.rounds.items():
        for grant, since in lost.items():
            if grant not in round_.silent and round_.in_play_at(since):
                yield NotePhone(round=key, grant=grant, since=since)
        for grant in round_.silent:
            if clear.get(grant):
                yield NotePhone(round=key, grant=grant, since=None)


def awaited(state: State, round_: Round) -> Iterator[tuple[int, int, list[int]]]:
    """Each silent phone's grant, since when, and whose points a finish from it would change."""
    for grant, since in round_.silent.items():
        if since is None or not round_.over:
            continue
        scorer, phone, entrants = Scorer(round_), state.grants[grant].actor, state.entrants(round_)
        hopeful = [
            number
            for number, it in round_.booklets.items()
            if it.finished_ms is None and number in entrants and number not in state.disqualified
            if phone.covers(entrants[number].desk)
            if scorer.score(replace(it, finished_ms=round_.round_ms(since))).bonus
        ]
        if hopeful:
            yield grant, since, hopeful


class GiveUpOnPhone(_OnPhone, Action):
    """The director has asked its proctor. A finish that comes all the same is still taken up."""

    kind = "give_up_on_phone"

    def in_effect(self, state: State) -> bool:
        return state.round(self.round).silent.get(self.grant) is None

    def check(self, state: State, actor: Actor, now: int) -> None:
        if not state.rounds[self.round].over:
            raise Refusal("the round has not ended, so its phones may yet come back")

    def told(self, state: State) -> str:
        return f"{self.round_name(state)} no longer waits for {state.grants[self.grant].actor.name}"

    def apply(self, state: State, edit: Edit) -> None:
        edit.put(state.rounds[self.round].silent, self.grant, None)
