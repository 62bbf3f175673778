"""Grows each guess to the edges of its grid, and accepts only a whole, sharp grid of the size."""

from collections.abc import Callable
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
_MOST_KINK = 0.2
_DRAWN = 0.25
_GOES_ON = 0.55
_LEAST_QUALITY = 0.55
_CHECK = "check the puzzle"

Wanted = Callable[[BareGrid], bool]


@dataclass(frozen=True)
class _Sighting:
    points: Array
    quality: float
    fault: str | None


def find_grid(picture: Picture, rows: int, cols: int, wanted: Wanted | None = None) -> BareGrid:
    """The grid of that size in a grey picture, or a `Refusal` that says why there is none.

    Of several, it is one that is `wanted`, or else the one in the middle of the picture, or else
    the largest. Lines do not tell which way is up, so it comes turned as little as can be.
    """
    check_size(rows, cols)
    middle = np.array(picture.shape[::-1]) / 2
    sightings: list[_Sighting] = []
    if min(picture.shape) >= max(2 * _LEAST_PITCH, max(picture.shape) / 20):
        sightings = _sightings(picture, rows, cols, middle, wanted)
    if not sightings:
        raise Refusal(
            f"no grid of {rows} by {cols} cells was found; show all of it, sharp and well lit"
        )

    best = max(sightings, key=lambda seen: (not seen.fault, lattice.area(seen.points)))
    if best.fault:
        raise Refusal(best.fault)
    return BareGrid(picture, least_turned(best.points, rows, cols), best.quality)


def check_size(rows: int, cols: int) -> None:
    if not 2 <= min(rows, cols) <= max(rows, cols) <= MAX_SIDE:
        raise Refusal(f"a grid with no corner marks must have 2 to {MAX_SIDE} cells a side")


def least_turned(points: Array, rows: int, cols: int) -> Array:
    turns = [np.rot90(points, quarters) for quarters in range(4)]
    upright = max((turn for turn in turns if lattice.size(turn) == (rows, cols)), key=_levelness)
    return upright.copy()


def _levelness(points: Array) -> float:
    along = (points[:, -1] - points[:, 0]).sum(axis=0)
    return float(along[0] / np.hypot(*along))


def _sightings(
    picture: Picture, rows: int, cols: int, middle: Array, wanted: Wanted | None
) -> list[_Sighting]:
    """The grids, whole or damaged, that the picture may be meant to show."""
    surveyor = Surveyor(picture)
    sightings: list[_Sighting] = []
    tried: list[Array] = []
    rivals: list[tuple[Array, float]] = []
    for batch in guesses(picture, rows, cols):
        for guess in sorted(batch, key=lambda guess: not lattice.covers(guess, middle)):
            if any(_explains(sighting, guess) for sighting in sightings) or any(
                other.shape == guess.shape
                and np.abs(other - guess).max() < 0.12 * lattice.pitch(guess)
                for other in tried
            ):
                continue
            if not wanted and not lattice.covers(guess, middle) and _central(sightings, middle):
                continue
            tried.append(guess)
            points = _grown(surveyor, guess, rows, cols)
            sighting = None if points is None else _judged(surveyor, points, picture, rows, cols)
            if lattice.covers(guess, middle):
                # A column of text has four sides too, but no lines to follow.
                rivals.append((guess, 3 if points is None else 0.5))
            if not sighting:
                continue
            sightings.append(sighting)
            if sighting.fault:
                continue
            if wanted and not _is_dwarfed(sighting, rivals, 3):
                if wanted(BareGrid(picture, least_turned(sighting.points, rows, cols), 1)):
                    return [sighting]
            elif lattice.covers(sighting.points, middle):
                return [sighting]
    return _central(sightings, middle) or [it for it in sightings if not _is_dwarfed(it, rivals, 0)]


def _is_dwarfed(sighting: _Sighting, rivals: list[tuple[Array, float]], least: float) -> bool:
    """A spoilt grid in the middle must not give way to a small printed solution beside it."""
    return any(
        lattice.area(rival) > max(times, least) * lattice.area(sighting.points)
        and not lattice.covers(rival, sighting.points.mean(axis=(0, 1)))
        for rival, times in rivals
    )


def _central(sightings: list[_Sighting], middle: Array) -> list[_Sighting]:
    return [sighting for sighting in sightings if lattice.covers(sighting.points, middle)]


def _explains(sighting: _Sighting, guess: Array) -> bool:
    """Whether the guess is only a part of a grid that is already known well."""
    return (
        (not sighting.fault or sighting.quality > 0.9)
        and lattice.covers(sighting.points, guess.mean(axis=(0, 1)))
        and 0.8 < lattice.pitch(guess) / lattice.pitch(sighting.points) < 1.25
        and lattice.area(guess) < 1.03 * lattice.area(sighting.points)
    )


