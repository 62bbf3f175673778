"""A puzzle or its solution, drawn in a look's style."""

from dataclasses import dataclass, replace
from itertools import groupby
from math import cos, pi, sin

from tests.benchmarks.own_pdf.puzzles import STEPS, outline, sides
from tests.benchmarks.own_pdf.shapes import BLACK, WHITE, Disc, Path, Text, rectangle


@dataclass(frozen=True)
class Style:
    """Widths and sizes are shares of a cell."""

    font: str
    answer_font: str
    size: float = 0.65
    answer_size: float = 0.65
    thin: float = 0.02
    bold: float = 0.08
    pen: float = 0.12
    ink: str = BLACK
    inner: str = BLACK
    dash: float = 0
    paper: str | None = None
    grey: str = "#d0d0d0"
    answer: str = BLACK
    shade: str = "#808080"
    inset: float = 0
    tint: str = "#dcdcdc"
    hollow: bool = False
    """Whether bulbs, stars and tents are outlines."""
    tiles: bool = False
    """Whether each cell is a rectangle of its own, where others rule long lines."""
    decoration: frozenset = frozenset()
    """Of beams, inside, dots, borders, blanks and rings."""


class Figure:
    """Fills, rules and cell texts are kept apart, since a word processor makes a table of them."""

    def __init__(self, puzzle, style, x, y, cell, solved):
        self.puzzle, self.style, self.x, self.y, self.cell = puzzle, style, x, y, cell
        self.fills, self.rules, self.texts, self.under, self.over = {}, {}, {}, [], []
        self._grid()
        self._clues()
        if solved:
            self._answer()
            self._decoration()

    def box(self, margin=0):
        p = self.puzzle
        return (*self.at(-margin, -margin), *self.at(p.rows + margin, p.columns + margin))

    def at(self, r, c):
        return self.x + c * self.cell, self.y + r * self.cell

    def shapes(self):
        for cell, fill in self.fills.items():
            yield rectangle(*self.at(*cell), self.cell, self.cell, fill=fill)
        yield from self.under
        rules = self.rules
        if self.style.tiles and self.puzzle.ruling != "dots":
            thin = self.style.thin * self.cell
            for cell in self.puzzle.cells:
                yield rectangle(*self.at(*cell), self.cell, self.cell, thin, None, self.style.inner)
            rules = {border: pen for border, pen in rules.items() if pen[0] > thin}
        for pen, borders in groupby(sorted(rules, key=rules.get), rules.get):
            for run in _runs(borders):
                yield Path([self.at(*end) for end in run], pen[0], pen[1], dash=pen[2])
        yield from self.texts.values()
        yield from self.over

    def _path(self, cell, offsets, width=0, colour=BLACK, **more):
        points = [self.at(cell[0] + 0.5 + down, cell[1] + 0.5 + across) for across, down in offsets]
        return Path(points, width * self.cell, colour, **more)

    def _disc(self, cell, radius, fill, width=0, colour=BLACK):
        middle = self.at(cell[0] + 0.5, cell[1] + 0.5)
        return Disc(*middle, radius * self.cell, fill, width * self.cell, colour)

    def _text(self, r, c, text, size, font, colour, anchor=0.5):
        size *= self.cell * (0.82 if len(text) > 1 else 1)
        return Text(*self.at(r, c), text, size, font, colour, anchor)

    def _grid(self):
        p, s = self.puzzle, self.style
        for cells, fill in ((p.cells, s.paper), ([*p.grey, *p.sums], s.grey), (p.black, s.ink)):
            self.fills |= dict.fromkeys(sorted(cells), fill) if fill else {}
        if p.ruling == "dots":
            for r in range(p.rows + 1):
                for c in range(p.columns + 1):
                    self.over.append(Disc(*self.at(r, c), 0.07 * self.cell, s.ink))
            return
        dash = s.dash * self.cell * (p.ruling == "light")
        for cell in p.cells:
            self.rules |= {b: (s.thin * self.cell, s.inner, dash) for _, b in sides(cell)}
        self.rules |= dict.fromkeys(p.walls | outline(p.cells), (s.bold * self.cell, s.ink, 0))

    def _clues(self):
        p, s = self.puzzle, self.style
        for (r, c), text in p.texts.items():
            colour = WHITE if (r, c) in p.black else s.ink
            size = s.size * (0.8 if (r, c) in p.signs else 1)
            self.texts[r, c] = self._text(r + 0.5, c + 0.5, text, size, s.font, colour)
        for (r, c), text in p.corners.items():
            size = 0.26 if p.cages else 0.36
            self.over.append(self._text(r + 0.25, c + 0.13, text, size, s.font, s.ink, 0))
        for (r, c), (down, across) in p.sums.items():
            self.over.append(self._path((r, c), [(-0.5, -0.5), (0.5, 0.5)], s.thin, s.ink))
            self.over.append(self._text(r + 0.74, c + 0.3, down, 0.4, s.font, s.ink))
            self.over.append(self._text(r + 0.28, c + 0.7, across, 0.4, s.font, s.ink))
        for cell in p.cages:
            self.over += self._cage(cell)
        for cell, sign in p.signs.items():
            self.over += self._sign(cell, sign, s.ink)

    def _cage(self, cell):
        cages, (r, c) = self.puzzle.cages, cell

        def within(down, across):
            return cages.get((r + down, c + across)) == cages[cell]

        for down, across in STEPS.values():
            if not within(down, across):
                ends = []
                for a, b in ((across, down), (-across, -down)):
                    reach = (
                        (0.58 if within(down + a, across + b) else 0.5) if within(a, b) else 0.42
                    )
                    ends.append((0.42 * across + reach * b, 0.42 * down + reach * a))
                yield self._path(cell, ends, 0.015, self.style.ink, dash=0.07 * self.cell)

    def _sign(self, cell, sign, ink):
        name, _, way = sign.partition(" ")
        down, across = STEPS.get(way, (0, 0))

        def solid(offsets):
            return self._path(cell, offsets, fill=ink, closed=True)

        def turned(offsets):
            return [(a * across + b * abs(down), a * down - b * abs(across)) for a, b in offsets]

        if name in ("white", "black"):
            yield self._disc(cell, 0.33, WHITE if name == "white" else ink, 0.04, ink)
        elif name == "arrow":
            yield self._path(cell, turned([(-0.3, 0.34), (0.15, 0.34)]), 0.035, ink)
            yield solid(turned([(0.34, 0.34), (0.12, 0.26), (0.12, 0.42)]))
        elif name == "tree":
            yield self._path(cell, [(0, 0), (0, 0.36)], 0.09, ink)
            yield self._disc((cell[0] - 0.1, cell[1]), 0.25, self.style.grey, 0.04, ink)
        elif name == "water":
            for y in (-0.12, 0.12):
                wave = [(i / 20, y + 0.06 * sin(i)) for i in range(-6, 7)]
                yield self._path(cell, wave, 0.04, ink)
        elif way == "m":
            yield solid([(-0.4, -0.4), (0.4, -0.4), (0.4, 0.4), (-0.4, 0.4)])
        else:
            yield self._disc(cell, 0.4, ink)
            if way in STEPS:
                yield solid(turned([(0, -0.4), (-0.4, -0.4), (-0.4, 0.4), (0, 0.4)]))

    def _answer(self):
        p, s = self.puzzle, self.style
        for (r, c), value in (p.answer.get("number", {}) | p.answer.get("letter", {})).items():
            self.texts[r, c] = self._text(
                r + 0.5, c + 0.5, str(value), s.answer_size, s.answer_font, s.answer
            )
        for cell in p.answer.get("shade", ()):
            self._shade(cell)
        for run in _runs(p.answer.get("line", ())):
            ends = [self.at(r + 0.5, c + 0.5) for r, c in run]
            self.under.append(Path(ends, s.pen * self.cell, s.answer))
        self._borders(p.answer.get("border", ()))
        for cell, symbol in p.answer.get("symbol", {}).items():
            fill = WHITE if s.hollow else s.answer
            if symbol == "circle":
                self.over.append(self._disc(cell, 0.3, fill, 0.05, s.answer))
                continue
            radii = (0.38, 0.16) * 5 if symbol == "star" else (0.36,) * 3
            turn = 2 * pi / len(radii)
            points = [(k * sin(i * turn), 0.04 - k * cos(i * turn)) for i, k in enumerate(radii)]
            self.over.append(self._path(cell, points, 0.04, s.answer, fill=fill, closed=True))

    def _shade(self, cell):
        p, s = self.puzzle, self.style
        if p.ships:
            self.over += self._sign(cell, f"ship {p.ships[cell]}", s.shade)
        elif s.inset:
            corner, side = self.at(cell[0] + s.inset, cell[1] + s.inset), 1 - 2 * s.inset
            self.under.append(rectangle(*corner, side * self.cell, side * self.cell, fill=s.shade))
        else:
            self.fills[cell] = s.shade

    def _borders(self, borders):
        self.rules |= dict.fromkeys(borders, (self.style.pen * self.cell, self.style.answer, 0))

    def _decoration(self):
        p, s = self.puzzle, self.style
        marked = {site for marks in p.answer.values() for site in marks}
        empty = [cell for cell in p.cells if cell not in marked and cell not in p.texts]
        wanted = {(p.genre, name) for name in s.decoration}
        if ("akari", "beams") in wanted:
            for r, c in sorted(marked):
                for down, across in STEPS.values():
                    far = 1
                    while (r + far * down, c + far * across) in set(p.cells) - p.black:
                        far += 1
                    end = (far - 0.7) * across, (far - 0.7) * down
                    self.under.append(self._path((r, c), [(0, 0), end], 0.03, s.answer))
        if ("slitherlink", "inside") in wanted:
            self.fills |= dict.fromkeys(p.others[0]["shade"], s.tint)
        if ("fillomino", "borders") in wanted:
            self._borders(p.others[0]["border"])
        if wanted & {("nurikabe", "dots"), ("lits", "dots"), ("star-battle", "dots")}:
            self.over += [self._disc(cell, 0.06, s.answer) for cell in empty]
        if ("easy-as-abc-numbers", "blanks") in wanted:
            self.over += [
                self._path(cell, [(-0.15, 0), (0.15, 0)], 0.05, s.answer) for cell in empty
            ]
        if ("hitori", "rings") in wanted:
            unshaded = [cell for cell in p.cells if cell not in marked]
            self.over += [self._disc(cell, 0.42, None, 0.025, s.answer) for cell in unshaded]


def moved(shape, across, down):
    if isinstance(shape, Path):
        return replace(shape, points=[(x + across, y + down) for x, y in shape.points])
    return replace(shape, x=shape.x + across, y=shape.y + down)


def _runs(edges):
    """The ends of each straight run of edges."""
    edges = set(edges)
    for a, b in sorted(edges):
        down, across = b[0] - a[0], b[1] - a[1]
        if ((a[0] - down, a[1] - across), a) not in edges:
            while (b, (b[0] + down, b[1] + across)) in edges:
                b = b[0] + down, b[1] + across
            yield a, b
