"""What the director has put on the hall's screens."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from pydantic import Field

from judge.engine.actors import Actor
from judge.engine.journal import Edit
from judge.engine.messages import Action, Flag, Number, Text
from judge.refusal import Refusal
from judge.results.ceremony import Revealed
from judge.results.freeze import published
from judge.results.ranks import awards

if TYPE_CHECKING:
    from judge.state import State

MOST_CUES = 100


class Scene(StrEnum):
    AUTO = "auto"
    """Whatever is being played."""
    RACE = "race"
    CLOCK = "clock"
    SCHEDULE = "schedule"
    STANDINGS = "standings"
    TEAMS = "teams"
    LADDER = "ladder"
    PODIUM = "podium"
    DESKS = "desks"
    """Desk cameras, which only a screen with an audience token is sent."""


class Cue(NamedTuple):
    scene: Scene = Scene.AUTO
    desks: tuple[int, ...] = ()
    """For the desk cameras. Empty means all."""
    table: str = ""
    """For the standings and the podium, by its key."""


class Announcement(NamedTuple):
    text: str
    at: int
    until: int | None


@dataclass(frozen=True, slots=True)
class Show:
    cues: Mapping[str, Cue] = field(default_factory=dict)
    """By the screen's name. The cue named "" is for every screen that has none."""
    mistakes: bool = False
    """Whether audience screens point out a finalist's first mistake."""
    announcement: Announcement | None = None
    podiums: Mapping[str, tuple[Revealed, ...]] = field(default_factory=dict)
    """By award, in the order of revealing: the lowest place first."""


class CueScene(Action):
    kind = "cue_scene"
    at_once = True
    screen: Text = ""
    """With no name, every screen."""
    scene: Scene
    desks: tuple[Number, ...] = Field(default=(), max_length=64)
    table: Text = ""

    def check(self, state: State, actor: Actor, now: int) -> None:
        if self.table and self.table not in awards(published(state)):
            raise Refusal(f"there is no table called {self.table!r}")
        if self.screen and len({*state.show.cues, self.screen}) > MOST_CUES:
            raise Refusal(f"at most {MOST_CUES} screens can have a scene of their own")

    def told(self, state: State) -> str:
        return f"The {self.scene} scene was put on {self.screen or 'every screen'}"

    def apply(self, state: State, edit: Edit) -> None:
        kept, cue = state.show.cues if self.screen else {}, Cue(self.scene, self.desks, self.table)
        edit.set(state.show, cues={**kept, self.screen: cue})


class ShowMistakes(Action):
    kind = "show_mistakes"
    at_once = True
    shown: Flag

    def in_effect(self, state: State) -> bool:
        return self.shown == state.show.mistakes

    def told(self, state: State) -> str:
        return f"Mistakes are {'now' if self.shown else 'no longer'} shown to the audience"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(state.show, mistakes=self.shown)


class Announce(Action):
    kind = "announce"
    at_once = True
    text: Text
    for_ms: int | None = Field(default=None, ge=1000, le=24 * 3_600_000, strict=True)
    """With none, it stays until it is cleared."""

    def check(self, state: State, actor: Actor, now: int) -> None:
        if not self.text.strip():
            raise Refusal("an announcement needs some words")

    def told(self, state: State) -> str:
        return f"Announced: {self.text}"

    def apply(self, state: State, edit: Edit) -> None:
        until = None if self.for_ms is None else edit.at + self.for_ms
        edit.set(state.show, announcement=Announcement(" ".join(self.text.split()), edit.at, until))


class ClearAnnouncement(Action):
    kind = "clear_announcement"
    at_once = True

    def in_effect(self, state: State) -> bool:
        return state.show.announcement is None

    def told(self, state: State) -> str:
        return "The announcement was cleared"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(state.show, announcement=None)
