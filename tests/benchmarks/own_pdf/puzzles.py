"""Published puzzles as a typesetter needs them: what is printed, and what a solution adds."""

import json
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import product

STEPS = {"n": (-1, 0), "e": (0, 1), "s": (1, 0), "w": (0, -1)}


@dataclass
class Puzzle:
    genre: str
    rows: int
    columns: int
    ruling: str = "solid"
    """Or "dots", or "light" where a look may dash the inner lines."""
    absent: set = field(default_factory=set)
    black: set = field(default_factory=set)
    grey: set = field(default_factory=set)
    texts: dict = field(default_factory=dict)
    """Outside clues are in row or column -1, or one past the last."""
    corners: dict = field(default_factory=dict)
    sums: dict = field(default_factory=dict)
    signs: dict = field(default_factory=dict)
    walls: set = field(default_factory=set)
    cages: dict = field(default_factory=dict)
    answer: dict = field(default_factory=dict)
    """Marks by their kind."""
    others: list = field(default_factory=list)
    """Other answers that are true, and that settle the puzzle."""
    ships: dict = field(default_factory=dict)

    @property
    def cells(self):
        every = product(range(self.rows), range(self.columns))
        return [cell for cell in every if cell not in self.absent]

    @property
    def margin(self):
        """The cells that outside clues take on each side."""
        return int(bool(set(self.texts) - set(self.cells)))


def sides(cell):
    """The neighbour across each side of a cell, and the border there."""
    r, c = cell
    yield (r - 1, c), ((r, c), (r, c + 1))
    yield (r + 1, c), ((r + 1, c), (r + 1, c + 1))
    yield (r, c - 1), ((r, c), (r + 1, c))
    yield (r, c + 1), ((r, c + 1), (r + 1, c + 1))


def outline(cells):
    cells = set(cells)
    return {border for cell in cells for other, border in sides(cell) if other not in cells}


def _partings(regions):
    return {
        border
        for cell, region in regions.items()
        for other, border in sides(cell)
        if regions.get(other, region) != region
    }


def _table(lines):
    every = (((r, c), token) for r, line in enumerate(lines) for c, token in enumerate(line))
    return {cell: token for cell, token in every if token != "-"}


def _where(table, *tokens):
    return {cell for cell, token in table.items() if token in tokens}


def _plain(sites):
    return dict.fromkeys(sorted(sites), 1)


def _write(p, solved):
    p.answer = {"number": {at: int(n) for at, n in solved.items() if at not in p.texts}}


def _outside(p, lines, order):
    for side, line in zip(order, lines, strict=False):
        for i, clue in enumerate(line):
            at = {"n": (-1, i), "s": (p.rows, i), "w": (i, -1), "e": (i, p.columns)}[side]
            if clue != "-":
                p.texts[at] = clue.upper()
    return _table(lines[len(order) :])


