"""What each screen is to show, as anyone may know it."""

from display.feed import View
from judge.championship.state import State


def show_view(state: State) -> View:
    return {
        "cues": [
            {"screen": name, "scene": cue.scene.value, "desks": list(cue.desks)}
            for name, cue in state.show.cues.items()
        ],
        "mistakes": state.show.mistakes,
    }
