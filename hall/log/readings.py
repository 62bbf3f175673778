"""What the scanner made of a scan. A booklet's is kept with the pictures, and not in memory."""

import json
from typing import Literal

from pydantic import BaseModel

from hall.log.pictures import Pictures
from hall.log.upcasting import upcast_reading
from judge.files.versions import refuse_newer
from judge.puzzles.boards.drawing import Box
from judge.refusal import Refusal
from judge.verdicts.findings import Finding
from judge.verdicts.scan import Scan
from judge.verdicts.triage import Crop


class Stored(BaseModel):
    format: Literal[2] = 2
    source: str = ""
    """The file and page that it came in."""
    reason: str = ""
    """Why it was not filed or not read, if it was not."""
    findings: tuple[Finding, ...] = ()
    """By part."""
    crops: tuple[tuple[Crop, ...], ...] = ()
    """By part, one for each of its scan's asks."""
    samples: str = ""
    """The hash of the samples of its handwriting, if it has any."""
    faint: bool = False
    """Whether the picture may have lost light pencil, which its stored copy may not show."""
    where: Box | None = None
    """Where the puzzle is on the stored page, as fractions of that."""


def keep(pictures: Pictures, stored: Stored) -> str:
    return pictures.put(stored.model_dump_json().encode())


def load(pictures: Pictures, scan: Scan) -> Stored:
    if not scan.reading:
        return Stored(findings=(scan.finding,) if scan.finding else ())
    content = pictures.get(scan.reading)
    refuse_newer(content, 2, f"the reading of scan {scan.number}")
    try:
        return Stored.model_validate(upcast_reading(json.loads(content)))
    except (ValueError, TypeError):
        raise Refusal(f"the reading of scan {scan.number} is damaged") from None
