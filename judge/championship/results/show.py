"""The director's commands to the screens."""

from pydantic import Field

from judge.championship.messages import Command, Event, Flag, Number, Text
from judge.championship.results.freeze import published
from judge.championship.state import State
from judge.refusal import Refusal
from judge.roles import Actor
from judge.scoring.awards import awards
from judge.show import Announcement, Cue, Scene

MOST_CUES = 100


class SceneCued(Event):
    kind = "scene_cued"
    screen: str
    scene: Scene
    desks: tuple[int, ...]
    table: str = ""

    def apply(self, state: State, actor: Actor, at: int) -> None:
        if not self.screen:
            state.show.cues.clear()
        state.show.cues[self.screen] = Cue(self.scene, self.desks, self.table)


class MistakesShown(Event):
    kind = "mistakes_shown"
    shown: bool

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.show.mistakes = self.shown


class Announced(Event):
    kind = "announced"
    text: str
    for_ms: int | None

    def apply(self, state: State, actor: Actor, at: int) -> None:
        until = None if self.for_ms is None else at + self.for_ms
        state.show.announcement = Announcement(self.text, at, until)


class AnnouncementCleared(Event):
    kind = "announcement_cleared"

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.show.announcement = None


class CueScene(Command):
    kind = "cue_scene"
    screen: Text = ""
    """With no name, every screen."""
    scene: Scene
    desks: tuple[Number, ...] = Field(default=(), max_length=64)
    table: Text = ""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        if self.table and self.table not in awards(published(state)):
            raise Refusal(f"there is no table called {self.table!r}")
        if self.screen and len({*state.show.cues, self.screen}) > MOST_CUES:
            raise Refusal(f"at most {MOST_CUES} screens can have a scene of their own")
        return [SceneCued(**self.model_dump())]


class ShowMistakes(Command):
    kind = "show_mistakes"
    shown: Flag

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        return [] if self.shown == state.show.mistakes else [MistakesShown(shown=self.shown)]


class Announce(Command):
    kind = "announce"
    text: Text
    for_ms: int | None = Field(default=None, ge=1000, le=24 * 3_600_000, strict=True)
    """With none, it stays until it is cleared."""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        if not (text := " ".join(self.text.split())):
            raise Refusal("an announcement needs some words")
        return [Announced(text=text, for_ms=self.for_ms)]


class ClearAnnouncement(Command):
    kind = "clear_announcement"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        return [AnnouncementCleared()] if state.show.announcement else []
