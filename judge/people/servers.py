"""Which copy of the event is the one in use."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pydantic import Field

from judge.engine.actors import SERVERS
from judge.engine.journal import Edit
from judge.engine.messages import Action

if TYPE_CHECKING:
    from judge.state import State


@dataclass(frozen=True)
class Serving:
    term: int = 0
    """It grows with each takeover. Of two servers of one event, the higher term is followed."""
    replaced: bool = False
    """Whether that term is another server's."""


class _OnServing(Action):
    roles = SERVERS
    irreversible = "serve the other copy with --take-over instead"
    term: int = Field(ge=1, lt=2**53)


class TakeOver(_OnServing):
    kind = "take_over"

    def told(self, state: State) -> str:
        return "This copy of the event took over. What another recorded after the copy is not here"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(state.serving, term=self.term, replaced=False)


class StandDown(_OnServing):
    kind = "stand_down"

    def told(self, state: State) -> str:
        return "This server stopped, since another copy of the event had taken over"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(state.serving, term=self.term, replaced=True)
