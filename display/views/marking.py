"""What the marking desk sees. A judge sees nothing of a round's answers until it has ended."""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from typing import Literal

from typing_extensions import TypedDict

from display.views.agreement import KeyQuestion, key_questions
from display.views.evidence import may_see_round, may_see_scan
from display.views.parts import CountedParts, parts_view, typed_score
from judge.engine.actors import Actor, Role
from judge.marking.finalising import by_page, expected, obstacles, unknown
from judge.marking.remarking import stale_scans
from judge.marking.settling import (
    Gap,
    is_held,
    standing,
    typed_marks,
)
from judge.marking.tiles import all_waiting, zeros
from judge.marking.trust import Unreviewed, unreviewed
from judge.results.ranks import exact
from judge.results.round_score import round_score
from judge.rounds.booklet import Conduct, Outcome
from judge.rounds.round import Round
from judge.state import State
from judge.verdicts.triage import WHOLE

_MOST_QUEUED = 60
_MOST_RECENT = 5


class Place(TypedDict):
    entrant: int
    item: int


class Queued(Place):
    standing: Outcome | Gap


class Decision(TypedDict):
    mark: Outcome
    by: str
    undo: str | None


class RecentDecision(Place, Decision):
    """One of the last few in a round."""


class MarkedItem(TypedDict):
    puzzle: int
    title: str
    part: int | None
    points: int
    parts: CountedParts | None


class MarkedEntrant(TypedDict):
    number: int
    name: str
    excused: str | None
    absence: str | None
    typists: int
    typed: str | None
    """The score that stands in for its marks."""
    cells: list[Outcome | Gap | None]


class RoundHeading(TypedDict):
    id: str
    label: str
    name: str
    finalised: bool


class Trust(TypedDict):
    """What judges made of the marks that the scanner gave by itself, on one item."""

    unreviewed: int
    checked: int
    """Of its random sample."""
    overturned: int
    others: int
    """Those overturned outside the sample."""
    distrusted: bool


class Tiles(TypedDict):
    """How many wait to be dealt."""

    crops: int
    wall: int
    glance: int


class MarkedRound(RoundHeading):
    open: bool
    minor: bool
    blanks: bool
    """Whether a blank answer must be told from a wrong one."""
    second_entry: bool
    items: list[MarkedItem]
    entrants: list[MarkedEntrant]
    counts: dict[Outcome | Gap | Literal["unknown"], int]
    queue: list[Queued]
    """What no crop or thumbnail can settle."""
    tiles: Tiles
    sample: list[Place]
    trust: list[Trust]
    """By item, for the director."""
    keys: list[KeyQuestion]
    """For the director."""
    stale: int
    """How many scans wait to be marked again by a changed key."""
    unknown: list[int]
    aside: list[int]
    recent: list[RecentDecision]
    obstacles: list[str]


class MarkingJson(TypedDict):
    rounds: list[RoundHeading]
    round: MarkedRound | None


class Kept(TypedDict):
    """What stands in one booklet, for whoever has just typed it in."""

    name: str
    excused: str | None
    disputed: list[int]
    """The items on which typists differ, and that no judge has settled."""
    cells: list[Outcome | Gap | None] | None
    """None while the round is sealed, as are the points."""
    points: str | None
    left_ms: int | None
    doubt: str | None
    """Why the time that was typed does not count yet."""


def kept(state: State, actor: Actor, round_: Round, entrant: int) -> Kept:
    booklet, opened = round_.booklet(entrant), may_see_round(actor, round_)
    cells = [
        None if item in round_.rulings else standing(round_, booklet, item)
        for item in range(1, len(round_.plan.items) + 1)
    ]
    differ = (
        item
        for item in round_.marked_items
        if len({it.gist for it in typed_marks(booklet, item)}) > 1
    )
    return {
        "name": state.name_of(entrant),
        "excused": _excused(state, round_, entrant),
        "disputed": [item for item in differ if item not in booklet.marks],
        "cells": cells if opened else None,
        "points": f"{exact(round_score(round_, entrant).points):f}" if opened else None,
        "left_ms": None if booklet.finished_ms is None else round_.length_ms - booklet.finished_ms,
        "doubt": booklet.doubted.why if booklet.doubted else None,
    }


def desk(state: State, actor: Actor, chosen: Round | None) -> MarkingJson:
    """With no round chosen, it is the earliest that has ended and is not finalised."""
    rounds = list(state.rounds.values())
    due = [it for it in rounds if it.ended_at is not None and not it.finalised]
    chosen = chosen or next(iter(due or rounds), None)
    return {
        "rounds": [
            {"id": key, "label": it.plan.label, "name": it.plan.name, "finalised": it.finalised}
            for key, it in state.rounds.items()
        ],
        "round": _round(state, actor, chosen) if chosen else None,
    }