def _boxes(p):
    high, wide = {4: (2, 2), 6: (2, 3), 8: (2, 4)}.get(p.rows, (3, 3))
    p.walls = _partings({(r, c): (r // high, c // wide) for r, c in p.cells})


def _cut_away(p):
    """Leaves out the black cells that reach the frame, as setters do, unless the box shrinks."""
    inside, gone = set(p.cells), set()
    while more := {c for c in p.black - gone if any(o not in inside - gone for o, _ in sides(c))}:
        gone |= more
    rows, columns = map(set, zip(*(inside - gone), strict=True))
    if (len(rows), len(columns)) == (p.rows, p.columns):
        p.absent, p.black = gone, p.black - gone


def _sudoku(p, lines, solved):
    given = _table(lines)
    p.absent, p.grey = set(p.cells) - set(solved), _where(given, "E")
    p.texts = {at: n for at, n in given.items() if n.isdigit()}
    _boxes(p)
    _write(p, solved)


def _killer(p, lines, solved):
    p.corners, p.cages = _table(lines[: p.rows]), _table(lines[p.rows :])
    _boxes(p)
    _write(p, solved)


def _jigsaw(p, lines, solved):
    p.texts, p.walls = _table(lines[: p.rows]), _partings(_table(lines[p.rows :]))
    _write(p, solved)


def _skyscrapers(p, lines, solved):
    p.texts.update(_outside(p, lines, "nswe"))
    _write(p, solved)


def _abc(p, lines, solved):
    given = _outside(p, lines, "nswe")
    p.texts.update({at: letter.upper() for at, letter in given.items()})
    p.answer = {"letter": {at: letter.upper() for at, letter in solved.items() if at not in given}}


def _kakuro(p, lines, solved):
    p.sums = {at: clue.split(",") for at, clue in _table(lines).items() if "," in clue}
    p.black = set(p.cells) - set(solved) - set(p.sums)
    _cut_away(p)
    _write(p, solved)


def _fillomino(p, lines, solved):
    p.texts, p.ruling = _table(lines), "light"
    _write(p, solved)
    p.others = [{"border": _plain(_partings(solved))}]


def _shikaku(p, lines, solved):
    p.texts, p.ruling = _table(lines), "light"
    p.answer = {"border": _plain(_partings(solved))}


def _shading(p, lines, solved):
    p.texts = _table(lines)
    p.answer = {"shade": _plain(_where(solved, "x"))}


def _rooms(p, lines, solved):
    p.corners, p.walls = _table(lines[: -p.rows]), _partings(_table(lines[-p.rows :]))
    p.answer = {"shade": _plain(solved)}


def _loop(p, solved):
    links = {
        tuple(sorted([(r, c), (r + STEPS[way][0], c + STEPS[way][1])]))
        for (r, c), ways in solved.items()
        for way in ways
        if way in STEPS
    }
    p.ruling, p.answer = "light", {"line": _plain(links)}


def _masyu(p, lines, solved):
    p.signs = {at: {"w": "white", "b": "black"}[pearl] for at, pearl in _table(lines).items()}
    _loop(p, solved)


def _simple_loop(p, lines, solved):
    p.black = set(_table(lines))
    _cut_away(p)
    _loop(p, solved)


def _yajilin(p, lines, solved):
    for at, clue in _table(lines).items():
        if clue[-1] in STEPS:
            p.texts[at], p.signs[at] = clue[:-1], f"arrow {clue[-1]}"
        else:
            p.grey.add(at)
    _loop(p, solved)
    p.others = [dict(p.answer)]
    p.answer["shade"] = _plain(_where(solved, "x") - set(_table(lines)))


def _slitherlink(p, lines, solved):
    p.texts, p.ruling = _table(lines), "dots"
    p.answer, p.others = {"border": _plain(outline(solved))}, [{"shade": _plain(solved)}]


def _place(p, cells, symbol):
    p.answer = {"symbol": dict.fromkeys(sorted(cells), symbol)}


def _akari(p, lines, solved):
    given = _table(lines)
    p.black, p.texts = set(given), {at: n for at, n in given.items() if n in "01234"}
    _place(p, _where(solved, "o"), "circle")


def _star_battle(p, lines, solved):
    p.walls = _partings(_table(lines))
    _place(p, solved, "star")


def _tents(p, lines, solved):
    p.signs = dict.fromkeys(_where(_outside(p, lines, "nw"), "x"), "tree")
    _place(p, _where(solved, "o"), "triangle")


def _battleships(p, lines, solved):
    given = _outside(p, lines, "se")
    p.signs = {at: "water" if part == "x" else f"ship {part}" for at, part in given.items()}
    p.ships = {at: part for at, part in solved.items() if at not in given and part != "x"}
    p.answer = {"shade": _plain(p.ships)}


GENRES = {
    "sudoku-odd-even": _sudoku,
    "sudoku-samurai": _sudoku,
    "sudoku-killer": _killer,
    "jigsaw-sudoku": _jigsaw,
    "suguru": _jigsaw,
    "skyscrapers": _skyscrapers,
    "easy-as-abc-numbers": _abc,
    "kakuro": _kakuro,
    "fillomino": _fillomino,
    "shikaku": _shikaku,
    "nurikabe": _shading,
    "hitori": _shading,
    "heyawake": _rooms,
    "lits": _rooms,
    "masyu": _masyu,
    "simple-loop": _simple_loop,
    "yajilin": _yajilin,
    "slitherlink": _slitherlink,
    "akari": _akari,
    "star-battle": _star_battle,
    "tents": _tents,
    "battleships": _battleships,
}


def _read(genre, line):
    row = json.loads(line)
    split = partial(map, str.split)
    problem, solution = (list(split(row[k].strip().splitlines())) for k in ("problem", "solution"))
    puzzle = Puzzle(genre, *map(int, problem[0][:2]))
    GENRES[genre](puzzle, problem[1:], _table(solution[1:]))
    return puzzle


@cache
def published(data, genre, half):
    """Of the sizes that a round holds, smallest first. `half` is 0 or 1."""
    (path,) = (data / "puzzles").glob(f"**/solved/{genre}.jsonl")
    every = [_read(genre, line) for line in path.read_text("utf-8").splitlines()]
    some = sorted(every, key=lambda p: max(p.rows, p.columns))[half::2]
    return [p for i, p in enumerate(some) if i < 6 or max(p.rows, p.columns) <= 14]
