"""Tells the operator which pages of this booklet, and which booklets of the round, are lacking."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any, NoReturn

from scanner.station.link import Link
from scanner.station.spool import Spool

LULL_S = 4.0
"""The round is summed up when no page has come for so long."""
_LOOK_S = 0.25
_IDLE_S = 10
_MOST_LISTED = 15


class Progress:
    def __init__(self, link: Link, spool: Spool, say: Callable[[str], None]) -> None:
        self._link, self._spool, self._say = link, spool, say
        self.wanted = False
        """Whether the event has a round that is still to be marked."""
        self._stirred_at: float | None = None
        self._asked_at = -float(_IDLE_S)
        self._booklet, self._round = "", ""
        self._told: list[str] = []

    def stir(self) -> None:
        """A page of a round has been answered for."""
        self._stirred_at = time.monotonic()

    async def run(self) -> NoReturn:
        while True:
            now = time.monotonic()
            if self._stirred_at is not None or now - self._asked_at > _IDLE_S:
                self._asked_at = now
                with contextlib.suppress(
                    OSError, ValueError
                ):  # The sender says that it is offline.
                    path = f"/api/scanning?source={self._spool.source}"
                    if view := await asyncio.to_thread(self._link.ask, path):
                        self._tell(view, now)
            await asyncio.sleep(_LOOK_S)

    def _tell(self, view: dict[str, Any], asked_at: float) -> None:
        self.wanted = bool(view["rounds"])
        if self._stirred_at is None:
            return
        news = [
            *(f"CHECK {it}" for it in view["troubles"]),
            *map("ADVICE: {}".format, view["advice"]),
        ]
        for line in (it for it in news if it not in self._told):
            self._say(line)
        self._told = news
        round_ = view["round"] or {"booklets": []}
        current = next((it for it in round_["booklets"] if it["number"] == view["current"]), None)
        line = _booklet(current, view["back_due"]) if current else ""
        if line and line != self._booklet:
            self._say(f"    {line}")
        self._booklet = line
        if view["reading"] or self._spool.waiting():
            self.stir()
        elif asked_at - self._stirred_at > LULL_S:
            self._stirred_at = None
            if view["round"] and (summary := "\n".join(_summary(round_))) != self._round:
                self._round = summary
                self._say(summary)


def _booklet(booklet: dict[str, Any], back_due: bool = False) -> str:
    lacks = (
        booklet["again"] and f"TRY AGAIN {_runs(booklet['again'])}",
        booklet["missing"] and f"missing {_runs(booklet['missing'])}",
        "show the back of the last page" * back_due,
    )
    return f"No. {booklet['number']} {booklet['name']}: {'; '.join(filter(None, lacks)) or 'whole'}"


def _summary(round_: dict[str, Any]) -> Iterator[str]:
    booklets = round_["booklets"]
    lacking = [it for it in booklets if it["missing"] or it["again"]]
    begun = [it for it in lacking if it["missing"] != round_["puzzles"]]
    yield f"{round_['name']}: {len(booklets) - len(lacking)} of {len(booklets)} booklets are whole."
    yield from (f"    {_booklet(it)}" for it in begun[:_MOST_LISTED])
    if more := begun[_MOST_LISTED:]:
        yield f"    Also not whole: no. {_runs(it['number'] for it in more)}"
    if untouched := [it["number"] for it in lacking if it["missing"] == round_["puzzles"]]:
        yield f"    Not scanned: no. {_runs(untouched)}"
    if round_["unknown"]:
        yield f"    Pages that a judge must identify: {round_['unknown']}"


def _runs(numbers: Iterable[int]) -> str:
    """Such as 1-4, 7."""
    groups = groupby(enumerate(numbers), key=lambda it: it[1] - it[0])
    runs = ([number for _, number in group] for _, group in groups)
    return ", ".join(f"{it[0]}-{it[-1]}" if len(it) > 1 else str(it[0]) for it in runs)
