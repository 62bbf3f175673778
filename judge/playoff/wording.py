"""A play-off's rules in plain words, for Setup and for the instruction booklet."""

from decimal import Decimal

from judge.engine.clock import exact_face
from judge.playoff.draw import Draw, Seat
from judge.playoff.lineups import lineups
from judge.playoff.plan import Entry, Match, Outcome, PlayoffPlan, Stage, matches, pool_of

_MOST_TOLD = 8
_FIRST_POINTS, _STEP = 1000, 10


def playoff_rules(plan: PlayoffPlan) -> str:
    said = [f"The best {plan.qualifiers}{' teams' * plan.teams} play."]
    if plan.format == "double-elimination":
        said.append(
            "Two losses end the chance of the title, and everyone plays on for a place. "
            "The pairings are Puzzle Hall's own, not those of any published table."
        )
    if plan.replacement == "none":
        said.append("An absentee is not replaced, and loses every match.")
    return " ".join(said)


def stage_rules(plan: PlayoffPlan, stage: Stage) -> str:
    """A line for how it is played, and one for each of its first matches."""
    firsts = [it for it in matches(plan) if it.game == 1]
    known = {it.id: it for it in firsts}
    own = [it for it in firsts if it.stage.id == stage.id]
    said = ["The matches start together."] * (stage.side_by_side and len(own) > 1)
    if stage.best_of > 1:
        said.append(f"Best of {stage.best_of}: the first to win {stage.best_of // 2 + 1} games.")
    if stage.picked_by:
        pool = pool_of(plan, stage)
        source = "the pool" if pool.id == stage.id else f"the pool of {pool.name}"
        said.append(
            f"The {stage.picked_by.replace('-', ' ')} who plays picks one puzzle for all from "
            f"{source}, never one that has been used."
        )
    lines = [" ".join(said), *(_route(it, known) for it in own[:_MOST_TOLD])]
    lines += [f"And so on, for {len(own)} matches."] * (len(own) > _MOST_TOLD)
    return "\n".join(filter(None, lines))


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


def _route(match: Match, known: dict[str, Match]) -> str:
    def name(key: str) -> str:
        return known[key].name.removesuffix(", game 1")

    def place(number: int, of: int) -> str:
        return "the winner" if number == 1 else "the loser" if of == 2 else f"place {number}"

    def entering(entry: Entry) -> str:
        if entry.seed:
            return f"seed {entry.seed}"
        return f"{place(entry.place, len(known[entry.heat].entries))} of {name(entry.heat)}"

    def going(to: Outcome) -> str:
        if to.heat:
            return f"goes to {name(to.heat)}"
        shared = f" to {to.worst}, by seed" * (to.worst > to.best)
        return f"finishes in place {to.best}{shared}"

    fates = [*enumerate(match.outcomes, 1)]
    rest = ""
    if len(fates) > 2 and all(
        0 < it.best == it.worst == fates[1][1].best + n - 2 for n, it in fates[1:]
    ):
        rest = f"; the others finish in places {fates[1][1].best} to {fates[-1][1].best}"
        del fates[1:]
    told = "; ".join(f"{place(n, len(match.outcomes))} {going(it)}" for n, it in fates)
    rematch = " It is played only if both have lost." * match.pairing.rematch
    who = "; ".join(map(entering, match.entries))
    return f"{name(match.id)}: {who}. {told[0].upper()}{told[1:]}{rest}.{rematch}"
