"""Every kind of rule at once, for the championship's benchmark."""

from judge.catalogue import parse_command
from judge.engine.actors import Actor, Role
from judge.marking.typed_scores import TypeScore
from judge.rounds.hints import RecordHint

DIRECTOR = Actor(Role.DIRECTOR, "Director")
SCORING = {
    "bonus_per_second": "0.1",
    "second_rounding": "down",
    "bonus_by_order": [30, 20, 10],
    "hint_share": "0.25",
}


def send(ledger, kind, **fields):
    ledger.execute(parse_command({"kind": kind, **fields}), DIRECTOR)


def switch_on(ledger):
    """The cuts come late and are shallow, so that they spare the standings little work."""
    state = ledger.state
    for key, round_ in state.rounds.items():
        costs = {"wrong_points": 2, "wrong_share": "0.1"} if key == "2" else {}
        send(ledger, "set_round", round=key, settings=SCORING | costs)
        if key in ("4", "8"):
            first, _, third, *_ = round_.plan.places
            parts = {"of": "regions", "scale": [1, 1, 2]}
            send(ledger, "set_parts", at=f"rounds.{key}", puzzle=first, parts=parts)
            parts = {"of": "puzzles", "scale": [1, 2]}
            send(ledger, "set_parts", at=f"rounds.{key}", puzzle=third, parts=parts)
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


def judged(plan, entrant, dice):
    """What judges and proctors add to a booklet: one in twenty has a hint, one in fifty a score."""
    whose, luck = {"round": plan.id, "entrant": entrant}, dice.random()
    if luck < 0.05:
        yield RecordHint(**whose, item=1)
    elif luck < 0.07 and plan.id != "3":
        yield TypeScore(**whose, points=dice.randrange(100))
