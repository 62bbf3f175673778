"""Samples of handwriting, as a worker gives them and as it gets them back in a specimen."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Annotated, Literal

from pydantic import Field

from hall.workers.wire import Wire
from judge.puzzles.boards.layers import Kind
from judge.puzzles.boards.sites import Value
from judge.puzzles.reading import Read

MOST_SAMPLES = 600
"""In a specimen, and from one sheet."""
_EACH, _EMPTIES = 20, 60  # Of one value, and of the ways to leave a cell empty.
_HARD = 0.9


class Sample(Wire):
    """A mark in one site of a written layer."""

    layer: str
    site: str
    kind: Kind
    look: Annotated[bytes, Field(min_length=258, max_length=258)]
    read: Annotated[Read, Field(min_length=1)]
    """What the scanner made of it with no specimen."""
    value: Value | None = None
    """What it means if the sheet is right."""
    labelled: bool = False
    """Whether that is known."""


class Samples(Wire):
    """Those of one sheet, or a specimen: the chosen ones of a writer's other sheets."""

    format: Literal[1] = 1
    network: str = ""
    """Which weights gave the looks. Those of other weights cannot be compared."""
    marks: Annotated[tuple[Sample, ...], Field(max_length=MOST_SAMPLES)] = ()
    scans: tuple[int, ...] = ()
    """Those that a specimen was taken from."""

    def packed(self) -> bytes:
        return self.model_dump_json().encode()


def specimen_of(sheets: Mapping[int, Samples], kinds: Collection[Kind]) -> Samples | None:
    """From samples by scan, the newest first. Marks that were hard to read are preferred."""
    network = next((it.network for it in sheets.values()), "")
    by_value: dict[tuple[Kind, Value | None], list[tuple[int, Sample]]] = defaultdict(list)
    for scan, sheet in sheets.items():
        for mark in sheet.marks if sheet.network == network else ():
            if mark.labelled and mark.kind in kinds:
                by_value[mark.kind, mark.value].append((scan, mark))
    ranked: list[tuple[float, int, Sample]] = []
    for (_, value), marks in by_value.items():
        most = _EMPTIES if value is None else _EACH
        hard = [n for n, (_, it) in enumerate(marks) if dict(it.read).get(value, 0) < _HARD]
        order = [*dict.fromkeys([*hard[: most // 2], *range(len(marks))])][:most]
        ranked += [(place / most, *marks[n]) for place, n in enumerate(order)]
    chosen = sorted(ranked, key=lambda it: it[0])[:MOST_SAMPLES]
    if not chosen:
        return None
    scans = tuple(sorted({scan for _, scan, _ in chosen}))
    return Samples(network=network, marks=tuple(mark for *_, mark in chosen), scans=scans)
