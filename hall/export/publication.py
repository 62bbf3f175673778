"""What every export holds."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import count

from display.views.standings import Table, tables, tie_break_words
from judge.championship.freeze import published
from judge.championship.state import State


@dataclass(frozen=True)
class Publication:
    event: str
    frozen: bool
    tie_breaks: str
    tables: dict[str, Table]
    """By a name that is safe for a file or a worksheet."""

    @classmethod
    def of(cls, state: State) -> "Publication":
        results = published(state)
        named: dict[str, Table] = {}
        for table in tables(results):
            plain = unicodedata.normalize("NFKD", table.key).encode("ascii", "ignore").decode()
            stem = "-".join(re.findall("[a-z0-9]+", plain.lower()))[:26]
            names = (f"{stem}-{copy}" if copy > 1 else stem for copy in count(1))
            name = next(it for it in names if it not in named)
            named[name] = table
        return cls(state.name, state.frozen is not None, tie_break_words(results), named)

    def notes(self, table: Table) -> list[str]:
        frozen = "Frozen: later changes are not shown." if self.frozen else ""
        return [note for note in (frozen, table.caution) if note]
