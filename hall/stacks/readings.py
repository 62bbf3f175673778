"""What the scanner made of a booklet's page. It is kept with the pictures, and not in memory."""

from typing import Literal

from pydantic import BaseModel, ValidationError

from hall.log.pictures import Pictures
from judge.playoff.attempt import Finding
from judge.refusal import Refusal
from judge.rounds.evidence import Paper
from judge.stored_format import refuse_newer


class Stored(BaseModel):
    format: Literal[1] = 1
    source: str
    """The file and page that it came in."""
    reason: str = ""
    """Why it was not read, if it was not."""
    straightened: str | None = None
    findings: tuple[Finding, ...] = ()
    """By part."""
    distances: tuple[int | None, ...] = ()
    """By part, at how many places the reading differs from the solution."""


def keep(pictures: Pictures, stored: Stored) -> str:
    return pictures.put(stored.model_dump_json().encode())


def load(pictures: Pictures, paper: Paper) -> Stored:
    content = pictures.get(paper.reading)
    refuse_newer(content, 1, f"the reading of scan {paper.number}")
    try:
        return Stored.model_validate_json(content)
    except ValidationError:
        raise Refusal(f"the reading of scan {paper.number} is damaged") from None
