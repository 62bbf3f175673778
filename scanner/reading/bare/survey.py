"""Looks along a lattice for the printed lines: where they lie, and whether they are there."""

import cv2
import numpy as np

from scanner.reading.bare import lattice
from scanner.reading.bare.lattice import Array

CELL = 32
_PIECES = 4  # A side is looked at in pieces. A line darkens them all, and a digit does not.
_HALF = CELL // 2


class Lines:
    """The lines of one direction, in a view straightened with one cell of margin.

    Arrays are indexed by line, then by offset from it in pixels, then by side or piece along it.
    The sides include one in each margin.
    """

    def __init__(self, darkness: Array, shade: Array) -> None:
        width = darkness.shape[1] // CELL * _PIECES
        pieces = cv2.resize(darkness, (width, len(darkness)), interpolation=cv2.INTER_AREA)
        pieces = cv2.GaussianBlur(pieces, (1, 5), 0.8)
        ground = cv2.morphologyEx(pieces, cv2.MORPH_OPEN, np.ones((11, 1), np.uint8))
        self._darkness = _by_line(pieces)
        self._ridges = _by_line(pieces - ground)
        # Beside a shaded cell a line is a step and not a ridge.
        steps = np.abs(cv2.filter2D(ground, -1, np.array([[-1, -1, 0, 1, 1]], np.float32).T / 2))
        self._steps = _by_line(np.where(steps > 0.15, steps, 0))
        self._noise = 0.004 + float(np.quantile(self._ridges[:, ::3, _PIECES:-_PIECES], 0.45))

        unbroken = _sides(_by_line(cv2.dilate(pieces - ground, np.ones((3, 1), np.uint8))))
        self.depth: Array = unbroken[:, _HALF - 2 : _HALF + 2].max(axis=1)
        """How dark each side is at its faintest."""
        self._litter = np.maximum(unbroken[:, _HALF - 8], unbroken[:, _HALF + 7])
        clear = np.clip(unbroken / self._noise - 1, 0, 1.5) / 1.5
        stepped = _sides(self._steps[:, _HALF - 3 : _HALF + 3].max(axis=1)) > 0
        self.seen: Array = np.maximum(clear[:, _HALF - 2 : _HALF + 2].max(axis=1), stepped)
        """From 0 to 1: whether each side is drawn."""
        self.stray: Array = np.concatenate([clear[:, : _HALF - 6], clear[:, _HALF + 6 :]], axis=1)
        """The same where no line should be."""
        between = np.concatenate([unbroken[:, : _HALF - 6], unbroken[:, _HALF + 6 :]], axis=1)
        # The back of the page may show a grid too, but a far paler one.
        self.stray *= between > 0.3 * np.median(self.depth[:, 1:-1])
        self.hidden: Array = np.maximum(shade[:-1], shade[1:]) > 0.45
        """Whether each side could be hidden by shading beside it, or by the picture's edge."""

    def offsets(self, reach: float) -> tuple[Array, Array]:
        """How far, in cells, each point lies from its line, and how surely."""
        marks = np.maximum(self._ridges, 0.4 * self._steps)
        marks = np.sqrt(marks / self._noise + 1) - 1
        sides = _sides(marks)
        near = marks[..., _PIECES - 1 : -1 : _PIECES], marks[..., _PIECES::_PIECES]
        score = sides[..., :-1] + sides[..., 1:] + 0.5 * (near[0] + near[1]) + np.minimum(*near)
        away = (np.arange(CELL) - _HALF + 0.5)[:, None] / CELL
        best = (score * np.exp(-((away / reach) ** 2))).argmax(axis=1)[:, None]
        peak = np.take_along_axis(score, best, axis=1)
        crest = np.maximum(score - 0.6 * peak, 0) * (np.abs(np.arange(CELL)[:, None] - best) <= 4)
        offsets = (crest * away).sum(axis=1) / (crest.sum(axis=1) + 1e-9)
        lead = peak[:, 0] - np.sort(score, axis=1)[:, _HALF]
        sureness = np.clip(lead / max(1.5, np.quantile(lead, 0.4)), 0, 1) ** 2
        return offsets, sureness * np.exp(-((offsets / reach) ** 4))

    def width(self) -> float:
        """The width of the thinner lines at half their darkness, in cells. Blur widens them."""
        profiles = np.median(self._darkness[:, 6:-6, _PIECES:-_PIECES], axis=2)
        floor = np.maximum(profiles[:, :10].min(axis=1), profiles[:, 10:].min(axis=1))
        profiles = np.maximum(profiles - floor[:, None], 0)
        return float(np.quantile(profiles.sum(axis=1) / (profiles.max(axis=1) + 1e-6), 0.3)) / CELL

    def drawn(self) -> Array:
        """For each line, the share of it that is there, beyond what clutter would give."""
        return _share(self.seen[:, 1:-1], self._clutter()[:, 1:-1], self.hidden[:, 1:-1])

    def rungs(self) -> Array:
        """The same for each band of cells that the lines cross, the two margins included."""
        return _share(self.seen.T, self._clutter().T, self.hidden.T)

    def links(self) -> Array:
        """A stricter `rungs`: the lines must be as dark as elsewhere, and darker than clutter.

        It tells a grid that goes on from one that has text or another puzzle beside it.
        """
        usual = np.median(self.depth[:, 1:-1], axis=1, keepdims=True)
        usual = np.maximum(usual, np.quantile(self.depth[:, 1:-1], 0.6) / 2 + 1e-6)
        firm = np.clip(((self.depth - self._litter) / usual - 0.25) / 0.3, 0, 1) * self.seen
        counts = np.where(self.hidden, firm, 1).sum(axis=0)
        return np.asarray(firm.sum(axis=0) / np.maximum(counts, len(firm) / 2))

    def support(self) -> Array:
        """For each point, how well the printed lines near it match the lattice."""
        borne = np.maximum(self.seen - 0.5 * self._clutter(), 0.8 * self.hidden)[:, 1:-1]
        borne = np.pad(borne, ((0, 0), (1, 1)), "edge")
        return np.asarray(cv2.blur((borne[:, :-1] + borne[:, 1:]) / 2, (1, 3)))

    def _clutter(self) -> Array:
        return np.asarray(self.stray.mean(axis=1))


