"""What earlier releases stored, as this one would have. No other code knows of them."""

from typing import Any

from judge.championship.marking.papers import PageFiled, PaperIdentified, PaperSetAside
from judge.championship.messages import Event
from judge.championship.playoff.scans import ScanMarked, ScanReceived


class Upcaster:
    """Give it a log's events in order, from the first.

    Version 1 numbered play-offs' scans and booklets' scans apart. Now they share one series.
    """

    def __init__(self) -> None:
        self._of_hands: dict[int, int] = {}
        self._of_booklets: dict[int, int] = {}

    def upcast(self, event: Event, version: int) -> Event:
        if version == event.version:
            return event
        hands, booklets = self._of_hands, self._of_booklets
        changes: dict[str, object] = {}
        match event:
            case ScanReceived():
                hands[event.scan] = changes["scan"] = len(hands) + len(booklets) + 1
            case ScanMarked():
                changes["scan"] = hands[event.scan]
            case PageFiled():
                for _ in event.found:
                    booklets[len(booklets) + 1] = len(hands) + len(booklets) + 1
                changes["found"] = tuple(
                    it._replace(rescan_of=booklets.get(it.rescan_of, 0)) for it in event.found
                )
            case PaperIdentified() | PaperSetAside():
                changes["paper"] = booklets[event.paper]
        return event.model_copy(update=changes)


def upcast_reading(stored: Any) -> Any:
    """Format 1 kept the straightened picture and the distances apart from the findings."""
    if not isinstance(stored, dict) or stored.get("format", 1) != 1:
        return stored
    straightened, findings = stored.pop("straightened", None), stored.get("findings", ())
    for finding, distance in zip(findings, stored.pop("distances", ()), strict=False):
        finding |= {"straightened": straightened, "distance": distance}
    return stored | {"format": 2}
