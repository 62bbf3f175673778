"""A play-off as data: who enters each heat, and what its places decide.

Hosts may write such a list. Each format that has a name is a way of making one.
"""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, StringConstraints

from judge.engine.messages import Model

MOST_QUALIFIERS = 64

Seed = Annotated[int, Field(ge=1, le=MOST_QUALIFIERS, strict=True)]
Reference = Seed | Annotated[str, StringConstraints(max_length=60, strip_whitespace=True)]


class Pairing(Model):
    enters: tuple[Reference, ...] = Field(min_length=1, max_length=MOST_QUALIFIERS)
    """In the order of the desks: a seed, or a place in an earlier heat, as in "semi-1:2"."""
    places: tuple[Reference, ...] = Field(min_length=1, max_length=MOST_QUALIFIERS)
    """From the winner down: a later heat, a final place, or a range such as "5-8" that is
    shared with other heats and parted by seed."""
    starts_as: tuple[Seed, ...] = Field(default=(), max_length=MOST_QUALIFIERS)
    """The seed whose start each desk takes. By default, everyone has their own."""
    from_first: bool = False
    """Starts are measured from first place in qualifying, in whole seconds."""
    rematch: bool = False
    """It is not played if its first entrant has never lost. They then keep their order."""


Rounds = list[list[Pairing]]
"""The heats of each stage, in the order of play."""


def heat_id(stage: str, index: int, count: int) -> str:
    return f"{stage}-{index + 1}" if count > 1 else stage


def ladder(
    qualifiers: int, stages: Sequence[str], best_seeds: Sequence[int], from_first: bool = False
) -> Rounds:
    """Each winner takes the start of the best seed in the heat that they won."""
    rounds: Rounds = []
    below = qualifiers + 1
    for rung, best in enumerate(best_seeds):
        seeds = [*range(best, below)]
        winner = [f"{stages[rung - 1]}:1"] if rung else []
        top = stages[rung + 1] if rung + 1 < len(stages) else best
        pairing = Pairing(
            enters=(*seeds, *winner),
            places=(top, *range(best + 1, below + len(winner))),
            starts_as=(*seeds, *[below] * len(winner)),
            from_first=from_first,
        )
        rounds.append([pairing])
        below = best
    return rounds


def bracket(stages: Sequence[str]) -> Rounds:
    """The best seeds meet as late as they can, and take the byes."""
    order = [1]
    for _ in stages:
        order = [seed for it in order for seed in (it, 2 * len(order) + 1 - it)]
    left: list[int | str] = [*order]
    rounds: Rounds = []
    for depth, stage in enumerate(stages):
        count, heats = len(left) // 2, []
        for index in range(count):
            places: tuple[int | str, ...] = (1, 2)
            if count > 1:
                later = heat_id(stages[depth + 1], index // 2, count // 2)
                places = later, f"{count + 1}-{2 * count}"
            heats.append(Pairing(enters=tuple(left[2 * index : 2 * index + 2]), places=places))
        rounds.append(heats)
        left = [f"{heat_id(stage, index, count)}:1" for index in range(count)]
    return rounds


_Player = int | tuple[int, int, int]
"""A seed, or a round, a match in it and a place in that."""
_Pairs = list[tuple[_Player, _Player]]


def double_rounds(qualifiers: int) -> int:
    return len(_double(qualifiers)[0])


def double_elimination(qualifiers: int, stages: Sequence[str]) -> Rounds:
    rounds, ranking = _double(qualifiers)

    def key(depth: int, index: int) -> str:
        return heat_id(stages[depth], index, len(rounds[depth]))

    def named(player: _Player) -> int | str:
        return player if isinstance(player, int) else f"{key(*player[:2])}:{player[2]}"

    goes: dict[_Player, int | str] = {player: place for place, player in enumerate(ranking, 1)}
    for depth, pairs in enumerate(rounds):
        goes |= {player: key(depth, index) for index, pair in enumerate(pairs) for player in pair}
    return [
        [
            Pairing(
                enters=tuple(map(named, pair)),
                places=(goes[depth, index, 1], goes[depth, index, 2]),
                rematch=ranking[0] == (depth, index, 1),
            )
            for index, pair in enumerate(pairs)
        ]
        for depth, pairs in enumerate(rounds)
    ]


def _double(qualifiers: int) -> tuple[list[_Pairs], list[_Player]]:
    """The unbeaten meet each other, and so do those with one loss, until one of each is left.

    Those who go out in the same round play on among themselves for the places that they share.
    """
    rounds: list[_Pairs] = []
    unbeaten: list[_Player] = [*range(1, qualifiers + 1)]
    beaten: list[_Player] = []
    out: list[list[_Player]] = []
    finals = 0

    def meet(group: list[_Player]) -> tuple[list[_Player], list[_Player]]:
        """First meets last. The first of an odd number sits out, and joins the winners."""
        odd = len(group) % 2
        playing, depth, first = group[odd:], len(rounds) - 1, len(rounds[-1])
        rounds[-1] += [(playing[n], playing[-1 - n]) for n in range(len(playing) // 2)]
        played = range(first, len(rounds[-1]))
        return [*((depth, n, 1) for n in played), *group[:odd]], [(depth, n, 2) for n in played]

    while finals < 2 or any(len(group) > 1 for group in out):
        rounds.append([])
        gone: list[_Player] = []
        if len(unbeaten) + len(beaten) > 2 or not beaten:
            unbeaten, dropped = meet(unbeaten)
            beaten, gone = meet(beaten)
            beaten = dropped + beaten
        elif finals < 2:  # The final, and its rematch if the unbeaten player loses it.
            unbeaten, beaten = meet(unbeaten + beaten)
            finals += 1
        out = [part for part in (gone, *(half for it in out for half in meet(it))) if part]
    return rounds, [*unbeaten, *beaten, *(group[0] for group in out)]
