"""Which parts each role gets. A role that is not named here gets the public view."""

from collections.abc import Callable
from dataclasses import dataclass

from display.feed import View
from display.views.desks import desk_view
from display.views.hall_clock import hall_clock
from display.views.history import history
from display.views.questions import questions
from display.views.race import current_heat, heat_view, shown_heat
from display.views.rulings import rulings_view
from display.views.sheets import sheets_view
from display.views.show import show_view
from judge.engine.actors import Actor, Role
from judge.state import State

_JUDGES = {Role.JUDGE, Role.DIRECTOR}
_STAFF = _JUDGES | {Role.PROCTOR, Role.STATION}


@dataclass(frozen=True)
class Running:
    """What a running server knows that the state does not."""

    health: Callable[[int], View] = lambda grant: {"connected": False}
    """Of a device, by its grant's number."""
    screens: Callable[[], list[View]] = list


def view_for(state: State, actor: Actor, now: int, running: Running) -> View:
    heat = current_heat(state) if actor.role in _STAFF else shown_heat(state)
    view: View = {
        "role": actor.role.value,
        "event": {"name": state.name},
        "heat": heat and heat_view(state, heat, now),
        **hall_clock(state),
        "show": show_view(state, now),
    }
    if heat and actor.role in _STAFF:
        view["heat"]["lanes"] = [
            lane | desk_view(state, heat, heat.lanes[lane["competitor"]])
            for lane in view["heat"]["lanes"]
            if actor.covers(lane["desk"])
        ]
    if actor.role in _JUDGES:
        view["opened"] = bool(heat and heat.opened)
        view["sheets"] = sheets_view(state, heat, actor) if heat else []
    if actor.role is Role.DIRECTOR:
        if heat:
            for shown, lane in zip(view["heat"]["lanes"], heat.lanes.values(), strict=True):
                shown.update(lost_ms=lane.lost_ms, credit_ms=lane.credit_ms)
        view["devices"] = [
            {
                "id": grant.number,
                "role": grant.role.value,
                "label": grant.label,
                "desks": list(grant.desks),
                **running.health(grant.number),
            }
            for grant in state.grants.values()
            if not grant.revoked
        ]
        view["screens"] = running.screens()
        view["history"] = history(state, actor, max(now, state.at))
        view["rulings"] = heat and rulings_view(state, heat)
        view["questions"] = list(questions(state, heat, now))
    return view
