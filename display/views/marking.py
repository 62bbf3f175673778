"""What the marking desk sees. A judge sees nothing of a round's answers until it has ended."""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest

from display.feed import View
from display.views.evidence import may_see_round, solution_path
from judge.championship.marking.finalising import expected, obstacles, unknown
from judge.championship.state import State
from judge.roles import Actor, Role
from judge.rounds.conduct import Conduct
from judge.rounds.evidence import Mark
from judge.rounds.round import Round
from judge.rounds.script import Script
from judge.rounds.settling import Gap, decision_on, standing

_MOST_QUEUED = 60
_MOST_RECENT = 5


def desk(state: State, actor: Actor, chosen: Round | None) -> View:
    """With no round chosen, it is the earliest that has ended and is not finalised."""
    rounds = list(state.rounds.values())
    due = [it for it in rounds if it.ended_at is not None and not it.finalised]
    chosen = chosen or next(iter(due or rounds), None)
    return {
        "rounds": [
            {"id": it.plan.id, "name": it.plan.name, "finalised": it.finalised} for it in rounds
        ],
        "round": chosen and _round(state, actor, chosen),
    }


def _round(state: State, actor: Actor, round_: Round) -> View:
    plan, opened = round_.plan, may_see_round(actor, round_)
    cells: dict[int, list[str | None]] = {}
    counts: Counter[str] = Counter()
    queue: list[View] = []
    wanted: set[Mark | Gap] = {Gap.DOUBTFUL, Gap.DOUBLED}
    if actor.role is Role.DIRECTOR:
        wanted.add(Mark.MINOR_PROPOSED)
    for entrant, item, how in expected(state, round_) if opened else ():
        cells.setdefault(entrant, [None] * len(plan.items))[item - 1] = how.value
        counts[how.value] += 1
        if how in wanted and len(queue) < _MOST_QUEUED:
            queue.append({"entrant": entrant, "item": item, "standing": how.value})
    strays = unknown(state, round_)
    counts["unknown"] = len(strays)
    return {
        "id": plan.id,
        "name": plan.name,
        "open": opened,
        "finalised": round_.finalised,
        "minor": bool(plan.bonus.minor_puzzles),
        "second_entry": plan.second_entry,
        "items": [
            {
                "puzzle": item.puzzle,
                "title": state.puzzles[item.puzzle].title,
                "part": item.part + 1 if len(plan.places[item.puzzle]) > 1 else None,
                "points": item.points,
            }
            for item in plan.items
        ],
        "entrants": [
            {
                "number": number,
                "name": it.name,
                "excused": _excused(state, round_, number),
                "absence": _absence(round_, number),
                "cells": cells.get(number, []),
            }
            for number, it in sorted(state.entrants(round_).items())
        ],
        "counts": dict(counts),
        "queue": queue,
        "unknown": [it.number for it in strays[:_MOST_QUEUED]],
        "aside": [
            it.number
            for it in state.strays.values()
            if it.aside and (not it.puzzle or it.puzzle in plan.places)
        ][-_MOST_QUEUED:],
        "recent": _recent(round_) if opened else [],
        "obstacles": obstacles(state, round_) if opened else ["it has not ended"],
    }


def _absence(round_: Round, entrant: int) -> int | None:
    script = round_.scripts.get(entrant)
    return script.noted(Conduct.ABSENT) if script and script.absent else None


def _excused(state: State, round_: Round, entrant: int) -> str | None:
    script = round_.scripts.get(entrant)
    if script and script.absent:
        return "absent"
    if entrant in state.disqualified:
        return "disqualified"
    return "given zero" if script and script.zeroed else None


def _recent(round_: Round) -> list[View]:
    made = ((it, key) for key, script in round_.scripts.items() for it in script.decisions)
    return [
        {"entrant": entrant, "item": it.item, "mark": it.mark.value, "by": it.by}
        for it, entrant in nlargest(
            _MOST_RECENT, (it for it in made if not it[0].undone), key=lambda it: it[0].seq
        )
    ]


def answer(round_: Round, script: Script, item: int, scans: Sequence[View]) -> View:
    made = decision_on(script, item)
    return {
        "standing": (script.marks.get(item) or standing(round_.plan, script, item)).value,
        "decision": made and {"mark": made.mark.value, "by": made.by},
        "entries": [
            {"mark": mark.value, "by": it.by, "second": it.second}
            for it in script.entries
            if (mark := it.mark(item))
        ],
        "solution": solution_path(round_.plan.items[item - 1].puzzle),
        "scans": list(scans),
    }
