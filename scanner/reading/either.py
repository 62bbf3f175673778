"""Cells that hold either a letter or a number. The network reads the one mark as each."""

from collections.abc import Collection

from judge.puzzles.boards.sites import Value
from judge.puzzles.reading import UNCLEAR, Candidate, Read

_BOTH = 0.02  # How readily a mark of one kind also passes for an allowed one of the other.


def either(
    reads: tuple[Read, Read], allowed: tuple[Collection[Value], Collection[Value]]
) -> list[Read]:
    """Give the mark to the layer that has a use for it. If both or neither have, it is a doubt."""
    own = [
        {value: chance for value, chance in read if value in values}
        for read, values in zip(reads, allowed, strict=True)
    ]
    misses = [max(1 - sum(fitting.values()), 0) for fitting in own]
    claims = [{v: p * (misses[1 - n] + _BOTH) for v, p in own[n].items()} for n in (0, 1)]
    neither = misses[0] * misses[1]
    empty = min(dict(reads[0]).get(None, 0) * dict(reads[1]).get(None, 0), neither)
    total = neither + sum(sum(claim.values()) for claim in claims)
    tables: list[dict[Value | None, float]] = [
        {**claims[n], UNCLEAR: neither - empty, None: empty + sum(claims[1 - n].values())}
        for n in (0, 1)
    ]
    return [
        tuple(Candidate(v, p / total) for v, p in sorted(table.items(), key=lambda it: -it[1]) if p)
        for table in tables
    ]
