"""Who is left in a round after the cuts."""

from collections.abc import Container, Iterator, Mapping
from typing import TypeVar

from judge.rounds.plan import RoundPlan

_Who = TypeVar("_Who")


def cuts_over(schedule: Mapping[str, RoundPlan], cuts: Container[str], key: str) -> list[str]:
    """The cuts that decide who plays a round, earliest first."""
    found: list[str] = []
    for each, plan in schedule.items() if key in schedule else ():
        if each in cuts and plan.teams == schedule[key].teams:
            found.append(each)
        if each == key:
            break
    return found


class PlayingOn(Mapping[int, _Who]):
    """A view and not a copy, since every scan asks whether its owner is in the round."""

    def __init__(self, everyone: Mapping[int, _Who], through: frozenset[int]) -> None:
        self._everyone, self._through = everyone, through

    def __getitem__(self, number: int) -> _Who:
        if number not in self._through:
            raise KeyError(number)
        return self._everyone[number]

    def __iter__(self) -> Iterator[int]:
        return filter(self._through.__contains__, self._everyone)

    def __len__(self) -> int:
        return len(self._through.intersection(self._everyone))
