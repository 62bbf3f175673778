"""Composes labelled cells as solvers leave them."""

import math
from string import ascii_uppercase, digits

import cv2
import numpy as np

from scanner.handwriting.classes import ARROWS, CROSSED_OUT, EMPTY, NOTES, OTHER, SYMBOLS
from scanner.handwriting.network import Ink
from scanner.training.handwriting import canvas, decoration
from scanner.training.handwriting.candidates import candidates
from scanner.training.handwriting.canvas import Pen, stroke, turned
from scanner.training.handwriting.forms import FORMS, Trace, centred, drawn, scribble, spiral
from scanner.training.handwriting.glyphs import Glyphs, Scans, Type
from scanner.training.handwriting.labels import Label, everywhere, number, only

# Shapes that could not be a digit, and digits and letters that could not be a symbol.
_NOT_NUMBERS = (*"AEFHKMNRVW", "star", "triangle", "blob")
_NOT_SYMBOLS = "23568BEGRS"
_NOT_LETTERS = ("3", "star", "blob")
_CANDIDATES = 8 * digits[1:] + 2 * "ABCDE"
_LOOKS_LIKE = {"circle": "O", "cross": "X"}
_COMMON_SYMBOLS = ("circle", "cross") * 4 + ("star", "blob", "triangle", "dot") * 2 + SYMBOLS


