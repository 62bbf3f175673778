"""Every kind of rule at once, for the championship's benchmark."""

from judge.catalogue import parse_command
from judge.engine.actors import Actor, Role

DIRECTOR = Actor(Role.DIRECTOR, "Director")


def send(ledger, kind, **fields):
    ledger.execute(parse_command({"kind": kind, **fields}), DIRECTOR)


def switch_on(ledger):
    """The cuts come late and are shallow, so that they spare the standings little work."""
    state = ledger.state
    field = len(state.competitors)
    totals = {
        "carried_in": "0.5",
        "scale_to": 1000,
        "weights": {"3": 2, "6": "1.5", "14": "0.75"},
        "best_rounds": 10,
        "best_members": 3,
        "cuts": {"12": field * 9 // 10, "13": field * 8 // 10},
    }
    send(ledger, "set_totals", settings=totals)
    send(ledger, "set_tie_breaks", tie_breaks=["without_bonus", "best_round"])
    compensated = [*state.competitors][::10]
    send(ledger, "adjust_totals", entrants=compensated, points="12.5", reason="A faint print")
