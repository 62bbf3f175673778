"""Which parts each role gets. A role that is not named here gets the public view."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NotRequired

from typing_extensions import TypedDict

from display.health import UNHEARD, Health, Screen
from display.views.change_counts import COUNTED
from display.views.desks import desk_view
from display.views.hall_clock import NextRound, RoundClock, hall_clock
from display.views.history import HistoryLine, history
from display.views.questions import Question, questions
from display.views.race import HeatJson, current_heat, heat_view, shown_heat
from display.views.rulings import EarlierHeat, Rulings, earlier_heats, rulings_view
from display.views.sheets import Sheet, sheets_view
from display.views.show import ShowJson, show_view
from judge.engine.actors import Actor, Role
from judge.people.access import devices
from judge.state import State

_JUDGES = {Role.JUDGE, Role.DIRECTOR}
_STAFF = _JUDGES | {Role.PROCTOR, Role.STATION}


class Named(TypedDict):
    name: str


class SharedView(TypedDict):
    event: Named
    heat: HeatJson | None
    """The one in play, else the one about to be, else the last played."""
    round: NotRequired[RoundClock | None]
    """Null when a heat has the stage. Absent from an event without rounds."""
    next_round: NotRequired[NextRound | None]
    """Absent from an event without rounds."""
    show: ShowJson


class ViewJson(SharedView):
    role: Role
    change_count: NotRequired[int]
    """Fetch this role's desks again when it moves."""


class JudgeView(ViewJson):
    opened: bool
    sheets: list[Sheet]


class ListedDevice(Health):
    id: int
    role: Role
    label: str
    desks: list[int]


class DirectorView(JudgeView):
    devices: list[ListedDevice]
    screens: list[Screen]
    history: list[HistoryLine]
    undo_reveal: dict[str, str | None]
    """The step that revealed the last place of each podium."""
    rulings: Rulings | None
    earlier: list[EarlierHeat]
    questions: list[Question]


@dataclass(frozen=True)
class Running:
    """What a running server knows that the state does not."""

    health: Callable[[int], Health] = lambda grant: UNHEARD
    """Of a device, by its grant's number."""
    screens: Callable[[], list[Screen]] = list
    change_count: Callable[[State, Actor], int] = lambda state, actor: 0


def view_for(state: State, actor: Actor, now: int, running: Running) -> ViewJson:
    heat = current_heat(state) if actor.role in _JUDGES else shown_heat(state)
    shown = heat_view(state, heat, now) if heat else None
    if heat and shown and actor.role in _STAFF:
        shown["lanes"] = [
            {**lane, **desk_view(state, heat, heat.lanes[lane["competitor"]])}
            for lane in shown["lanes"]
            if actor.covers(lane["desk"])
        ]
    view: ViewJson = {
        "role": actor.role,
        "event": {"name": state.name},
        "heat": shown,
        "show": show_view(state, now),
    }
    if state.rounds:
        view["round"], view["next_round"] = hall_clock(state)
    if actor.role in COUNTED:
        view["change_count"] = running.change_count(state, actor)
    if actor.role not in _JUDGES:
        return view
    sheets = sheets_view(state, heat, actor) if heat else []
    judges = JudgeView(**view, opened=bool(heat and heat.opened), sheets=sheets)
    if actor.role is not Role.DIRECTOR:
        return judges
    podiums = state.show.podiums
    return DirectorView(
        **judges,
        devices=[
            {
                "id": grant.number,
                "role": grant.role,
                "label": grant.label,
                "desks": list(grant.desks),
                **running.health(grant.number),
            }
            for grant in devices(state)
        ],
        screens=running.screens(),
        history=history(state, actor, max(now, state.at)),
        undo_reveal={key: state.journal.undoing(podiums, key) for key in podiums},
        rulings=rulings_view(state, heat) if heat else None,
        earlier=earlier_heats(state, heat, now),
        questions=list(questions(state, heat, actor, max(now, state.at))),
    )