class Solver:
    """Fills one cell after another, each with another pen and hand."""

    def __init__(self, glyphs: Glyphs, scans: Scans, faces: Type, rng: np.random.Generator) -> None:
        self.glyphs, self.scans, self.faces, self.rng = glyphs, scans, faces, rng
        self.pen = Pen(3, 1.0)
        self.small = [self._glyph(name) for name in _CANDIDATES]
        scenes = {
            self._digit: 0.35,
            self._two_digits: 0.075,
            self._letter: 0.23,
            self._symbol: 0.06,
            self._print: 0.06,
            self._newsprint: 0.04,
            self._nothing: 0.04,
            self._only_notes: 0.085,
            self._crossed_out: 0.025,
            self._stranger: 0.035,
        }
        self.scenes = list(scenes)
        self.shares = np.cumsum(list(scenes.values()))

    def cell(self) -> tuple[Ink, Label]:
        rng = self.rng
        width = int(rng.choice((2, 2, 3, 3, 3, 4, 4, 5, 6, 7)))
        self.pen = Pen(width, rng.uniform(0.3 if width < 3 else 0.18, 1))
        ink, label = self.scenes[int(np.searchsorted(self.shares[:-1], rng.random()))]()
        if rng.random() < (0.3 if label == everywhere(EMPTY) else 0.15):
            ink = np.maximum(ink, self.erasure(0 if label == everywhere(EMPTY) else 0.3))
        if rng.random() < (0.4 if label == everywhere(EMPTY) else 0.15):
            ink = np.maximum(ink, self._neighbour())
        way = rng.random()
        if way < 0.13:
            ink = decoration.without_printing(ink, self._corner_clue(), rng)
        elif way < 0.16:
            ink = decoration.without_line(ink, self.pen.darkness, rng)
        elif way < 0.18:  # On a page that we did not print, nothing is subtracted.
            ink = np.maximum(ink, self._corner_clue())
            label = everywhere(NOTES) if label == everywhere(EMPTY) else label
        grid = canvas.ruling(rng)
        if rng.random() < 0.12:  # Out of focus.
            grid = cv2.GaussianBlur(grid, (0, 0), rng.uniform(1.5, 4.5))
            return canvas.photographed(ink + grid * (1 - ink), rng), label
        way = rng.random()
        if way < 0.35:
            ink = ink + grid * (1 - ink)
        elif way < 0.88:  # The printing was taken away: ink on it went too, and traces stayed.
            traces = np.clip(canvas.noise(rng, 4) - rng.uniform(0, 2), 0, 1) * rng.random()
            ink = np.where(grid > 0, grid * traces, ink)
        return canvas.photographed(ink, rng), label

    def erasure(self, of_pen: float) -> Ink:
        """What a rubber leaves, or what shows through from the back."""
        rng = self.rng
        darkness = rng.uniform(0.02, max(0.11, of_pen * self.pen.darkness))
        trace = self._notes() if rng.random() < 0.5 else self._final(self._glyph(self._any(digits)))
        if rng.random() < 0.2:
            trace = trace * (-1, 1)
        ghost = stroke(trace, Pen(int(rng.integers(2, 5)), darkness), rng)
        return cv2.GaussianBlur(ghost, (0, 0), rng.uniform(0.6, 2))

    def _any(self, names: str | tuple[str, ...]) -> str:
        return names[self.rng.integers(len(names))]

    def _glyph(self, name: str) -> Trace:
        rng = self.rng
        if name in ARROWS:  # Any arrow, turned, serves for any other.
            source = self._any(ARROWS)
            known = self.glyphs[source]
            turn = (ARROWS.index(name) - ARROWS.index(source)) * math.pi / 4
            return centred(turned(known[rng.integers(len(known))], turn + rng.normal(0, 0.06)))
        if name == "blob":
            fill = scribble(rng, int(rng.integers(10, 20)))
            fill = fill / np.maximum(1, 2 * np.hypot(*fill.T))[:, None]
            fill = np.vstack([turned(fill, rng.uniform(0, 3)), drawn("circle", rng)])
            return fill if rng.random() < 0.5 else spiral(rng, rng.uniform(5, 10))
        known = self.glyphs.get(name, [])
        own = 0.55 if name in "17" or name.isupper() else 0.4
        if name in FORMS and (not known or rng.random() < own):
            trace = drawn(name, rng)
        else:
            trace = known[rng.integers(len(known))]
        waves = np.sin(trace @ rng.normal(0, 3.5, (2, 2)) + rng.uniform(0, 7, 2))
        trace = trace + waves * rng.normal(0, 0.035, 2)
        if len(name) == 1:  # A big head on small legs, or a high or low waist.
            x, y = trace.T
            taper, waist = rng.normal(0, (0.25, 0.22))
            trace = np.column_stack([x * (1 + taper * y), y * (1 + waist * y)])
        slant = rng.normal(-0.04, 0.15) if len(name) == 1 else rng.normal(0, 0.06)
        shear = np.array([[math.exp(rng.normal(0, 0.19)), 0], [slant, 1]])
        return centred(turned(trace @ shear, rng.normal(0, 0.07)))

    def _final(self, glyph: Trace, least: float = 0.27) -> Trace:
        size = self.rng.triangular(least, 0.6, 0.95)
        place = np.clip(self.rng.normal(0, 0.075, 2), -0.35 * size, 0.35 * size)
        placed: Trace = glyph * size + place
        return placed

    def _row(self, text: str, gap: float) -> Trace:
        """Digits side by side, about 1 high and centred."""
        parts, x = [], 0.0
        for digit in text:
            glyph = self._glyph(digit) * self.rng.uniform(0.85, 1.1)
            half = float(glyph[:, 0].max())
            parts.append(glyph + np.array([x + half, self.rng.normal(0, 0.06)]))
            x += 2 * half + gap
        row: Trace = np.vstack(parts) - ((x - gap) / 2, 0)
        return row

    def _notes(self, answered: bool = False) -> Trace:
        # Shaping a glyph is slow, so candidates are used several times.
        index = self.rng.integers(len(self.small))
        self.small[index] = self._glyph(_CANDIDATES[index])
        return candidates(
            lambda: self.small[self.rng.integers(len(self.small))], self.rng, answered
        )

    def _corner_clue(self) -> Ink:
        """A cage's sum or a crossword's number."""
        shape = self._typeset(str(self.rng.integers(1, 40)))
        height = self.rng.uniform(0.17, 0.28)
        x = height * shape.shape[1] / shape.shape[0] / 2 - 0.45
        return canvas.stamp(shape, height, x, height / 2 - 0.44, 0, 1) * self.rng.uniform(0.5, 1)

    def _typeset(self, text: str) -> Ink:
        font = self.rng.integers(len(self.faces["0"]))
        return np.hstack([np.pad(self.faces[c][font], ((0, 0), (3, 3))) for c in text])

    def _struck(self, glyph: Trace) -> Trace:
        rng = self.rng
        way = rng.random()
        if way < 0.6:
            over = turned(scribble(rng, int(rng.integers(4, 13))), rng.uniform(0, math.pi))
        elif way < 0.8:
            over = drawn("cross", rng) * 1.15
        else:
            line = drawn("minus", rng) * 1.3
            lines = [line + np.array([0, y]) for y in (-0.14, 0.12, 0.3)[: rng.integers(2, 4)]]
            over = turned(np.vstack(lines), rng.normal(-0.4, 0.5))
        return np.vstack([glyph, over * rng.uniform(0.85, 1.15)])

    def _answer(self, glyph: Trace, least: float = 0.27) -> Ink:
        """A final answer, perhaps ringed, gone over, or squeezed in beside one struck out."""
        rng = self.rng
        way = rng.random()
        if way < 0.025:
            aside = np.array([rng.choice((-1, 1)), rng.uniform(-0.8, 0.8)])
            old = self._struck(self._glyph(self._any(digits))) * rng.uniform(0.3, 0.45)
            new = glyph * rng.uniform(0.4, 0.55) + aside * 0.22
            return self._written(np.vstack([old - aside * 0.24, new]), 0.45)
        trace = self._final(glyph, least)
        size = float(np.ptp(trace, axis=0).max())
        ink = self._written(trace, size)
        if way < 0.055:  # Gone over a second time.
            again = turned(trace, rng.normal(0, 0.05)) + rng.normal(0, 0.018, 2)
            return np.maximum(ink, self._written(again, 0.4))
        return self._among_notes(ink, size)

    def _among_notes(self, ink: Ink, size: float) -> Ink:
        """An answer of that size, often with candidates or an earlier answer left beside it."""
        rng = self.rng
        way = rng.random()
        if size < 0.42 or way > 0.32:
            return ink
        if way < 0.04:
            old = self._struck(self._glyph(self._any(digits))) * rng.uniform(0.25, 0.4)
            corner = rng.uniform((0.25, 0.18), 0.36) * np.where(rng.random(2) < 0.7, -1, 1)
            return np.maximum(ink, self._written(old + corner, 0.35))
        return np.maximum(ink, self._lightly(self._notes(answered=True)))

    def _lightly(self, notes: Trace) -> Ink:
        rng = self.rng
        width = min(self.pen.width, int(rng.choice((1, 2, 2, 2, 2, 3, 3, 3))))
        darkness = max(self.pen.darkness * rng.uniform(0.6, 1.05), 0.45 / max(width, 1.5))
        return stroke(notes, Pen(width, darkness), rng)

    def _ringed(self, glyph: Trace) -> Ink:
        rng = self.rng
        size = rng.uniform(0.35, 0.62)
        ring = drawn("circle", rng) * (size + rng.uniform(0.2, 0.42, 2)) + rng.normal(0, 0.03, 2)
        return self._written(np.vstack([glyph * size, ring]) + rng.normal(0, 0.035, 2), 0.45)

    def _overwritten(self, glyph: Trace, old: str) -> Ink:
        """Gone over until it stands out from what was there before."""
        rng = self.rng
        trace = self._final(glyph, 0.5)
        width, darkness = min(self.pen.width, 4), max(self.pen.darkness, 0.4)
        before = self._glyph(old) * np.ptp(trace, axis=0).max() * rng.uniform(0.75, 1.05)
        before = before + trace.mean(axis=0) + rng.normal(0, 0.04, 2)
        light = Pen(min(width, 3), darkness * rng.uniform(0.4, 0.9))
        passes = np.vstack([trace + shift for shift in rng.normal(0, 0.015, (4, 2))])
        heavy = Pen(max(width, 3), darkness)
        return np.maximum(stroke(before, light, rng), stroke(passes, heavy, rng))

    def _written(self, trace: Trace, size: float) -> Ink:
        """Nobody writes small with a pen too broad for it."""
        width = max(3 if size > 0.7 else 2, min(self.pen.width, round(size * 10)))
        return stroke(trace, Pen(width, self.pen.darkness), self.rng)

    def _character(self, name: str, corrected: bool = True) -> Ink:
        """A digit or capital: redrawn, or as it was scanned, with its blots and broad strokes."""
        rng = self.rng
        scans = self.scans.get(name)
        way = rng.uniform(0 if corrected else 0.04, 1)
        if way < 0.025:
            old = self._any(digits if name.isdigit() else ascii_uppercase)
            return self._overwritten(self._glyph(name), old)
        if way < 0.04:
            return self._ringed(self._glyph(name))
        if not scans or way > 0.45:
            return self._answer(self._glyph(name))
        shape = scans[rng.integers(len(scans))] * np.float32(1 / 255)
        size = rng.triangular(0.36, 0.64, 0.98)
        x, y = rng.normal(0, 0.06, 2)
        height = size * shape.shape[0] / max(shape.shape)
        squeeze, slant = math.exp(rng.normal(0, 0.12)), rng.normal(0, 0.1)
        ink = canvas.stamp(shape, height, x, y, rng.normal(0, 0.08), squeeze, slant)
        if rng.random() < 0.5:  # A sharper pen.
            ink = np.clip((ink - rng.uniform(0.15, 0.5)) * 2.5, 0, 1)
        pressure = 1 + rng.uniform(0, 0.15) * canvas.noise(rng, 0.8)
        ink = np.minimum(1, ink * pressure * max(0.25, self.pen.darkness))
        return self._among_notes(ink, 0.9 * size)

    def _neighbour(self) -> Ink:
        """The edge of what is written in the next cell."""
        rng = self.rng
        glyph = self._glyph(self._any(digits)) * rng.uniform(0.5, 0.9)
        axis, place = rng.integers(2), rng.normal(0, 0.12, 2)
        place[axis] = rng.choice((-1, 1)) * (glyph[:, axis].max() + rng.uniform(0.36, 0.56))
        return stroke(glyph + place, self.pen, rng)

    def _digit(self) -> tuple[Ink, Label]:
        digit = self._any(digits + digits[1:] + "1479")
        return self._character(digit), number(int(digit))

    def _two_digits(self) -> tuple[Ink, Label]:
        rng = self.rng
        value = int(rng.integers(10, 100 if rng.random() < 0.6 else 30))
        row = self._row(str(value), rng.uniform(0.03, 0.35) + 0.08 * ("1" in str(value)))
        size = rng.uniform(0.33, 0.75)
        row = row * (min(size, rng.uniform(0.34, 0.48) / row[:, 0].max()), size)
        ink = self._written(row + rng.normal(0, 0.045, 2), size * 0.8)
        return self._among_notes(ink, size), number(value)

    def _letter(self) -> tuple[Ink, Label]:
        letter = self._any(ascii_uppercase + "ABCDE")
        return self._character(letter), only("letter", letter)

    def _symbol(self) -> tuple[Ink, Label]:
        rng = self.rng
        name = self._any(_COMMON_SYMBOLS)
        if name == "dot":
            dot = spiral(rng, 3) * rng.uniform(0.02, 0.14) + rng.normal(0, 0.1, 2)
            pen = Pen(max(3, self.pen.width), max(0.3, self.pen.darkness))
            return stroke(dot, pen, rng), everywhere(NOTES) | only("symbol", name)
        if name in _LOOKS_LIKE and rng.random() < 0.5:  # Far more people wrote the letters.
            ink = self._character(_LOOKS_LIKE[name], corrected=False)
        else:
            ink = self._answer(self._glyph(name), 0.25)
        if name == "minus":
            return ink, everywhere(NOTES) | only("symbol", name)
        if name == "cross":
            return ink, only("units", "cross") | only("letter", "X") | only("symbol", name)
        return ink, only("symbol", name)

    def _print(self) -> tuple[Ink, Label]:
        rng = self.rng
        way, angle = rng.random(), rng.normal(0, 0.03)
        if way < 0.66:
            text = self._any(digits)
            label = number(int(text))
        elif way < 0.76:
            text = str(rng.integers(10, 100))
            label = number(int(text))
        elif way < 0.85:
            text = self._any(ascii_uppercase)
            label = only("letter", text)
        else:  # A page the wrong way up must read badly.
            quarters = int(rng.integers(1, 4))
            text = self._any("3457" if quarters == 2 else digits[1:])
            angle, label = angle + quarters * math.pi / 2, only("units", OTHER)
        shape = self._typeset(text)
        height = min(rng.uniform(0.35, 0.8), 0.9 * shape.shape[0] / shape.shape[1])
        x, y = rng.normal(0, 0.05, 2)
        ink = canvas.stamp(shape, height, x, y, angle, rng.uniform(0.85, 1.12))
        if rng.random() < 0.2:  # Ink spreads in newsprint.
            ink = cv2.dilate(ink, np.ones((2 + (height > 0.55),) * 2, np.uint8))
        if rng.random() < 0.5:  # Small print, out of focus or shaken.
            across, down = height * rng.uniform(1, 6) * rng.uniform(0.6, 1.25, 2)
            ink = cv2.GaussianBlur(ink, (0, 0), across, sigmaY=down)
            ink = np.minimum(1, ink * rng.uniform(1, 1.5))
            ink = ink * (1 + rng.uniform(0, 0.15) * canvas.noise(rng, 2))
        return np.minimum(1, ink * rng.uniform(0.28, 1)), label

    def _newsprint(self) -> tuple[Ink, Label]:
        """A small, bold digit so far out of focus that its loops nearly fill."""
        rng = self.rng
        digit = self._any(digits[1:])
        faces = self.faces[digit]
        shape = max((faces[font] for font in rng.integers(len(faces), size=2)), key=np.mean)
        height = rng.uniform(0.33, 0.62)
        x, y = rng.normal(0, 0.045, 2)
        ink = canvas.stamp(shape, height, x, y, rng.normal(0, 0.03), rng.uniform(0.85, 1.15))
        across, down = canvas.CELL * height * rng.uniform(0.05, 0.135) * rng.uniform(0.8, 1.15, 2)
        ink = cv2.GaussianBlur(ink, (0, 0), across, sigmaY=down)
        ink = (ink / ink.max()) ** rng.uniform(0.8, 1.6)
        return ink * rng.uniform(0.22, 0.8), number(int(digit))

    def _nothing(self) -> tuple[Ink, Label]:
        return self.erasure(0) if self.rng.random() < 0.3 else canvas.blank(), everywhere(EMPTY)

    def _only_notes(self) -> tuple[Ink, Label]:
        notes = self._notes()
        ink = self._written(notes, 0.32) if self.rng.random() < 0.5 else self._lightly(notes)
        return ink, everywhere(NOTES)

    def _crossed_out(self) -> tuple[Ink, Label]:
        name = self._any((*digits, *"23456789ABC", "circle", "cross"))
        trace = self._final(self._struck(self._glyph(name)), 0.4)
        return self._written(trace, 0.45), everywhere(CROSSED_OUT)

    def _stranger(self) -> tuple[Ink, Label]:
        """Ink that a head must not take for one of its classes."""
        rng = self.rng
        way = rng.random()
        if way < 0.25:
            name = self._any(_NOT_NUMBERS)
            glyph, label = self._glyph(name), only("units", OTHER)
        elif way < 0.42:
            glyph, label = self._glyph(self._any(_NOT_SYMBOLS)), only("symbol", OTHER)
        elif way < 0.5:
            glyph, label = self._glyph(self._any(_NOT_LETTERS)), only("letter", OTHER)
        elif way < 0.56:
            glyph = turned(self._glyph(self._any("23457")), rng.choice((-1, 1)) * math.pi / 2)
            label = only("units", OTHER)
        elif way < 0.66:  # A cross over a circle: which came last?
            glyph = np.vstack([self._glyph("circle"), self._glyph("cross")])
            label = everywhere(CROSSED_OUT)
        elif way < 0.73:
            glyph = np.vstack([self._glyph(c) for c in rng.permutation(list("ACEKNSTU"))[:2]])
            label = only("letter", OTHER)
        elif way < 0.88:  # One digit over another, with neither rubbed out.
            glyph = np.vstack([self._glyph(d) for d in rng.permutation(list("2345679"))[:2]])
            label = only("units", OTHER)
        else:
            glyph, label = self._glyph("other"), everywhere(OTHER)
        return self._written(self._final(glyph, 0.42), 0.5), label
