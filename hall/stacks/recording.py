"""Files stacks of booklets straight into an event's log, while no server has it open."""

from collections.abc import Iterator

from hall.log.ledger import Ledger
from hall.stacks.files import Refused
from hall.stacks.filing import Filer, Sorted, Tally
from hall.stacks.stack import Stack
from judge.championship.marking.finalising import obstacles
from judge.refusal import Refusal
from judge.roles import SERVER


class Recording:
    def __init__(self, ledger: Ledger) -> None:
        if not ledger.state.rounds:
            cause = "has no rounds; a heat's sheets are scanned at its stations"
            raise Refusal(cause, str(ledger.folder))
        self._ledger = ledger
        self._tally = Tally()
        self._puzzles: set[int] = set()

    def file(self, stack: Stack) -> Iterator[Sorted | Refused]:
        """Each page is in the log by the time that it is given."""
        for page in Filer(self._ledger.folder, self._ledger.state).sort(stack):
            self._tally.add(page)
            if isinstance(page, Sorted) and (command := page.command):
                self._ledger.execute(command, SERVER)
                self._puzzles |= {it.puzzle for it in command.found if it.entrant}
            yield page

    def summary(self) -> Iterator[str]:
        """What was filed, and what is left to do in each round that it touched."""
        state = self._ledger.state
        yield f"Pages: {self._tally}"
        for round_ in state.rounds.values():
            if self._puzzles & round_.plan.places.keys():
                left = "; ".join(obstacles(state, round_)) or "nothing is missing or in doubt"
                yield f"{round_.plan.name}: {left}"
