"""A notation is a named way to get a layer of the answer from the marks on the paper."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from judge.boards.layers import Layer, Marks
from judge.boards.sites import Value
from judge.reading import Candidate

Read: TypeAlias = tuple[Candidate, ...]


def _same(marks: Marks) -> Marks:
    return marks


@dataclass(frozen=True)
class Notation:
    name: str
    """For a judge to read. The usual way has none."""
    shown: Layer
    """The layer that is drawn. A loop of borders may be drawn as a layer of shading."""
    reads: Mapping[Any, Read]
    decode: Callable[[Marks], Marks | None] = _same
    """From the drawn layer to the answer's. None if the marks stand for nothing."""
    encode: Callable[[Marks], Marks] = _same

    def likeliest(self) -> Marks:
        return {site: read[0].value for site, read in self.reads.items() if read[0].value}


def ranked(chances: Iterable[tuple[Value | None, float]]) -> Read:
    """With the chances of like values added up."""
    totals: dict[Value | None, float] = {}
    for value, chance in chances:
        totals[value] = totals.get(value, 0) + chance
    found = (Candidate(value, chance) for value, chance in totals.items() if chance > 0)
    return tuple(sorted(found, key=lambda candidate: -candidate.confidence))


def mixed(read: Read, value: Value | None, share: float) -> Read:
    """With that share of the whole given to the value."""
    if share < 1e-4:
        return read
    share = min(share, 1)
    return ranked([(value, share), *((other, chance * (1 - share)) for other, chance in read)])