def _round(state: State, actor: Actor, round_: Round) -> MarkedRound:
    plan, opened = round_.plan, may_see_round(actor, round_)
    cells: dict[int, list[Outcome | Gap | None]] = {}
    counts: Counter[Outcome | Gap | Literal["unknown"]] = Counter()
    queue: list[Queued] = []
    wanted: set[Outcome | Gap] = {Gap.DOUBTFUL, Gap.DOUBLED}
    if actor.role is Role.DIRECTOR:
        wanted.add(Outcome.MINOR_PROPOSED)
    tiles = [*all_waiting(state, round_)] if opened else []
    tiled, wall = (
        {(it.scan.entrant, it.item) for it in tiles},
        sum(it.crop == WHOLE for it in tiles),
    )
    scanned = [*unreviewed(state, round_)] if opened else []
    sample = (it for it in scanned if it.sampled and it.overturned is None and not round_.finalised)
    stale = stale_scans(state, round_) if opened and not round_.finalised else []
    tiled |= {(it.entrant, item) for it in stale for item in plan.places[it.puzzle]}
    for entrant, item, how in expected(state, round_) if opened else ():
        cells.setdefault(entrant, [None] * len(plan.items))[item - 1] = how
        counts[how] += 1
        held = how is Gap.DOUBTFUL and is_held(round_, round_.booklets[entrant], item)
        if how in wanted and not (held or (entrant, item) in tiled) and len(queue) < _MOST_QUEUED:
            queue.append({"entrant": entrant, "item": item, "standing": how})
    strays = [it.number for it in unknown(state, round_)]
    ours = (it for it in state.strays.values() if not it.puzzle or it.puzzle in plan.places)
    aside = (it for it in ours if it.aside)
    counts["unknown"] = len(strays)
    return {
        "id": plan.id,
        "label": plan.label,
        "name": plan.name,
        "open": opened,
        "finalised": round_.finalised,
        "minor": plan.allows_minor,
        "blanks": plan.costs.for_wrong,
        "second_entry": plan.second_entry,
        "items": [
            {
                "puzzle": item.puzzle,
                "title": state.puzzles[item.puzzle].title,
                "part": item.part + 1 if len(plan.places[item.puzzle]) > 1 else None,
                "points": item.points,
                "parts": parts_view(plan, place),
            }
            for place, item in enumerate(plan.items, 1)
        ],
        "entrants": [
            {
                "number": number,
                "name": it.name,
                "excused": _excused(state, round_, number),
                "absence": _absence(state, round_, number),
                "typists": len({each.typist for each in round_.booklet(number).entries.values()}),
                "typed": typed_score(round_.booklet(number)) if opened else None,
                "cells": cells.get(number, []),
            }
            for number, it in sorted(state.entrants(round_).items())
        ],
        "counts": dict(counts),
        "queue": queue,
        "tiles": {
            "crops": len(tiles) - wall,
            "wall": wall,
            "glance": sum(1 for _ in zeros(round_)) if opened and not round_.finalised else 0,
        },
        "sample": [
            Place(entrant=it.entrant, item=it.item)
            for it in sample
            if it.item in round_.booklets[it.entrant].marks
        ][:_MOST_QUEUED],
        "trust": _trust(round_, scanned) if actor.role is Role.DIRECTOR else [],
        "keys": key_questions(state, round_) if actor.role is Role.DIRECTOR else [],
        "stale": len(stale),
        "unknown": strays[:_MOST_QUEUED],
        "aside": [it.number for it in by_page(aside) if may_see_scan(state, actor, it)][
            -_MOST_QUEUED:
        ],
        "recent": _recent(state, round_) if opened else [],
        "obstacles": obstacles(state, round_) if opened else ["it has not ended"],
    }


def _trust(round_: Round, scanned: Sequence[Unreviewed]) -> list[Trust]:
    found = [
        Trust(
            unreviewed=0,
            checked=0,
            overturned=0,
            others=0,
            distrusted=it.puzzle in round_.distrusted,
        )
        for it in round_.plan.items
    ]
    for it in scanned:
        row = found[it.item - 1]
        row["unreviewed"] += 1
        row["checked"] += it.sampled and it.overturned is not None
        row["overturned" if it.sampled else "others"] += bool(it.overturned)
    return found


def _absence(state: State, round_: Round, entrant: int) -> str | None:
    """The step that noted it."""
    booklet = round_.booklet(entrant)
    return state.journal.undoing(booklet.notes, booklet.noted(Conduct.ABSENT))


def _excused(state: State, round_: Round, entrant: int) -> str | None:
    booklet = round_.booklets.get(entrant)
    if booklet and booklet.absent:
        return "absent"
    if entrant in state.disqualified:
        return "disqualified"
    if booklet and booklet.typed and not booklet.zeroed:
        return "scored as a whole"
    return "given zero" if booklet and booklet.zeroed else None


def _recent(state: State, round_: Round) -> list[RecentDecision]:
    made = ((it, key) for key, booklet in round_.booklets.items() for it in booklet.decisions)
    return [
        {
            "entrant": entrant,
            "item": it.item,
            "mark": it.mark.outcome,
            "by": it.by,
            "undo": state.journal.undoing(it, "undone"),
        }
        for it, entrant in nlargest(
            _MOST_RECENT, (it for it in made if not it[0].undone), key=lambda it: it[0].seq
        )
    ]
