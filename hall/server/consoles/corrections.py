"""Previewing a correction, and applying exactly what was previewed."""

import asyncio
import hashlib
from collections.abc import Iterator
from typing import NamedTuple

from aiohttp import web
from pydantic import BaseModel, ConfigDict

from display.views.queries import moves
from hall.log import readings
from hall.server.guard import DIRECTOR, Hall, Route, Visit
from hall.server.refusals import Refused
from judge.championship.marking.corrections import (
    CorrectPuzzle,
    UndoCorrection,
    check_finalised,
    check_item,
    corrected,
    mark_of,
)
from judge.championship.messages import Number, Text
from judge.championship.state import State
from judge.refusal import Refusal
from judge.rounds.correction import Remedy
from judge.rounds.evidence import Mark
from judge.rounds.rereading import Marked, Reread, read_scan, rejudged, with_answer
from judge.rounds.round import Round
from judge.rounds.settling import decision_on


class _Undo(BaseModel):
    model_config = ConfigDict(extra="forbid")

    undo: Number
    seal: str = ""


class _Wish(BaseModel):
    model_config = ConfigDict(extra="forbid")

    round: Text
    item: Number
    remedy: Remedy
    entrant: Number | None = None
    """Whose mark is rejudged, or whose sheet shows the added answer."""
    mark: Mark | None = None
    reason: str = ""
    seal: str = ""


class _Trial(NamedTuple):
    command: CorrectPuzzle | UndoCorrection
    after: State
    round: Round
    marks: list[tuple[int, Mark | None, Mark | None]]
    unsure: list[int]
    seal: str
    """It covers the marks and not the ranks, which move whenever another round is marked."""


async def preview(visit: Visit) -> web.StreamResponse:
    wish = await _wish(visit)
    if isinstance(wish, _Wish):
        wish.reason = "A preview"
    trial, state = await _trial(visit, wish), visit.hall.live.state
    return web.json_response(
        {
            "seal": trial.seal,
            "marks": [
                {"name": state.name_of(entrant), "before": before, "after": after}
                for entrant, before, after in trial.marks
            ],
            "moves": list(moves(state, trial.after)),
            "unsure": [state.name_of(entrant) for entrant in trial.unsure],
            "warnings": list(_warnings(state, trial.round)),
        }
    )


async def apply(visit: Visit) -> web.StreamResponse:
    wish = await _wish(visit)
    trial = await _trial(visit, wish)
    if wish.seal != trial.seal:
        raise Refused(409, "the marks are not as they were in the preview; preview it again")
    visit.hall.live.execute(trial.command, visit.actor)
    return web.json_response({"ok": True})


async def _wish(visit: Visit) -> _Wish | _Undo:
    data = await visit.json()
    return (_Undo if isinstance(data, dict) and "undo" in data else _Wish).model_validate(data)


async def _trial(visit: Visit, wish: _Wish | _Undo) -> _Trial:
    state = visit.hall.live.state
    command: CorrectPuzzle | UndoCorrection
    if isinstance(wish, _Undo):
        command, unsure = UndoCorrection(correction=wish.undo), list[int]()
    else:
        marks, unsure = await _new_marks(visit.hall, wish)
        if unsure and not marks:
            names = ", ".join(map(state.name_of, unsure[:10])) + ", ..." * (len(unsure) > 10)
            raise Refusal(f"that would change no mark; these need checking by eye: {names}")
        like = wish.entrant if wish.remedy is Remedy.ANSWER else None
        named = wish.model_dump(include={"round", "item", "remedy", "reason"})
        command = CorrectPuzzle(**named, marks=marks, like=like, unsure=tuple(unsure))
    await visit.between_verdicts()
    after = corrected(state, command, visit.actor)
    made = after.corrections[wish.undo if isinstance(wish, _Undo) else len(after.corrections)]
    old, new = state.rounds[made.round], after.rounds[made.round]
    changes = [(n, mark_of(old, n, made.item), mark_of(new, n, made.item)) for n in made.after]
    sealed = (made.round, made.item, changes, old.rulings, new.rulings)
    seal = hashlib.sha256(repr(sealed).encode()).hexdigest()[:16]
    return _Trial(command, after, old, changes, unsure, seal)


async def _new_marks(hall: Hall, wish: _Wish) -> Reread:
    round_, item = hall.live.state.round(wish.round), wish.item
    check_item(round_, item)
    if wish.remedy.ruling:
        return Reread({}, [])
    check_finalised(round_)
    if wish.remedy is Remedy.REJUDGE:
        if wish.entrant is None or wish.mark is None:
            raise Refused(400, "a rejudge names an entrant and a mark")
        return Reread({wish.entrant: wish.mark}, [])
    planned = round_.plan.items[item - 1]
    puzzle = hall.keys.puzzle(planned.puzzle).parts()[planned.part]
    held = [
        (
            entrant,
            script.marks[item],
            bool(decision_on(script, item)) or any(it.mark(item) for it in script.entries),
            read_scan(round_, script, item),
        )
        for entrant, script in round_.scripts.items()
        if item in script.marks and not script.absent
    ]

    def reread() -> Reread:
        pictures = hall.live.ledger.pictures
        sheets = {
            entrant: Marked(
                mark,
                by_person,
                readings.load(pictures, scan).findings[planned.part] if scan else None,
            )
            for entrant, mark, by_person, scan in held
        }
        if wish.remedy is Remedy.READINGS:
            return rejudged(puzzle, sheets)
        return with_answer(puzzle, sheets, wish.entrant or 0)

    return await asyncio.to_thread(reread)


def _warnings(state: State, round_: Round) -> Iterator[str]:
    if any(heat.drawn for heat in state.heats.values()):
        yield "A play-off has been drawn. Look at its seeding on the Play-offs page afterwards."
    if round_.floor.runs:
        yield "This round's team final has been drawn. Check who qualifies afterwards."
    if state.frozen:
        yield "The standings are frozen, so the public will see this only when they are revealed."


ROUTES = (
    Route("POST", "/api/corrections/preview", DIRECTOR, preview),
    Route("POST", "/api/corrections", DIRECTOR, apply),
)
