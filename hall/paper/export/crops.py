"""The crops that judges settled, as data to train on. Nothing in it says whose they are."""

import base64
import csv
import hashlib
import io
import json
import random
import zipfile
from typing import NamedTuple

from hall.log import readings
from hall.log.pictures import Pictures
from judge.marking.settling import decision_on
from judge.marking.tiles import Tile
from judge.refusal import Refusal
from judge.state import State
from judge.verdicts.triage import WHOLE, Reply

_COLUMNS = "file", "writer", "kind", "value", "holds_it", "notation", "spot"
_NO_DATE = 1980, 1, 1, 0, 0, 0


class Judged(NamedTuple):
    tile: Tile
    confirmed: bool


def judged_crops(state: State) -> list[Judged]:
    """Without those whose sheet a judge afterwards marked the other way."""
    found = []
    for round_ in state.rounds.values():
        for booklet in round_.booklets.values():
            for scan in (it for it in booklet.scans.values() if it.verdicts and not it.aside):
                items = {round_.plan.items[n - 1].part: n for n in round_.plan.places[scan.puzzle]}
                for (part, crop), (reply, _) in scan.all_replies().items():
                    made, confirmed = decision_on(booklet, items[part]), reply is Reply.RIGHT
                    overruled = made and made.mark.right != confirmed
                    if crop != WHOLE and reply is not Reply.UNSURE and not overruled:
                        found.append(Judged(Tile(scan, items[part], part, crop), confirmed))
    if not found:
        raise Refusal("no crops have been judged yet")
    return found


def zipped_crops(pictures: Pictures, judged: list[Judged]) -> bytes:
    """Writers are numbered at random, and files are in the order of their hashes."""
    entrants = list({it.tile.scan.entrant for it in judged})
    random.SystemRandom().shuffle(entrants)
    writers = {entrant: number for number, entrant in enumerate(entrants, 1)}
    files, rows = {}, []
    for tile, confirmed in judged:
        crop, ask = readings.load(pictures, tile.scan).crops[tile.part][tile.crop - 1], tile.ask
        jpeg = base64.b64decode(crop.jpeg)
        files[name := f"{hashlib.sha256(jpeg).hexdigest()[:16]}.jpg"] = jpeg
        writer, spot = writers[tile.scan.entrant], json.dumps(crop.spot)
        rows.append((name, writer, ask.kind, ask.value, int(confirmed), ask.notation, spot))
    table, archive = io.StringIO(), io.BytesIO()
    csv.writer(table).writerows([_COLUMNS, *sorted(rows, key=lambda row: row[0])])
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, content in sorted({**files, "labels.csv": table.getvalue().encode()}.items()):
            zipped.writestr(zipfile.ZipInfo(name, _NO_DATE), content)
    return archive.getvalue()
