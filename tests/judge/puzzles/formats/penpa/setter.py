"""Draws a puzzle's clues in Penpa+ as a setter would, from the link format alone."""

import json
import math
from collections import defaultdict
from itertools import pairwise

from judge.puzzles.boards.areas import areas
from judge.puzzles.clues.outside import Outside
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.regions import Regions, Walls
from judge.puzzles.clues.signs import UNKNOWN, Block, Circled, Cluster, Numbers, Symbol
from judge.puzzles.geometries.panels import Panels
from tests.judge.puzzles.formats.penpa.packed import SITE, lines_of, pack

DRAWN = (InCells, Outside, Regions, Walls)
MARGIN = 24
INKS = {"black": 1, "green": 2, "blue": 9, "red": 10}
ARROWS = ("left", "nw", "up", "ne", "right", "se", "down", "sw")
SHIPS = ("single", "middle", "left", "top", "right", "bottom", "water")
FILLS = {"block": 4, "grey": 8, "slope": 8, "summit": 4}
SYMBOLS = {
    **dict.fromkeys(("white", "circle"), (1, "circle_M")),
    **dict.fromkeys(("black", "blob", "ball"), (2, "circle_M")),
    **dict.fromkeys(("fish", "bridge", "target"), (1, "diamond_M")),
    **{name: (n, "line") for n, name in enumerate(("gate-across", "gate-down"), 1)},
    **{name: (n, "arrow_S") for n, name in enumerate(ARROWS, 1)},
    "tree": (1, "tents"),
    "star": (2, "star"),
    "cross": (4, "ox_B"),
    "plus": (2, "math"),
    "minus": (3, "math"),
}


