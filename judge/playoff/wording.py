"""The play-off in sentences, for the Setup page and the instruction booklet alike."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from judge.engine.clock import exact_face
from judge.playoff.draw import Draw, Seat
from judge.playoff.lineups import lineups
from judge.playoff.plan import Match, Outcome, PlayoffPlan, Stage, matches, pool_of
from judge.playoff.written import entering, ordinal, title

_FIRST_POINTS, _STEP = 1000, 10
_FORMATS = {
    "heat": "They all race in one heat.",
    "ladder": "They play a ladder: the winner of each heat joins better seeds in the next.",
    "bracket": "They play a bracket: two at a time, and the loser is out.",
    "double-elimination": "They play double elimination: two losses end the chance of the title, "
    "and everyone plays on for a full ranking. The pairings are Puzzle Hall's own, "
    "not those of any published table.",
    "list": "They play the heats that are listed.",
}


def places(outcome: Outcome) -> str:
    shared = f" to {ordinal(outcome.worst)}" * (outcome.worst > outcome.best)
    return ordinal(outcome.best) + shared


def stakes(match: Match) -> str:
    """The final places of a heat that nobody goes on from."""
    if any(it.heat for it in match.outcomes):
        return ""
    best, worst = min(it.best for it in match.outcomes), max(it.worst for it in match.outcomes)
    return (
        f"for {ordinal(best)}" if worst == best + 1 else f"for {places(Outcome('', best, worst))}"
    )


def decides(match: Match, every: Sequence[Match]) -> str:
    names, size = {it.id: title(it) for it in every}, len(match.outcomes)
    runs: list[tuple[int, int, Outcome]] = []
    for place, it in enumerate(match.outcomes, 1):
        first, _, last = runs[-1] if runs else (0, 0, Outcome())
        onward = it.heat and it.heat == last.heat
        in_turn = last.best and it.best == it.worst == last.worst + 1 == last.best + place - first
        if size > 2 and (onward or in_turn):
            runs[-1] = first, place, last._replace(worst=it.worst)
        else:
            runs.append((place, place, it))
    said = []
    for first, until, it in runs:
        who, several = places(Outcome("", first, until)), until > first
        if not several and (first == 1 or size == 2):
            who = "the winner" if first == 1 else "the loser"
        if it.heat:
            said.append(f"{who} {'go' if several else 'goes'} to {names[it.heat]}")
        elif several:
            said.append(
                "the places are final"
                if first == 1 == it.best and until == size
                else f"{who} finish {places(it)}"
            )
        else:
            said.append(f"{who} finishes {places(it)}" + ", by seed" * (it.worst > it.best))
    words = "; ".join(said)
    return f"{words[0].upper()}{words[1:]}."


def playoff_rules(plan: PlayoffPlan) -> list[str]:
    who = "teams" if plan.teams else "competitors"
    counting = f", counting their best {plan.best_rounds} rounds" if plan.best_rounds else ""
    absent = {
        "move-up": "the next in line joins",
        "none": "they are not replaced, and lose every match",
    }
    wait = exact_face(plan.stages[0].settings.minute_ms)
    return [
        f"The best {plan.qualifiers} {who} qualify{counting}. {_FORMATS[plan.format]}",
        f"If a qualifier withdraws, {absent[plan.replacement]}. Whoever is left alone in a heat "
        "has a bye.",
        starts_example(plan),
        f"Raise a hand to give in a sheet. Its verdict comes {wait} later, and a wrong sheet is "
        "handed back with no hint.",
    ]


def starts_example(plan: PlayoffPlan) -> str:
    """The last of the seeds in the first heat that has two, as the draw would start them."""
    if not plan.spread_s:
        return "Everyone in a heat starts together."
    points = [Decimal(_FIRST_POINTS - _STEP * n) for n in range(plan.qualifiers)]
    seats = tuple(Seat(competitor=n, points=it) for n, it in enumerate(points, 1))
    reference = Decimal(_FIRST_POINTS - _STEP * ((plan.reference_place or plan.qualifiers) - 1))
    played = lineups(plan, Draw(seats=seats, first=points[0], reference=reference), {})
    heat = next((it for it in played if len(it.entrants) > 1), None)
    if heat is None:
        return ""
    best, last = heat.entrants[0], heat.entrants[-1]
    return (
        f"With {_STEP} points between one seed and the next, seed {last.seed} starts "
        f"{exact_face(last.start_ms - best.start_ms)} after seed {best.seed} in {heat.match.name}."
    )


def _series(items: Sequence[str]) -> str:
    """Heats' names may have commas of their own."""
    comma = "; " if any("," in it for it in items) else ", "
    return (" against " if len(items) == 2 else comma).join(items)


def stage_rules(plan: PlayoffPlan, stage: Stage) -> Iterator[str]:
    """How it is played, and then a line for each match."""
    every = matches(plan)
    own = [it for it in every if it.stage.id == stage.id and it.game == 1]
    how = ["The matches are played side by side."] * (stage.side_by_side and len(own) > 1)
    if stage.best_of > 1:
        how.append(f"Best of {stage.best_of}: the first to win {stage.best_of // 2 + 1} games.")
    if stage.picked_by:
        pool = pool_of(plan, stage)
        whose = "the pool" if pool is stage else f"what is left of the pool of {pool.name}"
        seed = stage.picked_by.removesuffix("-seed")
        how.append(f"The {seed} seed who plays picks one puzzle for all, from {whose}.")
    count, limit = stage.settings.finishers, stage.settings.time_limit_ms
    ending = f"{count} have" if count > 1 else "one has"
    how.append(
        f"A heat ends when {ending} finished{f', or at {exact_face(limit)}' if limit else ''}."
    )
    yield " ".join(how)
    for match in own:
        empty = {f"seed {it}" for it in match.seeds if it > plan.qualifiers}
        who = ["a bye" if it in empty else it for it in entering(match, every)]
        again = " It is played only if the first of them has lost a match." * match.pairing.rematch
        yield f"{title(match)}: {_series(who)}.{again} {decides(match, every)}"
