"""For the director: the adjustments to totals, the cuts, and examples of their rules."""

from fractions import Fraction

from typing_extensions import TypedDict

from judge.results import cuts
from judge.results.adjusting import named
from judge.results.rules import beyond_best
from judge.results.totals import add_up
from judge.results.working import figure, stated
from judge.setup.programme import Revised
from judge.state import State

_SCORES = (80, 30, 100, 60, 90, 20, 70, 50, 40, 10, 110, 120)


class Adjustable(TypedDict):
    number: int
    name: str


class Adjusted(TypedDict):
    who: str
    points: str
    reason: str
    undo: str | None


class CutJson(TypedDict):
    round: str
    name: str
    places: int
    through: int | None
    """How many play on. None until it is made."""
    outdated: bool
    obstacle: str
    provisional: list[str]


class TotalsDesk(TypedDict):
    entrants: list[Adjustable]
    adjustments: list[Adjusted]
    cuts: list[CutJson]


def totals_desk(state: State) -> TotalsDesk:
    numbers = sorted((*state.competitors, *state.teams))
    return {
        "entrants": [{"number": it, "name": state.name_of(it)} for it in numbers],
        "adjustments": [
            {
                "who": named(state, it.entrants),
                "points": f"{it.points:+f}",
                "reason": it.reason,
                "undo": state.journal.undoing(state.adjustments, seq),
            }
            for seq, it in state.adjustments.items()
        ],
        "cuts": [
            {
                "round": key,
                "name": plan.name,
                "places": state.programme.totals.cuts[key],
                "through": len(state.cuts[key]) if key in state.cuts else None,
                "outdated": cuts.outdated(state, key),
                "obstacle": cuts.obstacle(state, key),
                "provisional": cuts.provisional(state, key),
            }
            for key, plan in state.programme.rounds.items()
            if key in state.programme.totals.cuts
        ],
    }


def totals_examples(state: State, change: Revised) -> dict[str, str]:
    """By setting: the rule as the instruction booklet states it, and a case."""
    if (rules := change.totals) is None:
        return {}
    schedule = state.programme.rounds
    carried, score, best = Fraction(40), Fraction(450), Fraction(700)
    cases = {
        "carried_in": f"40 on the roster adds {figure(rules.carried(carried))}.",
        "scale_to": f"Where the best is 700, 450 counts {figure(rules.counted('', score, best))}.",
        "best_rounds": _best_case("Rounds", rules.best_rounds),
        "best_members": _best_case("Members", rules.best_members),
    }
    for key in [it for it in schedule if rules.weights.get(it, 1) != 1][:1]:
        where = f"450 in {schedule[key].name}" + ", where the best is 700," * bool(rules.scale_to)
        cases["weights"] = f"{where} counts {figure(rules.counted(key, score, best))}."
    return {
        f"totals.{key}": f"{words} {cases.get(key, '')}".strip()
        for key, words in stated(rules, schedule)
    }


def _best_case(what: str, count: int | None) -> str:
    if not count or count > len(_SCORES) - 2:
        return ""
    scores = dict(enumerate(map(Fraction, _SCORES[: count + 2])))
    dropped = beyond_best(scores, count)
    total = add_up(it for place, it in scores.items() if place not in dropped)
    return f"{what} with {', '.join(map(figure, scores.values()))} give {figure(total)}."
