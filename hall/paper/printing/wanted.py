"""What is asked of the press. A server loads this, and not the slow libraries that print."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import Field

from hall.log.ledger import read_state
from judge.engine.messages import Model
from judge.playoff.lanes import MOST_COPIES
from judge.setup.printing import RecordPrinting
from judge.setup.trial import Layout, RecordTrial

_ALSO_TAKES = {
    "sheets": {"competitor", "puzzle", "copy", "spares", "layout"},
    "trial": {"layout"},
    "pool": {"puzzle"},
    "labels": {"competitor"},
    "slips": {"competitor"},
    "returned": {"competitor"},
}


class Wanted(Model):
    what: Literal[
        "sheets",
        "solutions",
        "instructions",
        "labels",
        "seating",
        "cards",
        "slips",
        "returned",
        "pool",
        "stale",
        "trial",
    ]
    paper: Literal["a4", "letter"] = "a4"
    layout: Layout | None = None
    round: str | None = None
    heat: str | None = None
    competitor: int | None = None
    puzzle: int | None = None
    copy_number: int = Field(default=1, ge=1, le=MOST_COPIES)
    spares: int | None = Field(default=None, ge=1, le=500)
    url: str = ""
    """What the links on score slips start with."""

    def misfit(self) -> str | None:
        """What does not go together, in the command line's words."""
        given = {
            key
            for key in ("competitor", "puzzle", "spares", "layout")
            if getattr(self, key) is not None
        }
        given |= {"copy"} if self.copy_number > 1 else set()
        if self.what in ("pool", "stale", "trial"):
            given |= {key for key in ("round", "heat") if getattr(self, key)}
        if self.round is not None and self.heat is not None:
            return "Choose --round or --heat."
        if odd := given - _ALSO_TAKES.get(self.what, set()):
            return f"--{min(odd)} does not go with --{self.what}."
        if "spares" in given and given - {"spares", "layout"}:
            return "--spares goes without --competitor, --puzzle and --copy."
        if self.round is None and (needy := {"spares", "slips", "returned"} & {*given, self.what}):
            return f"--{needy.pop()} needs --round."
        return None


class Saved(NamedTuple):
    path: Path
    made: int
    of: str
    advice: str
    runs: list[RecordPrinting]


def print_from_log(folder: Path, wanted: Wanted) -> tuple[list[Saved], list[str]]:
    """For a worker process. Gives the files and the notices."""
    from hall.paper.printing.press import print_papers

    notices: list[str] = []
    return list(print_papers(folder, read_state(folder), wanted, notices.append, None)), notices


def report_on_trial(files: Sequence[tuple[str, bytes]]) -> RecordTrial:
    """For a worker process."""
    from hall.paper.trial.report import report

    return report(files)
