"""Marks at random, so that the network can learn no puzzle's answer and no rule."""

from collections.abc import Mapping
from typing import Any

import cv2
import numpy as np

from judge.puzzles.boards.layers import HALVES, Answer, Kind, Layer, Marks
from judge.puzzles.boards.sites import Value
from judge.puzzles.geometries.grid import DIAGONALS, cells_beside, step
from judge.puzzles.pencil_marks import Surface
from judge.puzzles.reading import Field
from scanner.simulation.page import Random

_Spec = tuple[Kind, tuple[Value, ...]]
_SHADE, _LINE, _BORDER = ((kind, (1,)) for kind in (Kind.SHADE, Kind.LINE, Kind.BORDER))
_DIGITS: _Spec = Kind.NUMBER, tuple(range(1, 13))
_STAR: _Spec = Kind.SYMBOL, ("star",)
_MIXES: tuple[tuple[float, tuple[_Spec, ...]], ...] = (
    (9, (_SHADE,)),
    (4, (_LINE,)),
    (5, (_BORDER,)),
    (3, (_STAR,)),
    (1.5, (_SHADE, _BORDER)),
    (1, (_SHADE, _LINE)),
    (1, (_LINE, _BORDER)),
    (0.7, (_STAR, _LINE)),
    (1, (_DIGITS, _SHADE)),
    (0.7, (_DIGITS, _BORDER)),
    (0.7, (_DIGITS, _LINE)),
    (0.3, ((Kind.LINE, (1, 2)),)),
    (0.6, ((Kind.HALF, tuple(HALVES)),)),
    (0.4, ((Kind.STROKE, ("across", "down")),)),
    (0.4, ((Kind.STROKE, ("falling", "rising")),)),
    (0.6, ((Kind.SYMBOL, ("circle", "blob")),)),
    (0.6, ((Kind.SYMBOL, ("circle", "cross")),)),
    (0.6, ((Kind.SYMBOL, ("plus", "minus")), _SHADE)),
)


def any_fields(surface: Surface, rng: Random) -> tuple[Field, ...]:
    """Layers of any kind, for a square grid."""
    weights = np.array([weight for weight, _ in _MIXES])
    fields = []
    for kind, values in _MIXES[rng.choice(len(_MIXES), p=weights / weights.sum())][1]:
        planes: dict[Kind, Any] = {Kind.LINE: surface.links, Kind.BORDER: surface.borders}
        spots = dict(planes.get(kind, surface.cells))
        if (kind, values) == _LINE and rng.random() < 0.12:
            pairs = ((a, step(a, by)) for a in surface.cells for by in DIAGONALS[2:])
            for a, b in (pair for pair in pairs if pair[1] in surface.cells):
                spots[a, b] = (a[1] + 0.5, a[0] + 0.5), (b[1] + 0.5, b[0] + 0.5)
        fields.append(Field(Layer(kind.value, kind, tuple(spots), values), spots))
    return tuple(fields)


def any_answer(fields: tuple[Field, ...], surface: Surface, rng: Random) -> Answer:
    """It looks like an answer, but is full of gaps and extras."""
    answer: Answer = {}
    taken: set[Any] = set()
    patches = _patches(rng)
    for field in sorted(fields, key=lambda it: it.layer.kind.on_edges):
        layer = field.layer
        sites = [site for site in field.spots if site not in layer.givens]
        if layer.notation and rng.random() < 0.5:
            chosen = []
        elif layer.kind is Kind.LINE:
            ends_in_writing = any(it.layer.kind is Kind.NUMBER for it in fields)
            blocked = {cell for cell in taken if not ends_in_writing or rng.random() < 0.5}
            chosen = _paths([it for it in sites if blocked.isdisjoint(it)], rng)
        elif layer.kind is Kind.BORDER:
            chosen = _borders(sites, patches, rng)
        else:
            chosen = _cells(field, [it for it in sites if it not in taken], surface, patches, rng)
            chosen = chosen[:: 1 + (len(fields) > 1 and rng.random() < 0.6)]
            taken.update(chosen)
        answer[layer.name] = {it: layer.values[rng.integers(len(layer.values))] for it in chosen}
    return answer


def _patches(rng: Random) -> Any:
    """Smooth noise over the cells, as ranks from 0 to 1."""
    noise = cv2.GaussianBlur(rng.random((72, 72)), (5, 5), rng.uniform(0.2, 0.9))
    return noise.argsort(axis=None).argsort().reshape(noise.shape) / noise.size


def _cells(
    field: Field, sites: list[Any], surface: Surface, patches: Any, rng: Random
) -> list[Any]:
    layer = field.layer
    if layer.kind is Kind.SHADE:
        share = rng.uniform(0.2, 0.65)
    elif len(layer.values) == 1 or layer.kind is Kind.HALF:
        share = rng.uniform(0.15, 0.4)
    else:
        share = rng.uniform(0.5, 1.1)
    on_clues = layer.kind is Kind.SHADE and (
        rng.random() < 0.3 or len(surface.clued) > len(surface.cells) / 2
    )
    free = [cell for cell in sites if on_clues or cell not in surface.clued or rng.random() < 0.16]
    return [cell for cell in free if patches[cell] < share]


def _paths(links: list[Any], rng: Random) -> list[Any]:
    """Mostly unbranched, like loops and paths."""
    degree: Marks = {}
    chosen = []
    most, gaps = (2 if rng.random() < 0.75 else 3), rng.uniform(0.02, 0.3)
    bias = rng.normal(0, 0.25, 160)  # Some rows and columns get long straight runs.
    keys = [rng.random() + bias[a[0] if a[0] == b[0] else 80 + a[1]] for a, b in links]
    for link in (links[n] for n in np.argsort(keys)):
        if max(degree.get(end, 0) for end in link) < most or rng.random() < 0.04:
            degree.update({end: degree.get(end, 0) + 1 for end in link})
            chosen.append(link)
    return [link for link in chosen if rng.random() > gaps]


def _borders(borders: list[Any], patches: Any, rng: Random) -> list[Any]:
    cuts = [rng.uniform(0.3, 0.6)] if rng.random() < 0.6 else [0.33, 0.66]
    level: Mapping[Any, Any] = np.digitize(patches, cuts)
    noise = rng.uniform(0.02, 0.12)
    parted = (level[a] != level[b] for a, b in map(cells_beside, borders))
    return [
        it for it, drawn in zip(borders, parted, strict=True) if drawn != (rng.random() < noise)
    ]
