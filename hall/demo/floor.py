"""What the simulated people share: the race, the script and the pace of the clock."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NoReturn

from hall.demo.script import Script
from hall.paper.printing.sheets import heat_sheets
from hall.server.hosting import Server
from judge.playoff.deadlines import scanner_verdict, standing_verdict
from judge.playoff.heat import Attempt, Heat, Lane
from judge.state import State
from judge.verdicts.verdict import Verdict
from scanner.sheets import Sheet

MOST_TAKES = 3
SHOW_SPEED = 30
"""On a faster clock there is nothing to watch: no camera films, and no scene lingers."""
_LAST_CALL_MS = 10_000


@dataclass
class Floor:
    server: Server
    script: Script
    speed: float
    say: Callable[[str], None]
    person_judging: bool = False
    person_directing: bool = False
    watched: bool = False
    """Whether an audience screen or a commentator is connected."""
    heat_id: str | None = None
    """The heat being played, or one of several side by side. By default the first."""
    _sheets: dict[tuple[int, int], Sheet] = field(default_factory=dict)

    @property
    def state(self) -> State:
        return self.server.state

    @property
    def heat(self) -> Heat:
        return self.state.heats[self.heat_id or next(iter(self.state.heats))]

    @property
    def heats(self) -> list[Heat]:
        return self.heat.alongside(self.state)

    def heat_of(self, competitor: int) -> Heat:
        turn = self.heat.turn
        beside = (it for it in self.state.heats.values() if turn and it.turn == turn)
        return next((it for it in beside if competitor in it.lanes), self.heat)

    def open_attempts(self) -> list[Attempt]:
        return [hand for heat in self.state.heats.values() for hand in heat.open_attempts()]

    @property
    def filming(self) -> bool:
        return self.watched and self.speed <= SHOW_SPEED

    def sheet(self, competitor: int, puzzle: int) -> Sheet:
        """What `hall print` would print."""
        key = competitor, puzzle
        if key not in self._sheets:
            for it in heat_sheets(self.state, self.heat_of(competitor)):
                self._sheets[it.code.competitor, it.code.puzzle] = it
        return self._sheets[key]

    def race_ms(self, competitor: int) -> int:
        return self.heat_of(competitor).played_ms(self.server.now())

    def began_ms(self, lane: Lane) -> int:
        """When a finalist last got a sheet, new or handed back."""
        if not lane.attempts:
            return lane.start_ms
        last = lane.attempts[-1]
        return self.state.heats[last.heat].due_ms(last) + last.lost_ms

    async def linger(self, real_s: float) -> None:
        if self.speed <= SHOW_SPEED:
            await asyncio.sleep(real_s)

    async def beat(self) -> None:
        """Wait for the next event, or for about two seconds of the event's time at most."""
        with suppress(TimeoutError):
            async with asyncio.timeout(min(0.1, max(0.02, 2 / self.speed))):
                await self.server.changed()

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self.beat()

    def pressing(self, attempt: Attempt) -> bool:
        """Whether its minute is nearly up. A busy computer may look away for a real second."""
        heat = self.state.heats[attempt.heat]
        return heat.due_ms(attempt) - heat.played_ms(self.server.now()) < max(
            _LAST_CALL_MS, 1000 * self.speed
        )

    async def keep_pace(self) -> NoReturn:
        """Stop the clock near the end of a minute if this computer is not done with its sheet."""
        while True:
            if self._behind():
                with self.server.hold():
                    while self._behind():
                        await self.beat()
            await self.beat()

    def _behind(self) -> bool:
        return any(
            self.pressing(attempt)
            and standing_verdict(self.state.heats[attempt.heat], attempt) is None
            and not (self.person_judging and scanned(attempt))
            for attempt in self.open_attempts()
        )


def needs_photo(attempt: Attempt) -> bool:
    retake = scanner_verdict(attempt) is Verdict.UNREADABLE and len(attempt.scans) < MOST_TAKES
    return retake or not attempt.scans


def scanned(attempt: Attempt) -> bool:
    """Whether the scanner has had its last word."""
    return not needs_photo(attempt) and scanner_verdict(attempt) is not None
