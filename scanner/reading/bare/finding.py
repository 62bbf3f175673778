"""Grows each guess to the edges of its grid, and accepts only a whole, sharp grid of the size."""

from dataclasses import dataclass

import numpy as np

from judge.refusal import Refusal
from scanner.pictures import Picture
from scanner.reading.bare import lattice
from scanner.reading.bare.grid import BareGrid
from scanner.reading.bare.guesses import guesses
from scanner.reading.bare.lattice import Array
from scanner.reading.bare.survey import Lines, Surveyor

MAX_SIDE = 50
_LEAST_PITCH = 12
_MOST_BLUR = 0.23
_DRAWN = 0.4
_GOES_ON = 0.55
_LEAST_QUALITY = 0.55


@dataclass(frozen=True)
class _Sighting:
    points: Array
    quality: float
    fault: str | None


def find_grid(picture: Picture, rows: int, cols: int) -> BareGrid:
    """The grid of that size in a grey picture, or a `Refusal` that says why there is none.

    Of several, it is the one in the middle of the picture, or else the largest. Lines do not tell
    which way is up, so it comes turned as little as can be: see `BareGrid.turned`.
    """
    if not 2 <= min(rows, cols) <= max(rows, cols) <= MAX_SIDE:
        raise Refusal(f"a grid with no corner marks must have 2 to {MAX_SIDE} cells a side")
    middle = np.array(picture.shape[::-1]) / 2
    sightings = []
    if min(picture.shape) >= max(2 * _LEAST_PITCH, max(picture.shape) / 20):
        sightings = _sightings(picture, rows, cols, middle)
    if not sightings:
        raise Refusal(
            f"no grid of {rows} by {cols} cells was found; show all of it, sharp and well lit"
        )

    def prominence(sighting: _Sighting) -> float:
        # A spoilt grid in the middle must not give way to yesterday's solution beside it.
        weight = (2 if lattice.covers(sighting.points, middle) else 1) * (
            0.25 if sighting.fault else 1
        )
        return weight * lattice.area(sighting.points) * sighting.quality

    best = max(sightings, key=prominence)
    if best.fault:
        raise Refusal(best.fault)
    turns = [np.rot90(best.points, quarters) for quarters in range(4)]
    upright = max((turn for turn in turns if lattice.size(turn) == (rows, cols)), key=_levelness)
    return BareGrid(picture, upright.copy(), best.quality)


def _levelness(points: Array) -> float:
    along = (points[:, -1] - points[:, 0]).sum(axis=0)
    return float(along[0] / np.hypot(*along))


def _sightings(picture: Picture, rows: int, cols: int, middle: Array) -> list[_Sighting]:
    surveyor = Surveyor(picture)
    sightings: list[_Sighting] = []
    for batch in guesses(picture, rows, cols):
        for guess in batch:
            if any(_explains(sighting, guess) for sighting in sightings):
                continue
            points = _grown(surveyor, guess, max(rows, cols))
            sighting = None if points is None else _judged(surveyor, points, picture, rows, cols)
            if sighting:
                sightings.append(sighting)
                if not sighting.fault and lattice.covers(sighting.points, middle):
                    return sightings
    return sightings


def _explains(sighting: _Sighting, guess: Array) -> bool:
    """Whether the guess is only a part of a grid that is already known well."""
    return (
        (not sighting.fault or sighting.quality > 0.9)
        and lattice.covers(sighting.points, guess.mean(axis=(0, 1)))
        and 0.8 < lattice.pitch(guess) / lattice.pitch(sighting.points) < 1.25
        and lattice.area(guess) < 1.03 * lattice.area(sighting.points)
    )


def _grown(surveyor: Surveyor, guess: Array, longest: int) -> Array | None:
    """Adds a band of cells wherever the lines go on, and drops one wherever they are missing."""
    points = surveyor.follow(guess, 0.3, 1.0)
    dropped = np.zeros(4, bool)
    for _ in range(longest + 2):
        if points is None or (points := surveyor.follow(points, 0.2, 0.3)) is None:
            return None
        across, down = surveyor.look(points)
        if _quality(across, down) < 0.3:
            return None
        rungs = down.rungs(), across.rungs()
        beyond = np.concatenate([bands[[0, -1]] for bands in rungs])  # Top, bottom, left, right.
        within = np.concatenate([bands[[1, -2]] for bands in rungs])
        closing = np.concatenate([lines.drawn()[[0, -1]] for lines in (across, down)])
        drop = (within < _DRAWN * 0.75) | (closing < _DRAWN * 0.75)
        dropped |= drop
        change = ((beyond > _DRAWN) & ~dropped).astype(int) - drop
        if not change.any() or max(lattice.size(points)) > longest + 3:
            break
        top, bottom, left, right = 1 - change
        wider = lattice.widened(points)
        points = wider[top : len(wider) - bottom, left : wider.shape[1] - right]
        if min(lattice.size(points)) < 2:
            return None
    return None if points is None else surveyor.follow(points, 0.12, 0.06)


def _quality(*directions: Lines) -> float:
    return min(float(lines.drawn().mean()) for lines in directions)


def _judged(
    surveyor: Surveyor, points: Array, picture: Picture, rows: int, cols: int
) -> _Sighting | None:
    across, down = surveyor.look(points)
    quality = _quality(across, down)
    if quality < _LEAST_QUALITY or min(lattice.size(points)) < min(rows, cols, 4):
        return None
    for lines in (across, down):
        if lines.stray[1:-1, :, 1:-1].mean(axis=(0, 2)).max() > 0.8 * lines.seen[:, 1:-1].mean():
            return None  # Every cell has a line through it, so the true cells are smaller.
    return _Sighting(points, quality, _fault(points, across, down, picture, rows, cols))


def _fault(
    points: Array, across: Lines, down: Lines, picture: Picture, rows: int, cols: int
) -> str | None:
    found, pitch = lattice.size(points), lattice.pitch(points)
    fits = sorted(found) == sorted((rows, cols))
    room = np.minimum(points, np.array(picture.shape[::-1]) - points).min() / pitch
    if room < -0.25 or (not fits and room < 1 and found[0] * found[1] < rows * cols):
        return "the grid is cut off by the edge of the picture"
    if max(across.width(), down.width()) > _MOST_BLUR:
        return "the picture is blurred; hold still and take it again"
    if max(max(lines.rungs()[[0, -1]]) for lines in (across, down)) > _GOES_ON:
        return f"the grid in the picture is not {rows} by {cols} cells: its lines go on"
    if not fits:
        return f"the grid in the picture is {found[0]} by {found[1]} cells, not {rows} by {cols}"
    if pitch < _LEAST_PITCH:
        return "the grid is too small in the picture; come closer"
    weakest = min(min(lines.drawn().min(), lines.rungs()[1:-1].min()) for lines in (across, down))
    if weakest < 0.15 or _has_blank_spot(across, down):
        return "part of the grid cannot be seen; look for glare or something lying on it"
    return None


def _has_blank_spot(across: Lines, down: Lines) -> bool:
    """Whether a cell has lost all four sides, and so perhaps what was written in it."""
    lost = []
    for lines in (across, down):
        depth = lines.depth[:, 1:-1]
        gone = (depth < 0.2 * np.quantile(depth, 0.4)) & ~lines.shaded[:, 1:-1]
        lost.append(gone[:-1] & gone[1:])
    return bool((lost[0] & lost[1].T).any())