def _grown(surveyor: Surveyor, guess: Array, rows: int, cols: int) -> Array | None:
    """Adds a band of cells wherever the lines go on, and drops those where they are missing.

    Short of the size sought it adds on slight evidence, and past that size only on firm evidence.
    """
    points = surveyor.follow(guess, 0.3, 1.0)
    closed = np.zeros((2, 2), bool)
    for _ in range(max(rows, cols) + 2):
        if points is None or (points := surveyor.follow(points, 0.2, 0.3)) is None:
            return None
        across, down = surveyor.look(points)
        if _quality(across, down) < 0.25:
            return None
        height, width = lattice.size(points)
        sought = (rows, cols) if (height - width) * (rows - cols) >= 0 else (cols, rows)
        top, bottom = _extent(across, down, sought[0], closed[0])
        left, right = _extent(down, across, sought[1], closed[1])
        if (top, bottom, left, right) == (0, height, 0, width):
            break
        points = lattice.widened(points)[top + 1 : bottom + 2, left + 1 : right + 2]
        if min(lattice.size(points)) < 2:
            return None
        if (
            max(height, width) > max(rows, cols) + 3
            and bottom - top + right - left > height + width
        ):
            break
    return None if points is None else surveyor.follow(surveyor.mend(points), 0.12, 0.06)


def _extent(lines: Lines, crossing: Lines, sought: int, closed: Array) -> tuple[int, int]:
    """The first and last lines to keep; -1 is one more before. An end once cut stays `closed`."""
    drawn, rungs, links = lines.drawn(), crossing.rungs(), crossing.links()
    last = len(drawn) - 1
    bands = (rungs + links)[1:-1] / 2
    bands[[0, -1]] = np.minimum(bands[[0, -1]], 1.5 * drawn[[0, -1]])
    if last <= sought:
        bands[1:-1] = 1
    weakest = int(bands.argmin())
    if bands[weakest] < (_GOES_ON if last > sought else _DRAWN):
        keeps_start = weakest >= last / 2
        closed[int(keeps_start)] = True
        return (0, weakest) if keeps_start else (weakest + 1, last)
    beyond = np.where(closed, 0, (rungs + links)[[0, -1]] / 2)
    if last >= sought:
        grows = ~closed & _goes_on(crossing)
    else:
        grows = (beyond > _DRAWN) & (beyond >= (beyond.max() if last == sought - 1 else 0))
    return -int(grows[0]), last + int(grows[1])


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
    # The frame may graze the picture's edge, but nothing written in a cell may be lost.
    inner = lattice.resampled(points, *(np.linspace(0.25, n - 0.25, n) for n in found))
    room = np.minimum(inner, np.array(picture.shape[::-1]) - inner).min() / pitch
    if room < 0 or (not fits and room < 1.3 and found[0] * found[1] < rows * cols):
        return "the grid is cut off by the edge of the picture; take it again from further away"
    if max(across.width(), down.width()) > _MOST_BLUR:
        return "the picture is blurred; hold still and take it again"
    if _goes_on(across).any() or _goes_on(down).any():
        return f"the grid in the picture is not {rows} by {cols} cells: its lines go on; {_CHECK}"
    if not fits:
        size = f"{found[0]} by {found[1]} cells"
        return f"the grid in the picture is {size}, not {rows} by {cols}; {_CHECK}"
    if pitch < _LEAST_PITCH:
        return "the grid is too small in the picture; come closer"
    if lattice.kink(points) > _MOST_KINK:
        return "the grid's lines cannot be followed; lay the sheet flat and take it again"
    if not (_is_whole(across, down) and _is_whole(down, across)) or _has_blank_spot(across, down):
        return (
            f"not all {rows} by {cols} cells can be seen; look for glare, blur or something on top"
        )
    return None


def _is_whole(lines: Lines, crossing: Lines) -> bool:
    """Whether every line is there, and the end bands are true cells and not text beside them."""
    drawn, links, bands = lines.drawn(), crossing.links(), _bands(crossing)
    # Shading has edges everywhere, so a wrong lattice fits it more easily.
    is_shaded = lines.hidden[1:-1, 1:-1].mean() > 0.3
    return bool(
        min(drawn.min(), crossing.rungs()[1:-1].min()) > 0.15
        and drawn[[0, -1]].min() > 0.45
        and drawn.mean() > (0.93 if is_shaded else 0.75)
        and links[[1, -2]].min() > (0.55 if is_shaded else 0.4) * np.median(links[1:-1])
        and bands[[1, -2]].min() > 0.58 * np.median(bands[1:-1])
        # The lattice may be one band out if the far margin looks as like cells as the near band.
        and min(bands[1] - bands[-1], bands[-2] - bands[0]) > 0.15
    )


def _bands(lines: Lines) -> Array:
    return np.asarray((lines.rungs() + lines.links()) / 2)


def _goes_on(lines: Lines) -> Array:
    """For each end, whether the lines run on past it much as they do within."""
    bands = _bands(lines)
    return np.asarray(bands[[0, -1]] > max(0.5, 0.7 * np.median(bands[1:-1])))


def _has_blank_spot(across: Lines, down: Lines) -> bool:
    """Whether a cell has lost all four sides, and so perhaps what was written in it."""
    lost = []
    for lines in (across, down):
        depth = lines.depth[:, 1:-1]
        gone = (depth < 0.2 * np.quantile(depth, 0.4)) & ~lines.hidden[:, 1:-1]
        gone &= lines.seen[:, 1:-1] < 0.3
        lost.append(gone[:-1] & gone[1:])
    return bool((lost[0] & lost[1].T).any())
