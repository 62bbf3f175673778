"""What a solution adds to its puzzle. All of its ink must be accounted for."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import chain, product

import cv2
import numpy as np

from judge.puzzles.boards.drawing import Box
from judge.puzzles.boards.sites import Cell, Edge, Site
from judge.puzzles.geometries.grid import DOWN, RIGHT, cells_beside, sides_of, step
from scanner.booklets.keys import ruling, writing
from scanner.booklets.keys.clues import Seen, on_ruling
from scanner.booklets.keys.figures import HALF, Type, corner, tiles
from scanner.booklets.keys.fills import RADIUS, Fill, fills, ringed
from scanner.booklets.keys.writing import Written
from scanner.reading.canvas import CELL, Floats, square


@dataclass
class Added:
    cells: set[Cell]
    """Those that can be marked."""
    clues: dict[Cell, str]
    """Each cell that the puzzle prints in, with its number or letter if that is known."""
    fills: dict[Cell, Fill] = field(default_factory=dict)
    lines: dict[Edge, ruling.Stroke] = field(default_factory=dict)
    borders: set[Edge] = field(default_factory=set)
    strokes: dict[Cell, str] = field(default_factory=dict)
    written: dict[Cell, Written] = field(default_factory=dict)
    unsure: set[Site] = field(default_factory=set)
    unexplained: set[Cell] = field(default_factory=set)
    outside: bool = False
    """Whether it also writes beside the grid."""


def added_by(puzzle: Seen, solution: Seen) -> Added:
    grid = puzzle.figure.grid
    before, after = puzzle.figure.ink(), solution.figure.ink()
    printed = cv2.dilate(before, square(5))
    board = set(puzzle.figure.cells())
    inked = tiles(before)[..., 12:-12, 12:-12].max(axis=(2, 3)) > 0.15
    clues = {cell: "" for cell in board if inked[cell]} | dict(grid.texts)
    clues |= {cell: word.text for cell, word in puzzle.words.items() if cell in board}
    pearls = ringed(before) & board
    added = Added(board - grid.closed, dict.fromkeys(pearls, "") | clues)
    _find_fills(added, puzzle, printed, after)
    _find_lines(added, before, after, board, pearls)
    _find_borders(added, puzzle, solution, board)
    added.outside = _adds_outside(solution, before, after, board)

    under = _drawn(added, after)
    # A clue may be darker in the solution than in the puzzle, but a digit on a tint is not a clue.
    known = np.maximum(np.where(printed > 0.45, 1, printed), under)
    _cover_clues(known, puzzle, solution)
    rest, whole = (after - known).clip(0), (after - under).clip(0)
    for cell, fill in added.fills.items():
        if fill.shape in ("plain", "disc") and fill.tone > 0.55 and cell not in clues:
            white = (fill.tone - tiles(after)[cell]).clip(0) * (RADIUS < 0.28)
            tiles(rest)[cell] = tiles(whole)[cell] = white
    if added.lines:  # The inside of a loop may be tinted from the middle of a cell.
        rest = np.minimum(rest, (after - _tints(after)).clip(0))
    rest[on_ruling(rest.shape, 4)] = 0
    _find_strokes(added, tiles(rest))
    _find_writing(added, solution, puzzle, tiles(rest), tiles(whole), tiles(known) < 0.3)

    for (a, b), (_, reach, _) in added.lines.items():
        if reach <= 3:  # A beam of light runs on to the wall.
            x, y = 0.4 * CELL * (b[1] - a[1]), 0.4 * CELL * (b[0] - a[0])
            box = _between(a, b).grown(reach + 2)
            rest[
                Type("", Box(box.left - x, box.top - y, box.right + x, box.bottom + y)).pixels()
            ] = 0
    left = tiles(rest)[..., 6:-6, 6:-6]
    odd = ((left > 0.25).sum(axis=(2, 3)) > 9) | ((left > 0.08).sum(axis=(2, 3)) > 200)
    added.unexplained = {cell for cell in added.cells if odd[cell]}
    for cell in pearls if added.lines else ():  # A pearl may be drawn larger or smaller.
        if added.written.get(cell, Written("")).text in ("circle", "blob"):
            del added.written[cell]
        if added.fills.get(cell, Fill("", 0)).shape == "disc":
            del added.fills[cell]
    return added


def _find_fills(added: Added, puzzle: Seen, printed: Floats, after: Floats) -> None:
    found = fills(printed, after, added.cells)
    if all(max(0.06, it.tone - 0.25) < puzzle.tones[cell] for cell, it in found.items()):
        for cell, fill in found.items():  # The puzzle's own tints, only darker.
            np.maximum(tiles(printed)[cell], fill.tone, out=tiles(printed)[cell])
    else:
        added.fills = found


def _find_lines(
    added: Added, before: Floats, after: Floats, board: set[Cell], pearls: set[Cell]
) -> None:
    floor = np.zeros(tiles(before).shape[:2], np.float32)
    for cell, fill in added.fills.items():
        floor[cell] = {"plain": fill.tone, "hatched": 1}.get(fill.shape, 0)
    discs = {cell for cell, it in added.fills.items() if it.shape == "disc" and it.tone > 0.55}
    for link, stroke in ruling.lines(before, after, floor).items():
        if board.issuperset(link) and not discs.issuperset(link):
            added.lines[link] = stroke
            for cell in added.fills.keys() & link:  # Broad lines fill the cell where they meet.
                if stroke.reach > 6 and abs(added.fills[cell].tone - stroke.darkness) < 0.06:
                    del added.fills[cell]
    met = Counter(chain(*added.lines))
    if any(met[cell] == 2 for cell in pearls):  # Pearls that nearly touch hide their line.
        for a, by in product(sorted(pearls), (DOWN, RIGHT)):
            link = a, step(a, by)
            if link not in added.lines and all(it in pearls and met[it] < 2 for it in link):
                added.lines[link] = min(added.lines.values())
                added.unsure.add(link)
                met.update(link)


def _find_borders(added: Added, puzzle: Seen, solution: Seen, board: set[Cell]) -> None:
    dark = (cell for cell, it in added.fills.items() if it.shape == "hatched" or it.tone > 0.6)
    blurred = {side for cell in (*dark, *puzzle.figure.grid.closed) for side in sides_of(cell)}
    weights = {it: weight for it, weight in solution.weights.items() if it not in blurred}
    heavy, between = ruling.bold(weights, board, solution.tones)
    walls = puzzle.walls | puzzle.figure.grid.walls
    frame = {it for it in weights if len(board.intersection(cells_beside(it))) == 1}
    framed = np.median([puzzle.weights.get(it, 9) for it in frame] or [9]) > 0.5
    if framed and (frame <= heavy or frame & ruling.bold(puzzle.weights, board, puzzle.tones)[0]):
        walls |= frame
    added.borders = {it for it in heavy - walls if puzzle.weights.get(it, 99) < 0.8 * weights[it]}
    if added.borders <= frame or _is_uneven_ruling(added.borders - frame, solution, walls | frame):
        added.borders = set()
    if added.borders:
        added.unsure |= between - walls


def _is_uneven_ruling(borders: set[Edge], solution: Seen, walls: frozenset[Edge]) -> bool:
    """A scan widens some thin lines by a pixel. Those stay light, and they enclose nothing."""
    if not solution.figure.scanned:
        return False
    weights, met = solution.weights, Counter(chain(*borders, *walls))
    loose = sum(met[point] == 1 for point in chain(*borders))
    thin = np.quantile([w for it, w in weights.items() if w > 0.2 and it not in walls] or [0], 0.1)
    printed = np.median([weights[it] for it in walls if it in weights] or [0])
    ours = np.median([weights[it] for it in borders])
    return bool(loose > len(borders) / 5 and ours < max(1.7 * thin, thin + 0.55 * (printed - thin)))


def _adds_outside(solution: Seen, before: Floats, after: Floats, board: set[Cell]) -> bool:
    rows, columns = solution.figure.size
    area, added = solution.figure.area, 0
    for cell in set(product(range(-1, rows + 1), range(-1, columns + 1))) - board:
        x, y = (it + HALF for it in corner(cell))
        if area.left < x < area.right and area.top < y < area.bottom:
            own, wide = (Type("", Box(x, y, x, y)).pixels(reach) for reach in (8, 16))
            added += bool(after[own].max() > 0.35 and before[wide].max() < 0.15)
    return added > 1


def _between(a: Cell, b: Cell) -> Box:
    return Box(*(it + HALF for it in (*corner(a), *corner(b))))


def _drawn(added: Added, after: Floats) -> Floats:
    """As dark as the fills, lines and borders may be at each pixel."""
    under = np.zeros_like(after)
    for cell, fill in added.fills.items():
        tile = tiles(under)[cell]
        tile[:] = fill.tone if fill.shape in ("plain", "disc") else 1
        if fill.shape == "disc":
            tile[RADIUS > 0.25] = 1
    turns: dict[Cell, list[Cell]] = {}
    for (a, b), (_, reach, darkness) in added.lines.items():
        part = under[Type("", _between(a, b).grown(reach + 2)).pixels()]
        np.maximum(part, darkness + 0.1 if darkness < 0.5 else 1, out=part)
        turns.setdefault(a, []).append(b)
        turns.setdefault(b, []).append(a)
    for (r, c), others in turns.items():
        down, across = (sum(it) for it in zip(*((y - r, x - c) for y, x in others), strict=True))
        if len(others) == 2 and down and across:  # The corner may be rounded.
            (x, y), tile = corner((r, c)), tiles(under)[r, c]
            quarter = tile[HALF if down > 0 else HALF - 13 :, HALF if across > 0 else HALF - 13 :]
            quarter[:13, :13] = under[y + HALF, x + HALF]
    for a, b in added.borders:
        under[Type("", Box(*corner(a), *corner(b))).pixels(7)] = 1
    return under


def _tints(ink: Floats) -> Floats:
    wide = cv2.morphologyEx(ink, cv2.MORPH_OPEN, square(17))
    return np.asarray(cv2.dilate(np.where(wide < 0.45, wide, 0), square(5)))


def _cover_clues(known: Floats, puzzle: Seen, solution: Seen) -> None:
    """A solution may set the clues in other type."""
    rows, columns = puzzle.figure.size
    for cell in {*puzzle.words, *dict(puzzle.figure.grid.texts)}:
        word, other = puzzle.words.get(cell), solution.words.get(cell)
        if word and other and (word.text == other.text or "?" in word.text + other.text):
            known[other.pixels(2)] = 1
        elif 0 <= cell[0] < rows and 0 <= cell[1] < columns:
            tile = tiles(known)[cell]
            tile[:] = cv2.dilate(np.where(RADIUS < 0.36, tile, 0), square(7)).clip(tile)
    small: dict[str, list[Box]] = {}
    for text, box in puzzle.figure.characters:
        small.setdefault(text, []).append(box)
    for it in solution.figure.characters:
        if any(
            max(abs(a - b) for a, b in zip(box, it.box, strict=True)) < 6
            for box in small.get(it.text, ())
        ):
            known[it.pixels(2)] = 1


def _find_strokes(added: Added, rest: Floats) -> None:
    """Diagonals from corner to corner."""
    y, x = np.mgrid[:CELL, :CELL]
    for name, away in (("falling", np.abs(x - y)), ("rising", np.abs(x + y + 1 - CELL))):
        ridge = rest[..., (away <= 2) & (y >= 6) & (y < CELL - 6)].reshape(*rest.shape[:2], -1, 5)
        inked = ridge.max(axis=3) > 0.25
        drawn = inked[..., 5:-5].all(axis=2) & (inked[..., 0] | inked[..., -1])
        for cell in added.cells:
            if drawn[cell] and (rest[cell][(away > 7) & (RADIUS < 0.4)] > 0.25).sum() < 10:
                added.strokes[cell] = name
                rest[cell][away <= 7] = 0


def _find_writing(
    added: Added, solution: Seen, puzzle: Seen, rest: Floats, whole: Floats, bare: Floats
) -> None:
    taken = {*puzzle.words, *dict(puzzle.figure.grid.texts)}
    shapes, covered = {}, {}
    ends = Counter(chain.from_iterable(added.lines))
    for cell in sorted(added.cells):
        if found := writing.shape_in(rest[cell], whole[cell]):
            shapes[cell], covered[cell] = found
    free = added.cells - taken
    typed = {it: word for it, word in solution.typed.items() if it in free}
    added.written = writing.believed(typed, shapes)
    for cell in added.written:
        (left, top), box = corner(cell), typed[cell].box
        moved = Box(box.left - left, box.top - top, box.right - left, box.bottom - top)
        rest[cell][Type("", moved).pixels(2)] = 0
    read = writing.read_shapes({c: it for c, it in shapes.items() if c not in added.written})
    crossed = {
        cell
        for cell in read.keys() - added.fills.keys() - taken - ends.keys()
        if (covered[cell] & ~bare[cell] & (RADIUS < 0.33)).sum() > 25
    }
    read |= writing.by_twins(read, crossed, rest, bare)
    for cell, mark in read.items():
        # What is left beside a clue or a line is seldom a mark, unless it plainly is one.
        crowded = cell in taken or cell in ends
        if not crowded or (mark.sure and (cell not in taken or mark.text in ("circle", "cross"))):
            added.written[cell] = mark
            rest[cell][covered[cell]] = 0
