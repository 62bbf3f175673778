"""A notation is a named way to get a layer of the answer from the marks on the paper."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from judge.puzzles.boards.layers import Layer, Marks
from judge.puzzles.reading import Read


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
