"""Working out the marks that a correction would change, from the stored readings."""

import asyncio

from aiohttp import web

from hall.log import readings
from hall.server.consoles.commands import previewed
from hall.server.guard import Hall, Route, Visit
from hall.server.refusals import Refused
from judge.engine.actors import DIRECTORS
from judge.engine.messages import Model, Number, Text
from judge.marking.corrections import CorrectPuzzle, Remedy, check_finalised
from judge.marking.rereading import Marked, Reread, read_scan, rejudged, with_answer
from judge.marking.settling import decision_on
from judge.refusal import Refusal
from judge.rounds.booklet import Outcome


class Wish(Model):
    round: Text
    item: Number
    remedy: Remedy
    entrant: Number | None = None
    """Whose mark is rejudged, or whose sheet shows the added answer."""
    mark: Outcome | None = None


async def preview(visit: Visit) -> web.StreamResponse:
    wish, state = Wish.model_validate(await visit.json()), visit.hall.live.state
    marks, unsure, answer = await _new_marks(visit.hall, wish)
    names = [state.name_of(entrant) for entrant in unsure]
    if unsure and not marks:
        some = ", ".join(names[:10]) + ", ..." * (len(names) > 10)
        raise Refusal(f"that would change no mark; these need checking by eye: {some}")
    command = CorrectPuzzle(
        **wish.model_dump(include={"round", "item", "remedy"}),
        reason="No reason was given.",
        marks=marks,
        like=wish.entrant if wish.remedy is Remedy.ANSWER else None,
        unsure=tuple(unsure),
        answer=answer,
    )
    view = await previewed(visit, command)
    view["warnings"] += [f"Left as marked, to check by eye: {', '.join(names)}."] * bool(names)
    return web.json_response(view)


async def _new_marks(hall: Hall, wish: Wish) -> Reread:
    round_, item = hall.live.state.round(wish.round), wish.item
    round_.check_item(item)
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
            booklet.marks[item].outcome,
            bool(decision_on(booklet, item))
            or any(item in it.marks for it in booklet.entries.values()),
            read_scan(round_, booklet, item),
        )
        for entrant, booklet in round_.booklets.items()
        if item in booklet.marks and not booklet.absent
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


ROUTES = (Route("POST", "/api/corrections", DIRECTORS, preview),)
