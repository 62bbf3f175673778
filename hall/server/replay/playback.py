"""A log, folded at the pace at which it was written or faster. It is only read."""

from collections import deque
from pathlib import Path

from hall.log.clock import SYSTEM_TIME, Clock, TimeSource
from hall.log.ledger import LOG_FILE
from hall.log.store import Log
from judge.engine.clock import IN_PLAY, Started
from judge.engine.fold import apply
from judge.engine.messages import Record
from judge.refusal import Refusal
from judge.results.ceremony import PlaceRevealed
from judge.results.freeze import RevealStandings
from judge.results.show import Announce, CueScene
from judge.state import State

BREAK_S = 5
"""The real seconds to which a break between rounds and heats is cut."""
_SEEN = Started, CueScene, Announce, PlaceRevealed, RevealStandings


class Playback:
    def __init__(
        self,
        folder: Path,
        speed: float,
        first: str | None,
        source: TimeSource = SYSTEM_TIME,
        break_s: float = BREAK_S,
    ) -> None:
        """`first` is the round or heat to begin with."""
        if not (folder / LOG_FILE).exists():
            raise Refusal(f"has no {LOG_FILE}, so there is nothing to replay", str(folder))
        with Log(folder / LOG_FILE) as log:
            self._coming = deque(log.records())
        starts = {key: it for it in self._coming if (key := _started(it))}
        if not starts:
            raise Refusal("no round or heat has been played", str(folder))
        if first is not None and first not in starts:
            raise Refusal(f"{first!r} was not played; these were: {', '.join(starts)}", str(folder))
        start = starts[first] if first else min(starts.values(), key=lambda it: it.seq)
        self.state = State()
        while self._coming[0] is not start:
            apply(self.state, self._coming.popleft())
        self._break_ms = round(break_s * 1000 * speed)
        self._resumes_at = start.at
        self.clock = Clock(start.at - self._break_ms, speed, source)

    @property
    def over(self) -> bool:
        return not self._coming

    def tick(self) -> bool:
        """Apply the events whose time has come. Says whether the clock jumped over a break."""
        while self._coming and self._coming[0].at <= self.clock.now():
            was_playing = self._playing()
            apply(self.state, self._coming.popleft())
            if was_playing and not self._playing():
                self._resumes_at = self.state.at + self._break_ms
        now = self.clock.now()
        if self.over or self._playing() or now < self._resumes_at:
            return False
        # What was shown in a break, such as each place of a podium, still gets its moment.
        cue = next((it for it in self._coming if isinstance(it.event, _SEEN)), self._coming[-1])
        self.clock.skip(max(0, cue.at - now))
        self._resumes_at = self.clock.now() + self._break_ms
        return True

    def seconds_to_tick(self) -> float:
        due = self._coming[0].at if self._coming else self.clock.now()
        return self.clock.real_seconds_until(due if self._playing() else min(due, self._resumes_at))

    def _playing(self) -> bool:
        judging = any(it.open_attempts() for it in self.state.heats.values())
        return judging or any(it.phase in IN_PLAY for it in self.state.clocks())


def _started(record: Record) -> str | None:
    return record.event.heat or record.event.round if isinstance(record.event, Started) else None
