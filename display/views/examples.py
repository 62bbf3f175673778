"""Worked examples for settings that are not yet saved. The real rules work them out."""

from collections.abc import Callable, Mapping

from typing_extensions import TypedDict

from display.views.totals import totals_examples
from judge.playoff.wording import playoff_rules, stage_rules, starts_example
from judge.refusal import Refusal
from judge.results import stating
from judge.setup.lists import Revise
from judge.setup.programme import Revised
from judge.state import State


class Examples(TypedDict):
    examples: dict[str, str]
    """By the name that a form gives to `example`."""
    problem: str
    """Why these settings cannot work, if they cannot."""


def _of_rounds(state: State, change: Revised) -> Mapping[str, str]:
    found: dict[str, str] = {}
    for plan in filter(None, change.rounds.values()):
        found |= stating.examples(plan)
        for puzzle, (place, *_) in plan.places.items():
            found[f"parts.{puzzle}"] = stating.parts_example(plan, place)
    return found


def _of_playoff(state: State, change: Revised) -> Mapping[str, str]:
    if not (change.playoff and (plan := change.playoff[0])):
        return {}
    told = {it.id: list(stage_rules(plan, it)) for it in plan.stages}
    heats = [line for lines in told.values() for line in lines[1:]]
    return {
        "playoff": "\n".join([playoff_rules(plan)[0], *heats]),
        "playoff.starts": starts_example(plan),
        **{f"playoff.heats.{key}": "\n".join(lines) for key, lines in told.items()},
    }


_MAKERS: tuple[Callable[[State, Revised], Mapping[str, str]], ...] = (
    # Each gives nothing for a change that is not about its own rules.
    _of_playoff,
    _of_rounds,
    totals_examples,
)


def examples_view(state: State, command: Revise) -> Examples:
    try:
        change = command.revised(state)
        examples = {key: it for make in _MAKERS for key, it in make(state, change).items()}
    except Refusal as refusal:
        return {"examples": {}, "problem": refusal.cause}
    return {"examples": examples, "problem": ""}
