"""Marks filed scans again, and compares their answers, for as long as the server runs."""

import asyncio
import logging
from itertools import count

from hall.paper.stacks.remarking import Remarker
from hall.server.live import LiveEvent

_QUIET_S = 0.5
_MOST_TURNS = 30
_RETRY_S = 2

_log = logging.getLogger(__name__)


async def keep_marked(live: LiveEvent, remarker: Remarker) -> None:
    """Answers are compared when scans pause, and now and then while they pour in."""
    state = live.state
    for turn in count():
        seq, scans = state.seq, len(state.scans)
        try:
            await remarker.mark_again()
            await asyncio.sleep(_QUIET_S)
            if len(state.scans) == scans or not turn % _MOST_TURNS:
                await remarker.compare()
        except Exception as error:  # Such as a full disk. Finalising waits meanwhile.
            _log.error("Scans cannot be marked again, which will be tried again: %r", error)
            await asyncio.sleep(_RETRY_S)
            continue
        if state.seq == seq:
            await live.changed()
