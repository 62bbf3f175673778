"""Files stacks of booklets straight into an event's log, while no server has it open."""

from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, closing
from functools import partial

from hall.log.ledger import Ledger
from hall.paper.keys import Keys
from hall.paper.stacks.files import Refused
from hall.paper.stacks.filing import Filer, Sorted, Tally
from hall.paper.stacks.remarking import Remarker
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
        self._again = 0

    async def file(self, stack: Stack) -> AsyncGenerator[Sorted | Refused]:
        ledger = self._ledger
        with closing(Keys(ledger.folder, ledger.state.puzzles, stack.workers)) as keys:
            execute = partial(ledger.execute, actor=SERVER)
            filer = Filer(ledger.pictures, ledger.state, keys, execute)
            async with aclosing(filer.file(stack)) as pages:
                async for page in pages:
                    self._tally.add(page)
                    outcomes = page.outcomes if isinstance(page, Sorted) else ()
                    self._puzzles |= {
                        it.scan.puzzle for it in outcomes if it.scan and it.scan.entrant
                    }
                    yield page
            remarker = Remarker(ledger.pictures, ledger.state, keys, stack.workers, execute)
            self._again = await remarker.mark_again()
            await remarker.compare()

    def summary(self) -> Iterator[str]:
        """What was filed, and what is left to do in each round that it touched."""
        state = self._ledger.state
        yield f"Pages: {str(self._tally) or 0}"
        if self._again:
            yield f"Scans marked again, since their key had changed: {self._again}"
        for round_ in state.rounds.values():
            caught_up = self._again and round_.sat and not round_.finalised
            if caught_up or self._puzzles & round_.plan.places.keys():
                left = "; ".join(obstacles(state, round_)) or "nothing is missing or in doubt"
                yield f"{round_.plan.name}: {left}"
