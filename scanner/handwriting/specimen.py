"""Reads a mark again beside a specimen: marks of the same writer whose meaning is known.

A kernel regression on the network's features says how much the mark is like the writer's 1s, 7s or
ways to leave a cell empty. Each sample is weighed against its neighbours, so one with a wrong
label among right ones counts for little.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from judge.puzzles.boards.sites import Value
from judge.puzzles.reading import Candidate, Read
from scanner.handwriting.network import Table, shares

_FEATURES, _DARKNESS = 2, 0.25  # Scales, so that each fills a byte.
_BARE = 0.25  # Of the pen's darkness.
_LEAST = 0.001

# These were fitted on the tuning writers of `tests.benchmarks.learning`.
_REACH, _NOISE, _NEAR = 3, 0.1, 10
_NETWORK, _ALIKE, _TWIN, _UNKNOWN = 0.85, 14.0, 7.0, 3.0
_POSSIBLE = 3e-4  # The least that the network is taken to give any value in use.


class Known(NamedTuple):
    look: bytes
    value: Value | None


def looks_of(features: Table, sizes: Table, darkness: Table) -> list[bytes]:
    """A byte for each feature, and one each for size and darkness.

    Sizes are in cells, and darkness is a share of the pen's.
    """
    rows = np.column_stack([features * _FEATURES, sizes, darkness * _DARKNESS]) * 127
    return [row.tobytes() for row in rows.round().clip(-127, 127).astype(np.int8)]


def is_bare(look: bytes, read: Read) -> bool:
    """Plain paper tells nothing of a writer, and no specimen can put a mark on it."""
    darkness = int.from_bytes(look[-1:], signed=True) / 127 / _DARKNESS
    return dict(read).get(None, 0) > 0.98 and darkness < _BARE


def beside_specimen(
    reads: Sequence[Read], looks: Sequence[bytes], known: Sequence[Known], values: Collection[Value]
) -> list[Read]:
    """New candidates for the sites of one layer, which allows `values`."""
    if not (reads and known):
        return list(reads)
    ours, theirs = _unpacked(looks), _unpacked([it.look for it in known])
    usual = [None, *values]
    meanings = [*dict.fromkeys([*usual, *(it.value for it in known)])]
    meanings = [*dict.fromkeys([*meanings, *(value for read in reads for value, _ in read)])]
    column = {value: number for number, value in enumerate(meanings)}
    labels = np.eye(len(meanings))[[column[it.value] for it in known]]
    chances = np.zeros((len(reads), len(meanings)))
    for row, read in zip(chances, reads, strict=True):
        row[[column[value] for value, _ in read]] = [chance for _, chance in read]
    in_use, shown = np.arange(len(meanings)) < len(usual), labels.any(axis=0)

    apart = _apart(ours, theirs)
    kernel = np.exp(-_REACH * _apart(theirs, theirs)) + _NOISE * np.eye(len(known))
    alike = np.exp(-_REACH * apart) @ np.linalg.solve(kernel, labels)
    near = np.exp(-_NEAR * apart)
    twin = np.column_stack([(near * label).max(axis=1) for label in labels.T])
    # A value that the specimen lacks must not lose for that alone.
    pull = _ALIKE * alike + _TWIN * twin + _UNKNOWN * (in_use & ~shown)
    odds = (chances + _POSSIBLE * (in_use | shown)) ** _NETWORK * np.exp(pull)
    return [
        tuple(Candidate(meanings[n], float(row[n])) for n in np.argsort(-row) if row[n] >= _LEAST)
        for row in shares(odds)
    ]


def _unpacked(looks: Sequence[bytes]) -> tuple[Table, Table]:
    rows = np.frombuffer(b"".join(looks), np.int8).reshape(len(looks), -1) / 127
    features = rows[:, :-2]
    return features / np.linalg.norm(features, axis=1, keepdims=True).clip(1e-9), rows[:, -2]


def _apart(some: tuple[Table, Table], others: tuple[Table, Table]) -> Table:
    return np.asarray(1 - some[0] @ others[0].T + (some[1][:, None] - others[1]) ** 2)
