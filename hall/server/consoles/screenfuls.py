"""Judging by the screenful: what is dealt to a judge's seat, and the judged crops for training."""

import asyncio
from typing import Annotated

from aiohttp import web
from pydantic import StringConstraints, ValidationError

from display.views.evidence import may_see_round, solution_path
from display.views.screenful import Screenful, TileGroup, should, tile_view
from hall.log import readings
from hall.log.pictures import Pictures
from hall.paper.export.crops import judged_crops, zipped_crops
from hall.server.dealing import HOLD_S, Group, Work
from hall.server.guard import Route, Visit
from hall.server.refusals import Refused
from judge.engine.actors import DIRECTORS, JUDGES
from judge.engine.messages import Model, Text
from judge.marking.tiles import Tile
from judge.rounds.round import Attention, Round
from judge.verdicts.triage import WHOLE, Crop, Look


class _Seat(Model):
    seat: Annotated[str, StringConstraints(max_length=100)]
    round: Text = ""
    work: Work | None = None
    keep: bool = False


async def _seat(visit: Visit) -> tuple[_Seat, tuple[int, str]]:
    try:
        asked = _Seat.model_validate(await visit.json())
    except ValidationError:
        raise Refused(400, "give a seat, a round and the work") from None
    return asked, (visit.actor.grant, asked.seat)


async def hold(visit: Visit) -> web.StreamResponse:
    asked, seat = await _seat(visit)
    if not asked.keep:
        visit.hall.dealer.put_away(seat)
    return web.json_response({"held": visit.hall.dealer.keep(seat)})


async def deal(visit: Visit) -> web.StreamResponse:
    (asked, seat), live = await _seat(visit), visit.hall.live
    round_ = live.state.rounds.get(asked.round)
    if not (round_ and asked.work):
        raise Refused(404, "there is no such round or work")
    if not may_see_round(visit.actor, round_):
        raise Refused(403, "that is sealed until its round has ended")
    dealt = visit.hall.dealer.deal(live.state, round_, visit.actor, seat, asked.work)
    groups = [] if round_.finalised else dealt
    tiles = [tile for group in groups for tile in group.tiles]
    crops = await asyncio.to_thread(_crops, live.ledger.pictures, tiles)
    whole = next((it for it in tiles if it.crop == WHOLE), None)
    by_eye = bool(whole and whole.look is Look.BY_EYE)
    return web.json_response(
        Screenful(
            groups=[_group(round_, it, crops) for it in groups],
            by_eye=by_eye,
            item=whole.item if whole else None,
            solution=solution_path(whole.scan.puzzle) if whole else None,
            missed=round_.attention.get(visit.actor, Attention()).missed,
            hold_ms=HOLD_S * 1000,
        )
    )


def _crops(pictures: Pictures, tiles: list[Tile]) -> dict[Tile, Crop]:
    cropped = (it for it in tiles if it.crop != WHOLE)
    return {it: readings.load(pictures, it.scan).crops[it.part][it.crop - 1] for it in cropped}


def _group(round_: Round, group: Group, crops: dict[Tile, Crop]) -> TileGroup:
    likeness = "These look alike" if group.alike else "Each of these is different"
    return {
        "heading": f"These {should(group.topic)}" if group.topic else likeness,
        "notation": group.topic.notation if group.topic else "",
        "tiles": [tile_view(round_, it, crops.get(it)) for it in group.tiles],
    }


async def export(visit: Visit) -> web.StreamResponse:
    live = visit.hall.live
    body = await asyncio.to_thread(zipped_crops, live.ledger.pictures, judged_crops(live.state))
    return web.Response(body=body, content_type="application/zip")


ROUTES = (
    Route("POST", "/api/marking/screenful", JUDGES, deal),
    Route("POST", "/api/marking/seat", JUDGES, hold),
    Route("GET", "/api/marking/crops", DIRECTORS, export),
)
