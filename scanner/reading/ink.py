"""Tells the solver's marks from the paper, the light and the printing."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import cv2
import numpy as np

from judge.puzzles.boards.drawing import Box, Drawing
from judge.puzzles.reading import Original, Template
from scanner.pictures import Picture
from scanner.reading.canvas import CELL, Canvas, Floats, blur, quantile, square
from scanner.sheets.shapes import render

_SOFTNESS = (0.5, 0.75, 1.0, 1.3, 1.7, 2.2, 2.8, 3.6, 4.6)  # Pixels of blur that are tried.
_WIDE = 2.5  # Pixels of blur after which the camera's own hardly matters.
_PALEST = 0.4  # Heavy print that is paler than this is missing.
LIGHT = 8  # Pixels to a cell at which the light is measured.
KEPT = 32
"""Printings that are kept ready. A stack of booklets goes through all of a round's in turn."""


@dataclass(frozen=True, eq=False)
class Printing:
    """The drawing as ink, 0 for paper and 1 for black."""

    canvas: Canvas
    ink: Floats

    @cached_property
    def _is_heavy(self) -> Floats:
        return cv2.dilate((blur(self.ink, 1) > 0.55).astype(np.uint8), square(5)) > 0

    @property
    def heavy(self) -> Floats:
        """Type, bold lines and black shapes, which every printer and scanner keeps."""
        return np.asarray(self.ink * self._is_heavy)

    @cached_property
    def _tints(self) -> Floats:
        tints = cv2.morphologyEx(self.ink - self.heavy, cv2.MORPH_OPEN, square(5))
        return tints if tints.any() else np.broadcast_to(np.float32(0), tints.shape)

    @property
    def parts(self) -> tuple[Floats, ...]:
        """Heavy print, tints and fine lines each come out darker or paler in their own way."""
        heavy = self.heavy
        return heavy, self._tints, self.ink - heavy - self._tints

    @cached_property
    def probes(self) -> tuple[list[tuple[Floats, Floats]], Floats]:
        """For each part, the pixels where it is alone and its ink there. Then pixels near any."""
        spread = [blur(part, _WIDE).ravel() for part in self.parts]
        total = np.sum(spread, axis=0)
        alone = [
            np.flatnonzero((own > 0.85 * total) & (own >= 0.4 * own.max()) & (own > 0.01))
            for own in spread
        ]
        probes = [(at.astype(np.int32), own[at]) for at, own in zip(alone, spread, strict=True)]
        return probes, np.flatnonzero(total > 0.02)[::3].astype(np.int32)


@lru_cache(maxsize=KEPT)
def printing_of(drawing: Drawing) -> Printing:
    canvas = Canvas.around(drawing)
    # PDFium widens lines to a whole pixel, so draw large and shrink.
    fine = render(drawing, canvas.box, 2 * CELL)
    return Printing(canvas, 1 - canvas.shrunk(fine, CELL) / np.float32(255))