def _by_line(pieces: Array) -> Array:
    return np.asarray(pieces[_HALF:-_HALF].reshape(-1, CELL, pieces.shape[1]))


def _sides(pieces: Array) -> Array:
    return np.asarray(np.minimum.reduce([pieces[..., n::_PIECES] for n in range(_PIECES)]))


def _share(seen: Array, clutter: Array, hidden: Array) -> Array:
    counts = np.where(hidden, seen, 1)
    total = np.maximum(counts.sum(axis=1), max(2, seen.shape[1] / 4))
    chance = (clutter * counts).sum(axis=1) / total
    return np.asarray((seen.sum(axis=1) / total - chance) / np.maximum(1 - chance, 0.5))


class Surveyor:
    """Holds a picture at several sizes, so that thin lines survive straightening."""

    def __init__(self, picture: Array) -> None:
        self._sizes = [picture]

    def look(self, points: Array) -> tuple[Lines, Lines]:
        """The lines that run across, and those that run down."""
        level = max(0, int(np.log2(lattice.pitch(points) / (0.9 * CELL))))
        while len(self._sizes) <= level:
            self._sizes.append(cv2.pyrDown(self._sizes[-1]))
        view = lattice.straightened(self._sizes[level], points / 2**level, CELL, CELL)
        darkness = -np.log(view.astype(np.float32) + 12)
        rows, cols = lattice.size(points)
        tones = cv2.resize(darkness, (cols + 2, rows + 2), interpolation=cv2.INTER_AREA)
        shade = tones - cv2.erode(tones, np.ones((5, 5), np.uint8))
        directions = Lines(darkness, shade), Lines(cv2.transpose(darkness), shade.T)
        # Past the picture's edge its last pixels are repeated, which would look like lines.
        for lines, lying in zip(directions, (points, points.swapaxes(0, 1)), strict=True):
            beyond = 1.3 * lying[:, [0, -1]] - 0.3 * lying[:, [1, -2]]
            lines.seen[:, [0, -1]] *= self._shows(beyond)
            outside = ~self._shows((lying[:, 1:] + lying[:, :-1]) / 2)
            lines.seen[:, 1:-1][outside] = 0
            lines.hidden[:, 1:-1] |= outside
        return directions

    def _shows(self, places: Array) -> Array:
        return np.asarray(((places > 0) & (places < self._sizes[0].shape[::-1])).all(axis=2))

    def follow(self, points: Array, reach: float, stiffness: float) -> Array | None:
        """The lattice moved onto the lines within `reach` cells of it."""
        across, down = self.look(points)
        (dy, sure_y), (dx, sure_x) = across.offsets(reach), down.offsets(reach)
        moved = (
            points
            + dx.T[..., None] * np.gradient(points, axis=1)
            + dy[..., None] * np.gradient(points, axis=0)
        )
        weights = np.dstack([sure_x.T, sure_y]) * self._shows(points)[..., None]
        return lattice.smoothed(moved, weights, stiffness)

    def mend(self, points: Array) -> Array:
        """Rebuilds the parts that snapped to other ink, working out from the parts that fit."""
        best, most = points, 0.0
        for _ in range(4):
            across, down = self.look(points)
            support = np.minimum(across.support(), down.support().T)
            if support.mean() <= most:
                break
            best, most = points, support.mean()
            sound = support > 0.75 * np.quantile(support, 0.7)
            if sound.all():
                break
            sound = cv2.blur(sound.astype(np.float32), (3, 3)) > 0.8
            laid = lattice.smoothed(points, np.dstack([sound, sound]).astype(float), 0.5)
            for reach, stiffness in ((0.25, 0.5), (0.15, 0.1)):
                laid = None if laid is None else self.follow(laid, reach, stiffness)
            if laid is None:
                break
            points = laid
        return best
