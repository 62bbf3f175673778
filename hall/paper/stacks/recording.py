"""Files stacks of booklets straight into an event's log, while no server has it open."""

from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, closing
from functools import partial

from hall.log.ledger import Ledger
from hall.paper.keys import Keys
from hall.paper.stacks.files import Refused
from hall.paper.stacks.filing import Filer, Sorted, Tally
from hall.paper.stacks.stack import Stack
from judge.engine.actors import SERVER
from judge.marking.finalising import obstacles
from judge.refusal import Refusal


class Recording:
    def __init__(self, ledger: Ledger) -> None:
        if not ledger.state.rounds:
            cause = "has no rounds; a heat's sheets are scanned at its stations"
            raise Refusal(cause, str(ledger.folder))
        self._ledger = ledger
        self._tally = Tally()
        self._puzzles: set[int] = set()

    async def file(self, stack: Stack) -> AsyncGenerator[Sorted | Refused]:
        ledger = self._ledger
        with closing(Keys(ledger.folder, ledger.state.puzzles, stack.workers)) as keys:
            filer = Filer(
                ledger.pictures, ledger.state, keys, partial(ledger.execute, actor=SERVER)
            )
            async with aclosing(filer.file(stack)) as pages:
                async for page in pages:
                    self._tally.add(page)
                    outcomes = page.outcomes if isinstance(page, Sorted) else ()
                    self._puzzles |= {
                        it.scan.puzzle for it in outcomes if it.scan and it.scan.entrant
                    }
                    yield page

    def summary(self) -> Iterator[str]:
        """What was filed, and what is left to do in each round that it touched."""
        state = self._ledger.state
        yield f"Pages: {self._tally}"
        for round_ in state.rounds.values():
            if self._puzzles & round_.plan.places.keys():
                left = "; ".join(obstacles(state, round_)) or "nothing is missing or in doubt"
                yield f"{round_.plan.name}: {left}"