class Setter:
    def __init__(self, puzzle):
        self.puzzle, self.grid = puzzle, puzzle.geometry
        self.nx, self.ny = self.grid.width + 2 * MARGIN, self.grid.height + 2 * MARGIN
        self.count = (self.nx + 4) * (self.ny + 4)
        self.layer = defaultdict(dict)
        self.origins = self.grid.origins if isinstance(self.grid, Panels) else [(0, 0)]
        for name, clue in puzzle.declared().items():
            value = getattr(puzzle, name)
            if isinstance(clue, InCells):
                self.in_cells(clue, value)
            elif isinstance(clue, Outside):
                self.outside(clue, value)
            elif isinstance(clue, Regions):
                home = {cell: region for region in value for cell in region}
                parted = [(a, b) for a, b in self.grid.links if home.get(a) != home.get(b)]
                self.edges(edge for link in parted for edge in self.grid.parting(*link))
            elif isinstance(clue, Walls):
                self.edges(value)

    def link(self):
        cells = [self.id(c + 0.5, r + 0.5) for r, c in self.grid.cells]
        lines = lines_of(self.layer)
        lines[0] = lines[0].replace("4,4", f"{self.nx},{self.ny}", 1)
        lines[1] = json.dumps([MARGIN] * 4)
        lines[5] = json.dumps([b - a for a, b in pairwise([0, *cells])])
        return f"{SITE}m=edit&p=" + pack("\n".join(lines))

    def id(self, x, y):
        run = {(0.5, 0.5): 0, (0, 0): 1, (0.5, 0): 2, (0, 0.5): 3}[x % 1, y % 1]
        r, c = math.ceil(y) + 1 + MARGIN, math.ceil(x) + 1 + MARGIN
        return run * self.count + r * (self.nx + 4) + c

    def edges(self, edges):
        for a, b in edges:
            self.layer["lineE"][f"{self.id(*a[::-1])},{self.id(*b[::-1])}"] = 2

    def write(self, k, text, style=1, mode="1"):
        assert k not in self.layer["number"]
        self.layer["number"][k] = [str(text), style, mode]

    def stamp(self, k, number, family):
        assert k not in self.layer["symbol"]
        self.layer["symbol"][k] = [number, family, 1]

    def small(self, k, run, texts):
        for which, text in texts.items():
            self.layer["numberS"][run * self.count + 4 * k + which] = [str(text), 1]

    def in_cells(self, clue, value):
        if clue.name == "cages":
            touching = {
                a: [b for b in self.grid.around(a) if value.get(b) == value[a]] for a in value
            }
            cages = areas(value, touching)
            self.layer["killercages"] = [[self.id(c + 0.5, r + 0.5) for r, c in it] for it in cages]
            return
        twice = type(clue).__name__ == "InBothGrids"
        for site, sign in value.items():
            x, y = clue.at(site, self.puzzle)
            for r, c in self.origins if twice else [(0, 0)]:
                self.sign(self.id(x + c, y + r), clue.sign, sign)

    def outside(self, clue, value):
        side = clue.linked or clue.side
        dx, dy = {"top": (0, -1), "bottom": (0, 1), "left": (-1, 0), "right": (1, 0)}[side]
        inset = getattr(self.puzzle, "margin", 0) if self.puzzle.id == "sky-anglers" else 0
        far = self.grid.width if dx else self.grid.height
        first = far + 0.5 - inset if dx + dy > 0 else inset - 0.5
        pen = getattr(clue, "pen", None)
        for index, sign in value.items():
            for _, shift in self.origins if dy else [(0, 0)]:
                along = clue.at(index, self.puzzle)[bool(dx)] + shift
                texts = [clue.sign.format(sign)]
                if isinstance(clue.sign, Numbers):
                    texts = texts[0].split(",")[:: dx + dy]
                out = 0 if pen or clue.linked else clue.rank
                for text in texts:
                    while True:
                        depth = first + out * (dx + dy)
                        k = self.id(depth, along) if dx else self.id(along, depth)
                        if k not in self.layer["number"]:
                            break
                        out += 1
                    self.write(k, text, INKS[pen or "black"])

    def sign(self, k, sign, value):
        kind, text = type(sign).__name__, sign.format(value)
        if isinstance(sign, Symbol) or value == "tree":
            self.symbol(k, kind, value, text)
        elif isinstance(sign, Block) and value == UNKNOWN:
            self.layer["surface"][k] = 4
        elif kind == "Block":
            self.layer["surface"][k] = 4
            self.write(k, text, 4)
        elif isinstance(sign, Cluster):
            self.write(k, text.replace(",", ""), mode="4")
        elif kind == "Rose":
            self.stamp(k, 1, "compass")
            self.small(k, 8, {i: n for i, n in zip((0, 3, 2, 1), value, strict=True) if n >= 0})
        elif kind == "Totals":
            self.stamp(k, 1 if any(value) else 2, "kakuro")
            self.small(k, 4, {i: n for i, n in zip((1, 2), value, strict=True) if n})
        elif kind == "CageTotal":
            self.small(k, 4, {0: value})
        elif kind == "Arrowed" and text == "#":
            self.layer["surface"][k] = 8
        elif kind == "Arrowed":
            arrow = {"up": "_0", "left": "_1", "right": "_2", "down": "_3", "": ""}[value[0]]
            self.write(k, text.rstrip("^v<>") + arrow, 4 if k in self.layer["surface"] else 1, "2")
        elif kind == "Chessman":
            self.write(k, text[1], 6 if text[0] == "w" else 7)
        else:
            ringed = isinstance(sign, Circled) or kind in ("Operation", "_Length") or "(" in text
            self.write(k, text.strip("()"), 6 if ringed else 1)

    def symbol(self, k, kind, value, text):
        if kind.endswith("Segment") and value in SHIPS:
            self.stamp(k, SHIPS.index(value) + 1, "battleship_B")
        elif kind == "End" and value in INKS:
            self.write(k, text.upper(), INKS[value])
        elif kind == "_Course" and value == "start":
            self.stamp(k, 1, "circle_L")
        elif value in FILLS:
            self.layer["surface"][k] = FILLS[value]
        elif value in SYMBOLS:
            self.stamp(k, *SYMBOLS[value])
        else:
            self.write(k, text.upper())
