"""Commands and events.

A command asks: `decide` checks it against the state and gives the events that follow, or refuses.
An event is a fact: `apply` folds it into the state and cannot fail. Its `kind` and fields are the
stored format, and keep their meaning in that `version` for ever.
"""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, Annotated, ClassVar, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from judge.engine.actors import DIRECTORS, SERVERS, Actor, Role

if TYPE_CHECKING:
    from judge.engine.journal import Edit, Step
    from judge.state import State

Number = Annotated[int, Field(ge=1, le=2**31 - 1, strict=True)]
Millis = Annotated[int, Field(ge=0, le=2**53 - 1, strict=True)]
Flag = Annotated[bool, Field(strict=True)]
Text = Annotated[str, StringConstraints(max_length=200)]
Hash = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Message(Model):
    kind: ClassVar[str]

    def authorise(self, state: State, actor: Actor) -> None:
        """Refuse an actor of the right role, if this concerns a desk that is not theirs."""

    def alters_the_final(self, state: State) -> bool:
        """Whether it concerns a result that has been called final."""
        return False


class Command(Message):
    roles: ClassVar[frozenset[Role]] = DIRECTORS
    at_once: ClassVar[bool] = False
    """Whether it is never held for a preview: the hall waits for it, or it is a first mark."""

    def is_ruling(self, state: State) -> bool:
        """Whether the director's pages preview it, if it would change points or places.

        What judges and proctors may give too only records what they saw, until that is final.
        """
        own = self.roles <= DIRECTORS | SERVERS
        return not self.at_once and (own or self.alters_the_final(state))

    @abstractmethod
    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        """At most one of the events may be undoable, so that undo takes the command back whole."""


class Event(Message):
    version: ClassVar[int] = 1
    """Raised when a field changes its meaning. The log upcasts earlier versions as it reads."""
    irreversible: ClassVar[str] = ""
    """Why it cannot be undone, if it cannot."""
    undoers: ClassVar[frozenset[Role]] = DIRECTORS

    @abstractmethod
    def apply(self, state: State, edit: Edit) -> None: ...

    @abstractmethod
    def told(self, state: State) -> str:
        """Its line in History, from the state before it. Empty for bookkeeping."""

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        """Refuse if something later rests on it. Changes to the same thing need no check."""


class Action(Command, Event):
    """A command that is logged just as it was given."""

    def check(self, state: State, actor: Actor, now: int) -> None:
        """Refuse it, if the rules do not allow it now."""

    def in_effect(self, state: State) -> bool:
        """Whether things are so already. It then succeeds, and nothing is logged."""
        return False

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        if self.in_effect(state):
            return []
        self.check(state, actor, now)
        return [self]


_Kind = TypeVar("_Kind", bound=Message)


def declared(base: type[_Kind]) -> dict[str, type[_Kind]]:
    """The commands or events of the modules that have been imported, by kind."""
    found = {base.kind: base} if "kind" in vars(base) else {}
    for each in base.__subclasses__():
        found |= declared(each)
    return found


class Record(NamedTuple):
    """An event as the log holds it."""

    seq: int
    at: int
    actor: Actor
    event: Event
