"""Why a play-off cannot work, said when it is set."""

from collections import Counter
from itertools import pairwise

from judge.playoff.pairings import double_rounds
from judge.playoff.plan import Match, PlayoffPlan, matches
from judge.refusal import Refusal

MOST_MATCHES = 500


def check_plan(plan: PlayoffPlan) -> None:
    _check_stages(plan)
    every = matches(plan)
    if len(every) > MOST_MATCHES:
        raise Refusal(f"the limit is {MOST_MATCHES} heats in a play-off")
    if twice := [key for key, count in Counter(it.id for it in every).items() if count > 1]:
        raise Refusal(f"two heats are called {twice[0]!r}; rename one")
    for match in every:
        if match.stage.best_of > 1 and len(match.entries) != 2:
            raise Refusal(f"{match.stage.name} is best of {match.stage.best_of}, so it needs two")
    if plan.format == "list":
        listed = [it for it in every if it.game == 1]
        _check_routes(listed)
        _check_seeds(listed, plan.qualifiers)
        _check_final_places(listed, plan.qualifiers)


def _check_stages(plan: PlayoffPlan) -> None:
    for stage in plan.stages:
        if stage.best_of % 2 == 0:
            raise Refusal(f"best of {stage.best_of} could end level; choose an odd number")
        if plan.format == "list" and not stage.matches:
            raise Refusal(f"{stage.name} needs its matches: who enters, and what the places decide")
        if plan.format != "list" and stage.matches:
            raise Refusal(f'{stage.name} lists its own matches, which needs format = "list"')
    if plan.teams and (plan.table is not None or plan.best_rounds):
        raise Refusal("teams are seeded from their standings, with no table and no best_rounds")
    best = [stage.best_seed for stage in plan.stages]
    needed = {
        "heat": 1,
        "bracket": (plan.qualifiers - 1).bit_length(),
        "double-elimination": double_rounds(plan.qualifiers),
    }.get(plan.format, len(best))
    if plan.format == "ladder":
        if best[-1] != 1 or any(a <= b for a, b in pairwise([plan.qualifiers + 1, *best])):
            raise Refusal(
                "a ladder's heats go in the order of play, each with a smaller best_seed "
                f"than the last: from {plan.qualifiers} at most, down to 1"
            )
    elif set(best) != {1}:
        raise Refusal("only a ladder's heats have a best_seed")
    elif len(best) != needed:
        raise Refusal(
            f"a {plan.format} of {plan.qualifiers} needs {needed} of [playoff.heats.ID], "
            f"and there are {len(best)}"
        )


def _check_routes(listed: list[Match]) -> None:
    """What a heat says of a place, and what the heat that takes it says, must agree."""
    known = {it.id: it for it in listed}
    depths = {key: n for n, key in enumerate(dict.fromkeys(it.stage.id for it in listed))}
    taken: dict[tuple[str, int], str] = {}
    for match in listed:
        size = len(match.entries)
        if size < 2 or len(match.outcomes) != size:
            raise Refusal(f"{match.name} needs two entrants or more, and one place for each")
        if len(match.pairing.starts_as) not in (0, size):
            raise Refusal(f"{match.name} needs one seed in starts_as for each entrant")
        for _, key, place in (it for it in match.entries if it.heat):
            source = known.get(key)
            if source is None:
                raise Refusal(
                    f"{match.name} is fed by {key!r}, but the heats are {', '.join(known)}"
                )
            if depths[source.stage.id] >= depths[match.stage.id]:
                raise Refusal(f"{match.name} is fed by {source.name}, which does not come first")
            if not 1 <= place <= len(source.entries):
                raise Refusal(f"{match.name} takes place {place} of {source.name}, which has none")
            if (key, place) in taken:
                raise Refusal(f"place {place} of {source.name} is used twice")
            taken[key, place] = match.id
    for match in listed:
        for place, outcome in enumerate(match.outcomes, 1):
            taker, own = taken.get((match.id, place), ""), f"place {place} of {match.name}"
            if outcome.heat and not taker:
                raise Refusal(
                    f"{own} is never used: it goes to {outcome.heat!r}, "
                    f'and no heat has "{match.id}:{place}" among those who enter'
                )
            if taker != outcome.heat:
                said = repr(outcome.heat) if outcome.heat else "a final place"
                raise Refusal(f"{own} is used twice: for {said}, and to enter {taker!r}")


def _check_seeds(listed: list[Match], qualifiers: int) -> None:
    counts = Counter(seed for it in listed for seed in it.seeds)
    named = [*counts, *(seed for it in listed for seed in it.pairing.starts_as)]
    if (worst := max(named, default=0)) > qualifiers:
        raise Refusal(f"there is no seed {worst} among {qualifiers} qualifiers")
    for seed in range(1, qualifiers + 1):
        if counts[seed] != 1:
            raise Refusal(f"seed {seed} {'enters twice' if counts[seed] else 'enters no heat'}")


def _check_final_places(listed: list[Match], qualifiers: int) -> None:
    ranges = Counter((it.best, it.worst) for match in listed for it in match.outcomes if it.best)
    due = 1
    for (best, worst), count in sorted(ranges.items()):
        if not best <= worst <= qualifiers:
            raise Refusal(f"{qualifiers} qualifiers have no final place {worst} after {best - 1}")
        if best > due or count <= worst - best:
            raise Refusal(f"final place {due if best > due else best + count} is never given")
        if best < due or count > worst - best + 1:
            raise Refusal(f'final place {best} is given twice; heats may share a range, as "5-6"')
        due = worst + 1
