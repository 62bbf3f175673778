"""Checking that an event's record is whole."""

from dataclasses import dataclass, field
from pathlib import Path

from hall.log.ledger import LOG_FILE, PICTURES
from hall.log.pictures import Pictures
from hall.log.store import Log
from judge.championship.fold import apply
from judge.championship.state import State
from judge.refusal import Refusal


@dataclass
class Audit:
    events: int = 0
    """How many are sound, from the first on."""
    pictures: int = 0
    head: str | None = None
    """The last event's hash, which vouches for all before it."""
    problems: list[str] = field(default_factory=list)


def audit(folder: Path) -> Audit:
    found, state = Audit(), State()
    pictures = Pictures(folder / PICTURES)
    if not (folder / LOG_FILE).exists():
        if pictures.root.exists():
            found.problems.append(f"{LOG_FILE} is missing, though the event has pictures")
        return found
    try:
        with Log(folder / LOG_FILE) as log:
            for record in log.records():
                apply(state, record)
            log.check_pages()
            found.head = log.last.hash if log.last else None
    except Refusal as refusal:
        found.problems.append(str(refusal))
    found.events = state.seq

    named = dict.fromkeys(state.pictures)
    for scan in state.scans.values():
        if scan.finding and scan.finding.straightened:
            named[scan.finding.straightened] = None
    for paper in state.papers.values():
        named |= dict.fromkeys((paper.picture, paper.reading))
    found.pictures = len(named)
    for digest in named:
        if damage := pictures.damage(digest):
            found.problems.append(f"{pictures.path(digest)}: the picture {damage}")
    return found
