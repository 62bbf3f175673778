"""What commands and events have in common.

A command asks; `decide` checks it against the state and gives the events that follow, or refuses.
An event is a fact; `apply` folds it into the state and cannot fail. An event's `kind` and fields
are the stored format: once released, they keep their meaning in that `version` for ever.
"""

from abc import abstractmethod
from typing import Annotated, ClassVar, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from judge.championship.state import State
from judge.roles import Actor

Number = Annotated[int, Field(ge=1, le=2**31 - 1, strict=True)]
Millis = Annotated[int, Field(ge=0, le=2**53 - 1, strict=True)]
Flag = Annotated[bool, Field(strict=True)]
Text = Annotated[str, StringConstraints(max_length=200)]
Hash = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    kind: ClassVar[str]


class Event(Message):
    version: ClassVar[int] = 1
    """Raised when a field changes its meaning. The log upcasts earlier versions as it reads."""

    @abstractmethod
    def apply(self, state: State, actor: Actor, at: int) -> None: ...


class Command(Message):
    @abstractmethod
    def decide(self, state: State, actor: Actor, now: int) -> list[Event]: ...

    def desk(self, state: State) -> int | None:
        """The desk that this concerns, which the actor must cover."""
        return None


class Record(NamedTuple):
    """An event as the log holds it."""

    seq: int
    at: int
    actor: Actor
    event: Event
