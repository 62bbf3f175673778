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
from display.views.race import (
    HeatJson,
    SideBySide,
    abreast,
    current_heat,
    heat_view,
    shown_heat,
)
from display.views.rulings import EarlierHeat, Rulings, earlier_heats, rulings_view
from display.views.sheets import Sheet, sheets_view
from display.views.show import ShowJson, show_view
from judge.engine.actors import Actor, Role
from judge.people.access import devices
from judge.playoff.heat import Heat
from judge.state import State

_JUDGES = {Role.JUDGE, Role.DIRECTOR}
_STAFF = _JUDGES | {Role.PROCTOR, Role.STATION}


class Named(TypedDict):
    name: str


class SharedView(TypedDict):
    event: Named
    heat: HeatJson | None
    """The one in play, else the one about to be, else the last played."""
    side_by_side: NotRequired[SideBySide]
    """Absent unless `heat` is one of several that are played at once."""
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
    rulings_beside: dict[str, Rulings]
    """For each of the heats that are side by side."""
    earlier: list[EarlierHeat]
    questions: list[Question]


@dataclass(frozen=True)
class Running:
    """What a running server knows that the state does not."""

    health: Callable[[int], Health] = lambda grant: UNHEARD
    """Of a device, by its grant's number."""
    screens: Callable[[], list[Screen]] = list
    change_count: Callable[[State, Actor], int] = lambda state, actor: 0


def _heat(state: State, heat: Heat, actor: Actor, now: int) -> HeatJson:
    shown = heat_view(state, heat, now)
    if actor.role in _STAFF:
        shown["lanes"] = [
            {**lane, **desk_view(state, heat, heat.lanes[lane["competitor"]])}
            for lane in shown["lanes"]
            if actor.covers(lane["desk"])
        ]
    return shown


def view_for(state: State, actor: Actor, now: int, running: Running) -> ViewJson:
    heat = current_heat(state) if actor.role in _JUDGES else shown_heat(state)
    heats = abreast(state, heat)
    each = {it.id: _heat(state, it, actor, now) for it in heats}
    if heat and not each[heat.id]["lanes"]:  # A phone follows the match at its own desks.
        heat = next((it for it in heats if each[it.id]["lanes"]), heat)
    view: ViewJson = {
        "role": actor.role,
        "event": {"name": state.name},
        "heat": each[heat.id] if heat else None,
        "show": show_view(state, now),
    }
    if heat and len(heats) > 1:
        view["side_by_side"] = {"name": heat.joint_name(state), "heats": [*each.values()]}
    if state.rounds:
        view["round"], view["next_round"] = hall_clock(state)
    if actor.role in COUNTED:
        view["change_count"] = running.change_count(state, actor)
    if actor.role not in _JUDGES:
        return view
    sheets = [sheet for it in heats for sheet in sheets_view(state, it, actor)]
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
        rulings_beside={it.id: rulings_view(state, it) for it in heats if len(heats) > 1},
        earlier=earlier_heats(state, heats, now),
        questions=list(questions(state, heat, actor, max(now, state.at))),
    )