@dataclass(frozen=True)
class Ink:
    """A straightened picture as darkness, 0 for paper and 1 for black."""

    canvas: Canvas
    seen: Floats
    printed: Floats
    """How the printing alone would look in this picture."""
    softness: float = 1.0
    """The picture's blur, in pixels of the canvas."""
    tinge: Floats | None = None
    """Each pixel's colour, where the sheet has a use for it: see `colours.tinge`."""
    blind: Floats | None = None
    """True under a streak that could hide a whole stroke. It looks like paper in `seen`."""
    dropped: Floats | float = 0
    """What was taken out as the back of the page."""

    @cached_property
    def _cover(self) -> Floats:
        """The printing, with room for a pixel's misalignment."""
        return np.asarray((cv2.dilate(self.printed, square(3)) * 1.15).clip(0, 0.9))

    @cached_property
    def marks(self) -> Floats:
        """What is surely the solver's."""
        return np.asarray(
            np.clip((self.seen - self._cover) / (1 - self._cover), 0, 1) * ~self.hidden
        )

    @cached_property
    def added(self) -> Floats:
        """The solver's, and whatever else is not as it was printed."""
        return np.asarray(self.seen - self.printed)

    @cached_property
    def added_on_white(self) -> Floats:
        """The same, as dark as it would be with no printing under it."""
        return np.asarray(self.added / (1.15 - self.printed))

    @cached_property
    def hidden(self) -> Floats:
        """Where the printing is too dark for a mark to show."""
        return np.asarray(self._cover > 0.55)

    @cached_property
    def faintest(self) -> float:
        """The least darkness that is more than grain or print showing through the paper."""
        grain = blur(self.seen, 1.2)[::3, ::3][self._cover[::3, ::3] < 0.02]
        if not grain.size:
            return 0.06
        return max(0.06, (quantile(grain, 0.35) - quantile(grain, 0.05)) * 3.5)

    @cached_property
    def usual(self) -> float:
        """The darkness of the solver's marks, of whatever kind."""
        marks = blur(self.marks, 1.4)[::2, ::2]
        marks = marks[marks > self.faintest]
        return quantile(marks, 0.75) if marks.size else 0.0

    @cached_property
    def pen_width(self) -> float | None:
        """Of the solver's strokes, in pixels, if there are any."""
        inked = (self.marks > max(self.faintest, self.usual / 2)).astype(np.uint8)
        rims = inked - cv2.erode(inked, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
        return 2 * float(inked.sum() / rims.sum()) if rims.sum() > 4 * CELL else None

    @property
    def broken_up(self) -> bool:
        """Whether the marks have fallen into specks, as light pencil does in black and white."""
        if not (self.marks > 0.15).any():
            return False
        # Fine print comes out unevenly too, and leaves specks along it.
        clear = cv2.dilate(self.printed, square(9)) <= 0.05

        def blots(inked: Floats) -> tuple[Floats, Floats, Floats]:
            _, labels, stats, centres = cv2.connectedComponentsWithStats(inked.astype(np.uint8))
            x, y = np.nan_to_num(centres).round().astype(int).T
            return labels, stats[:, cv2.CC_STAT_AREA], clear[y, x]

        inked = blur(self.marks, 0.7) > 0.05
        labels, areas, apart = blots(inked)
        # Paler specks are the back of the page, showing through.
        dark = np.unique(labels[(self.marks > 0.15) & inked])
        specks = areas[dark][areas[dark] < 20]
        many = len(specks) > 30 and specks.sum() > 0.02 * areas[dark].sum()
        if many and apart[dark][areas[dark] < 20].sum() > 10:
            return True
        _, areas, apart = blots(self.marks > 0.15)
        return bool(((areas < 12) & apart).sum() > 35)

    def blinded(self, mask: Floats) -> "Ink":
        return replace(self, blind=mask > 0) if mask.any() else self

    def within(self, box: Box) -> "Ink":
        """With nothing but paper outside a part of the drawing."""
        (left, top), (right, bottom) = (
            self.canvas.pixels(np.reshape(box, (2, 2))).clip(0).astype(int)
        )
        window = slice(top, bottom + 2), slice(left, right + 2)
        if self.seen[window].shape == self.seen.shape:
            return self
        seen, printed = np.zeros_like(self.seen), np.zeros_like(self.printed)
        seen[window], printed[window] = self.seen[window], self.printed[window]
        return replace(self, seen=seen, printed=printed)

    def mended(self) -> "Ink":
        """With the gaps between such specks filled in."""
        pen = np.quantile(self.marks[self.marks > 0.15], 0.7)
        if pen > 0.8:  # Specks are grey once straightened. These strokes are whole.
            return self
        joined = np.minimum(3 * cv2.morphologyEx(self.marks, cv2.MORPH_CLOSE, square(7)), pen)
        return replace(self, seen=np.maximum(self.seen, joined).astype(np.float32))


def darkness(grey: Picture, canvas: Canvas) -> Floats:
    """Divide out the light. What is dark and over three cells wide is shadow, or a shaded block."""
    small = canvas.shrunk(grey.astype(np.float32), LIGHT)
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, square(3 * LIGHT + 3))
    paper = _without_blocks(paper + 1) - 1
    paper = np.maximum(paper, 0.3 * quantile(paper, 0.9) + 1)
    seen = 1 - grey / cv2.resize(paper, canvas.size(), interpolation=cv2.INTER_LINEAR)
    # The brightest paper nearby is a little brighter than the typical paper.
    return np.asarray(seen - min(max(quantile(1 - small / paper, 0.3), 0), 0.1), np.float32)


