"""The stack of a server, where nobody stands by to run it again."""

from collections.abc import Callable, Iterable
from typing import TypeVar, TypeVarTuple

from hall.stacks.stack import Stack
from hall.workers.process import Crashed

_Args = TypeVarTuple("_Args")
_Result = TypeVar("_Result")


class PatientStack(Stack):
    def __init__(self, sources: Iterable[str], workers: int) -> None:
        super().__init__(sources, workers, isolated=True)

    def run(self, job: Callable[[*_Args], _Result], *args: *_Args) -> _Result:
        try:
            return super().run(job, *args)
        except Crashed:  # The page may not be to blame.
            return super().run(job, *args)
