"""What every export holds: the tables, and a head of the log to verify them against."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from display.race_chart import Race
from display.views.standings import Table, tables, tie_break_words
from hall.log.heads import hash_at, printed, reading
from hall.log.ledger import LOG_FILE, read_state
from judge.playoff.ranking import settled
from judge.refusal import Refusal
from judge.results.freeze import published
from judge.state import State


@dataclass(frozen=True)
class Publication:
    event: str
    frozen: bool
    tie_breaks: str
    tables: dict[str, Table]
    """By a name that is safe for a file or a worksheet."""
    races: dict[str, Race]
    """By the key of their table."""
    head: str | None = None
    rules: str = ""
    """For totals."""

    @classmethod
    def of(cls, state: State, head: str | None = None) -> "Publication":
        results = published(state)
        every = tables(results)
        if not any(it.key.startswith(("round", "final")) for it in every):
            every = []  # They would hold nothing but zeros.
        # In a freeze a race's places would give the podium away.
        heats = [it for it in state.heats.values() if settled(it, state.at) and not state.frozen]
        races = {f"heat:{it.id}": Race.of(state, it) for it in heats}
        named: dict[str, Table] = {}
        for table in [*every, *(race.table(key) for key, race in races.items())]:
            plain = unicodedata.normalize("NFKD", table.key).encode("ascii", "ignore").decode()
            stem = "-".join(re.findall("[a-z0-9]+", plain.lower()))[:26]
            names = (f"{stem}-{copy}" if copy > 1 else stem for copy in count(1))
            name = next(it for it in names if it not in named)
            named[name] = table
        frozen = state.frozen is not None
        return cls(
            state.name,
            frozen,
            tie_break_words(results),
            named,
            races,
            head,
            " ".join(results.rules),
        )

    @property
    def seal(self) -> str:
        return f"Head of the log: {printed(self.head)}" if self.head else ""

    def footnote(self, table: Table) -> str:
        splits = "Each puzzle's time is without its judging minutes."
        return splits if table.key in self.races else f"{self.rules} {self.tie_breaks}".strip()

    def notes(self, table: Table) -> list[str]:
        frozen = "Frozen: later changes are not shown." if self.frozen else ""
        return [note for note in (frozen, table.caution) if note]


def read_publication(folder: Path) -> Publication:
    state = read_state(folder)
    publication = Publication.of(state, public_head(folder, state))
    if not publication.tables:
        since = " before the freeze" if state.frozen else ""
        raise Refusal(f"has no results: no round or play-off has ended{since}", str(folder))
    return publication


def public_head(folder: Path, state: State) -> str | None:
    """The log's latest hash before anything secret: a freeze, or a verdict not yet released.

    A later hash would show that something had happened, and guesses could be tried against it.
    """
    if not state.seq:
        return None
    stops = [state.seq, *(it.seq for heat in state.heats.values() for it in heat.open_attempts())]
    if state.frozen and (freeze := state.journal.writer(state, "frozen")):
        stops.append(freeze.seq)
    with reading(folder / LOG_FILE) as log:
        return hash_at(log, min(stops))
