"""Our PDFs of a round that has since moved to the organiser's own booklet."""

from collections.abc import Iterator
from pathlib import Path

from hall.paper.booklets.contents import in_own_booklets
from hall.paper.printing.orders import stem_of
from hall.paper.printing.runs import was_printed
from judge.championship.state import State


def superseded(folder: Path, state: State) -> Iterator[str]:
    """A warning for each. None is deleted, since the organiser's own file may have its name."""
    theirs = in_own_booklets(folder, state)
    for round_ in state.rounds.values():
        path = folder / f"{stem_of(round_)}.pdf"
        if (
            theirs.keys() & set(round_.plan.places)
            and path.exists()
            and was_printed(folder, round_)
        ):
            yield f"Do not print {path}: your own booklet takes its place."
