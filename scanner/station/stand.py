"""A camera on a stand, which takes each spread by itself as the pages of a booklet are turned."""

import time
from typing import Any

from cv2.typing import MatLike

from scanner.reading.film.shutter import Shutter, glimpse
from scanner.station.spool import Spool, Spooled
from scanner.station.webcam import as_photo


class PageTurning:
    def __init__(self, spool: Spool) -> None:
        self._spool, self._shutter = spool, Shutter()
        self._last: Any = None

    def look(self, frame: MatLike, at_s: float) -> bool:
        """Whether this frame was taken. The same one again shows no rest."""
        fresh, self._last = frame is not self._last, frame
        if not (fresh and self._shutter.fires(glimpse(self._last), at_s)):
            return False
        name = time.strftime("spread %H-%M-%S.jpg")
        return self._spool.add(as_photo(frame), name, time.time(), None, take="stand")

    def hear(self, scan: Spooled, answer: dict[str, Any]) -> None:
        if scan.take == "stand" and answer["booklet"] == "again":
            self._shutter.try_again()
