"""The director's commands to the screens."""

from pydantic import Field

from judge.championship.messages import Command, Event, Flag, Number, Text
from judge.championship.state import State
from judge.roles import Actor
from judge.show import Cue, Scene


class SceneCued(Event):
    kind = "scene_cued"
    screen: str
    scene: Scene
    desks: tuple[int, ...]

    def apply(self, state: State, actor: Actor, at: int) -> None:
        if not self.screen:
            state.show.cues.clear()
        state.show.cues[self.screen] = Cue(self.scene, self.desks)


class MistakesShown(Event):
    kind = "mistakes_shown"
    shown: bool

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.show.mistakes = self.shown


class CueScene(Command):
    kind = "cue_scene"
    screen: Text = ""
    """With no name, every screen."""
    scene: Scene
    desks: tuple[Number, ...] = Field(default=(), max_length=64)

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        return [SceneCued(**self.model_dump())]


class ShowMistakes(Command):
    kind = "show_mistakes"
    shown: Flag

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        return [] if self.shown == state.show.mistakes else [MistakesShown(shown=self.shown)]