def _without_blocks(paper: Floats) -> Floats:
    """A shaded block has sharp edges, and paper all round it. A shadow has not both."""
    if not (cv2.erode(paper, square(3)) < 0.89 * paper).any():
        return paper
    # Fill each hollow to the level at which it would spill over the edge of the canvas.
    filled = paper.copy()
    filled[1:-1, 1:-1] = paper.max()
    while not np.array_equal(lower := np.maximum(cv2.erode(filled, square(3)), paper), filled):
        filled = lower
    return np.where(sharp_edged(paper < 0.88 * filled, paper), filled, paper)


def sharp_edged(patches: Floats, image: Floats) -> Floats:
    """Those of the patches, with their rims, that end abruptly in an image of LIGHT to a cell."""
    steep, tall = (cv2.morphologyEx(image, cv2.MORPH_GRADIENT, square(side)) for side in (3, 9))
    sharpness = cv2.dilate(steep, square(3)) / (tall + 1e-3)
    grown = cv2.dilate(patches.astype(np.uint8), square(3))
    count, labels = cv2.connectedComponents(grown)
    rims = labels * (cv2.erode(patches.astype(np.uint8), square(3)) == 0)
    sharp = [
        n for n in range(1, count) if (sharpness[rims == n] > 0.75).sum() * 2 > (rims == n).sum()
    ]
    return np.isin(labels, sharp)


def separate(seen: Floats, printing: Printing) -> Ink:
    """Work out how dark and how soft the printing came out."""
    wide = blur(seen, _WIDE).ravel()
    probes, near = printing.probes
    sharp = np.zeros_like(seen)
    for part, (alone, own), least in zip(printing.parts, probes, (_PALEST, 0, 0), strict=True):
        # Marks only ever add ink, so a low quantile sees past them.
        gain = quantile(wide.take(alone) / own, 0.25) if len(alone) > 50 else 0.8
        sharp += part * np.float32(np.clip(gain, least, 2.5))
    sample = seen.take(near)
    best = np.inf, sharp, _SOFTNESS[0]
    for softness in _SOFTNESS:
        expected = blur(sharp, softness)
        error = float(np.abs(np.minimum(sample - expected.take(near), 0.15)).sum())
        if error >= best[0]:
            break
        best = error, expected, softness
    return Ink(printing.canvas, seen, best[1].clip(0, 1), best[2])


def without_patches(marks: Floats) -> Floats:
    """Strokes alone, without smudges, shading and the shadows of fingers."""
    wide = cv2.morphologyEx(blur(marks, 1.5), cv2.MORPH_OPEN, square(CELL // 2 + 1))
    return np.asarray(marks - wide)


def central_blots(masks: Floats, core: Floats) -> Floats:
    """In each of a stack of cells, the blots that reach its core. The rest are overspill."""
    stack = np.pad(masks, ((0, 0), (0, 1), (0, 0))).astype(np.uint8)
    count, labels = cv2.connectedComponents(stack.reshape(-1, stack.shape[2]))
    blots = np.asarray(labels, np.intp).reshape(stack.shape)[:, :-1]
    kept = np.zeros(count, bool)
    kept[blots[:, core]] = True
    kept[0] = False
    return kept[blots]


def printing_for(template: Template, foreign: bool) -> Printing:
    """What to align to and subtract: the organiser's own booklet if `foreign`, or our drawing."""
    if foreign and template.original:
        return _booklet_printing(template.original, Canvas.around(template.drawing))
    return printing_of(template.drawing)


@lru_cache(maxsize=KEPT)
def _booklet_printing(original: Original, canvas: Canvas) -> Printing:
    grey = cv2.imdecode(np.frombuffer(original.png, np.uint8), cv2.IMREAD_GRAYSCALE)
    assert grey is not None  # It was checked against its hash.
    box = original.box
    size = round(box.width * CELL), round(box.height * CELL)
    grey = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    shift = np.array(
        [[1, 0, (box.left - canvas.left) * CELL], [0, 1, (box.top - canvas.top) * CELL]]
    )
    grey = cv2.warpAffine(grey, shift, canvas.size(), borderMode=cv2.BORDER_REPLICATE)
    # A tinted panel behind the grid is taken for the light, here as it will be in the picture.
    return Printing(canvas, darkness(np.asarray(grey, np.uint8), canvas).clip(0, 1))
