"""The three formats, each as a list of matches: who joins by seed, and whose winners join."""

from typing import NamedTuple

from judge.playoff.plan import PlayoffPlan, Stage


class Match(NamedTuple):
    id: str
    name: str
    stage: Stage
    seeds: tuple[int, ...]
    feeders: tuple[str, ...]


def matches(plan: PlayoffPlan) -> list[Match]:
    """In the order of play. A single heat is a ladder with one rung."""
    return _bracket(plan) if plan.format == "bracket" else _ladder(plan)


def _ladder(plan: PlayoffPlan) -> list[Match]:
    found: list[Match] = []
    below = plan.qualifiers + 1
    for stage in plan.stages:
        feeders = (found[-1].id,) if found else ()
        found.append(Match(stage.id, stage.name, stage, (*range(stage.best_seed, below),), feeders))
        below = stage.best_seed
    return found


def _bracket(plan: PlayoffPlan) -> list[Match]:
    """The best seeds meet as late as they can, and take the byes."""
    order = [1]
    for _ in plan.stages:
        order = [seed for it in order for seed in (it, 2 * len(order) + 1 - it)]
    found: list[Match] = []
    earlier: list[str] = []
    for depth, stage in enumerate(plan.stages, 1):
        count = len(order) >> depth
        for index in range(count):
            key, name = stage.id, stage.name
            if count > 1:
                key, name = f"{key}-{index + 1}", f"{name} {index + 1}"
            pair = slice(2 * index, 2 * index + 2)
            seeds = () if earlier else tuple(order[pair])
            found.append(Match(key, name, stage, seeds, tuple(earlier[pair])))
        earlier = [it.id for it in found[-count:]]
    return found
