"""Each competitor's own pages of every finalised round, in a PDF to send them."""

import re
from collections.abc import Iterator
from pathlib import Path

from hall.log.ledger import PICTURES, read_state
from hall.log.pictures import Pictures
from judge.files.writing import replace_whole
from judge.refusal import Refusal

RETURNED = "returned"
"""Not under the results, which are for publishing."""


def write_returned(folder: Path, out: Path) -> Iterator[Path]:
    from hall.paper.printing.returned import whole_event  # Slow to load, and no server needs it.

    state, written = read_state(folder), False
    for person, pdf in whole_event(state, Pictures(folder / PICTURES)):
        name = "-".join(re.findall(r"\w+", person.name))[:50]
        replace_whole(path := out / f"{person.number}-{name}.pdf", pdf)
        written = True
        yield path
    if not written:
        raise Refusal("nobody has a booklet in a finalised round yet")


def count_returned(folder: Path) -> int:
    """For a worker process."""
    return len([*write_returned(folder, folder / RETURNED)])
