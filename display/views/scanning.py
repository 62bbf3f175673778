"""What a station sees of a round: which pages have come. Nothing here depends on a verdict."""

from collections.abc import Container

from typing_extensions import TypedDict

from judge.engine.actors import Actor
from judge.marking.finalising import unknown
from judge.rounds.round import Round
from judge.state import State
from judge.verdicts.verdict import Verdict


class ScannedBooklet(TypedDict):
    number: int
    name: str
    missing: list[int]
    """Puzzles, by the numbers that are printed on them."""
    again: list[int]
    """Those of which every picture was bad. They are not among the missing."""


class RoundToScan(TypedDict):
    id: str
    name: str


class ScannedRound(RoundToScan):
    puzzles: list[int]
    booklets: list[ScannedBooklet]
    unknown: int
    """How many pages wait for a judge to say whose they are."""


def to_scan(state: State) -> list[RoundToScan]:
    return [_heading(it) for it in state.rounds.values() if not it.finalised]


def usual_round(state: State) -> Round | None:
    """The last to have ended of those that are not finalised, or else the first of them."""
    rounds = (it for it in state.rounds.values() if not it.finalised)
    return max(rounds, key=lambda it: it.ended_at or 0, default=None)


def scanned_round(
    state: State, actor: Actor, round_: Round, refused: Container[tuple[int, int]]
) -> ScannedRound:
    """`refused` has the entrant and puzzle of each bad take, which the log never hears of."""
    marked = set(round_.marked_items)
    places = {n: items for n, items in round_.plan.places.items() if marked.intersection(items)}
    booklets: list[ScannedBooklet] = []
    for number, entrant in sorted(state.entrants(round_).items()):
        booklet = round_.booklet(number)
        if not actor.covers(entrant.desk) or (booklet.absent and not booklet.scans):
            continue
        scans = [it for it in booklet.scans.values() if not it.aside]
        legible = {it.puzzle for it in scans if Verdict.UNREADABLE not in it.verdicts}
        tried = {it.puzzle for it in scans}
        typed = {item for it in booklet.entries.values() for item in it.marks}
        row = ScannedBooklet(number=number, name=entrant.name, missing=[], again=[])
        for puzzle, items in places.items():
            if puzzle not in legible and not typed.issuperset(items):
                bad = puzzle in tried or (number, puzzle) in refused
                row["again" if bad else "missing"].append(items[0])
        booklets.append(row)
    return {
        **_heading(round_),
        "puzzles": [items[0] for items in places.values()],
        "booklets": booklets,
        "unknown": len(unknown(state, round_)),
    }


def _heading(round_: Round) -> RoundToScan:
    return {"id": round_.plan.id, "name": f"{round_.plan.label}. {round_.plan.name}"}
