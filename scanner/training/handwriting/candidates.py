"""Small candidates, laid out as solvers leave them. Positions are in cells, from the centre."""

from collections.abc import Callable

import numpy as np

from scanner.training.handwriting.forms import Trace, scribble

_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_SIDES = ((0, -1), (0, 1), (-1, 0), (1, 0))
_SLASH = np.linspace((-0.5, 0.5), (0.5, -0.5), 40)


def candidates(glyph: Callable[[], Trace], rng: np.random.Generator, answered: bool) -> Trace:
    """`glyph` gives any one candidate. In an `answered` cell they mostly keep to the rim."""
    count = int(rng.choice((1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 5, 6)))
    signs = [_perhaps_struck(glyph(), rng) for _ in range(count)]
    tallest = (0.36 if answered else 0.42) - 0.03 * (count - 1)
    size = rng.uniform(0.15, tallest)
    way = rng.random()
    if way < 0.55:
        return _round_the_rim(signs, min(size, 0.36), rng, keypad=way < 0.2, answered=answered)
    if way < (0.97 if answered else 0.8):
        return _in_a_row(signs, size, (0.44 - size / 2) * (-1 if rng.random() < 0.7 else 1), rng)
    # One or two in the middle look like a small answer. Only the rest of the sheet can tell.
    limit = 0.21 if count == 1 else 0.25 if answered else 0.3 if count == 2 else tallest
    return _in_a_row(signs, min(size, limit), 0, rng)


def _perhaps_struck(sign: Trace, rng: np.random.Generator) -> Trace:
    way = rng.random()
    if way < 0.12:
        return np.vstack([sign, _SLASH @ (1.1 * np.eye(2) + rng.normal(0, 0.2, (2, 2)))])
    if way < 0.16:
        return np.vstack([sign, scribble(rng, int(rng.integers(3, 7)))[:, ::-1] * (0.8, 1)])
    return sign


def _round_the_rim(
    signs: list[Trace], size: float, rng: np.random.Generator, keypad: bool, answered: bool
) -> Trace:
    spots = np.array(_CORNERS + _SIDES + ((0, 0),) * (not answered and len(signs) > 2))
    if keypad:
        spots = rng.permutation(spots)
    elif rng.random() < 0.5:
        spots[:4] = rng.permutation(spots[:4])
    reach = rng.uniform(0.41, 0.48) - size * np.array([0.38, 0.5])
    places = rng.normal(spots, 0.07) * reach
    return np.vstack([sign * size + place for sign, place in zip(signs, places, strict=False)])


def _in_a_row(signs: list[Trace], size: float, y: float, rng: np.random.Generator) -> Trace:
    widths = np.array([2 * sign[:, 0].max() for sign in signs]) + rng.uniform(0.1, 0.35)
    across = min(size, 0.92 / widths.sum())
    along = (np.cumsum(widths) - widths / 2 - widths.sum() / 2) * across
    slack = 0.47 - widths.sum() * across / 2
    if y:
        along += slack * (-rng.uniform(0.7, 1) if rng.random() < 0.5 else rng.uniform(-1, 1))
    x, y = rng.normal((0, y), (0.02, 0.025) if y else 0.05)
    places = np.column_stack([along + x, rng.normal(y, 0.012, len(signs))])
    return np.vstack([sign * (across, size) + at for sign, at in zip(signs, places, strict=True)])
