"""Sorts what a solution adds into layers, and tells the answer from its decoration."""

from collections import Counter
from collections.abc import Collection
from itertools import chain, pairwise
from typing import TypeAlias

from judge.puzzles.boards.layers import HALVES, Kind, Marks
from judge.puzzles.boards.sites import Cell, Edge, Site
from judge.puzzles.boards.symbols import TYPED
from judge.puzzles.geometries.grid import STEPS, cells_beside, sides_of, step
from scanner.booklets.found import FoundGrid, KeyLayer, Need
from scanner.booklets.keys.adding import Added
from scanner.booklets.keys.writing import DOT

Layers: TypeAlias = dict[Kind, Marks]

_NOTES = (DOT, "cross", "minus")
_BLACK = 0.55


def layers_of(added: Added, grid: FoundGrid) -> tuple[list[KeyLayer], set[Site], list[str]]:
    """With the sites that are unsure, and the doubts."""
    doubts: list[str] = []
    layers: Layers = {kind: {} for kind in Kind}
    layers[Kind.LINE] = {link: it.strands for link, it in added.lines.items()}
    layers[Kind.BORDER] = dict.fromkeys(added.borders, 1)
    layers[Kind.STROKE] = dict(added.strokes)
    signs = _sort_writing(added, layers)
    _sort_fills(added, layers, signs, doubts)
    _sort_signs(added, layers, signs, doubts)
    layers = {kind: marks for kind, marks in layers.items() if marks}
    needs = _needs(added, layers, grid, doubts)
    unsure = {*added.unsure, *added.unexplained, *_broken(added, layers, needs, grid)}
    unsure |= {cell for cell, it in added.written.items() if not it.sure}
    if added.unexplained:
        doubts.append("The solution has ink that this key does not explain.")
    if added.outside:
        doubts.append("The solution adds something beside the grid, which the key leaves out.")
    if not layers:
        doubts.append("Nothing that the solution adds to the puzzle was understood.")
    made = [
        KeyLayer(kind=kind, marks=tuple(sorted(marks.items())), need=needs[kind])
        for kind, marks in layers.items()
    ]
    return made, unsure, doubts


def _sort_writing(added: Added, layers: Layers) -> dict[Cell, str]:
    """Gives the signs, whose meaning depends on the rest."""
    texts = {it.text for it in added.written.values()}
    letters = {it for it in texts if len(it) == 1 and it.isalpha()}
    as_signs = {"O": "circle", "X": "cross"} if letters <= {"O", "X"} else {}
    if max(letters - {"X"}, default="") < "N":
        as_signs["X"] = "cross"
    signs = {}
    for cell, (text, _) in added.written.items():
        if text.isdigit():
            layers[Kind.NUMBER][cell] = int(text)
        elif text in letters and text not in as_signs:
            layers[Kind.LETTER][cell] = text
        else:
            signs[cell] = as_signs.get(text, text)
    return signs


def _sort_fills(added: Added, layers: Layers, signs: dict[Cell, str], doubts: list[str]) -> None:
    layers[Kind.HALF] = {cell: it.shape for cell, it in added.fills.items() if it.shape in HALVES}
    discs = {cell: it.tone for cell, it in added.fills.items() if it.shape == "disc"}
    tones = {c: it.tone for c, it in added.fills.items() if it.shape in ("plain", "hatched")}
    # A ship of one cell is a disc, and the middle of a longer one may be a small square.
    squares = [cell for cell, name in signs.items() if name == "square"]
    if any(abs(tone - other) < 0.1 for tone in discs.values() for other in tones.values()):
        tones, discs = tones | discs, {}
    if squares and (tones or len(set(signs.values()) - set(_NOTES)) == 1):
        tones |= dict.fromkeys(squares, max(tones.values(), default=1))
        for cell in squares:
            del signs[cell]
    two = bool(discs) and max(discs.values()) - min(discs.values()) > 0.3
    rings = "circle" in signs.values()
    for cell, tone in discs.items():
        if cell not in added.written:
            signs[cell] = "blob" if tone > _BLACK or (rings and not two) else "circle"
        elif cell in signs:
            added.unsure.add(cell)
    levels = sorted(tones.values())
    steps = [(a + b) / 2 for a, b in pairwise(levels) if b - a > 0.08]
    if len(tones) + len(discs) > 0.95 * len(added.cells):
        # Every cell is tinted, so the lightest tint is the paper.
        tones = {cell: it for cell, it in tones.items() if len(steps) == 1 and it > steps[0]}
    if steps and tones:
        doubts.append("The solution is shaded in several tones, which may mean different things.")
    layers[Kind.SHADE] = dict.fromkeys(tones, 1)


def _sort_signs(added: Added, layers: Layers, signs: dict[Cell, str], doubts: list[str]) -> None:
    counts = Counter(signs.values())
    main = {name for name in counts if name not in _NOTES}
    others = any(layers.values())
    if "plus" in main:
        main.add("minus")
    if main == {"circle"} and 0.5 < counts["cross"] / counts["circle"] < 2 and not others:
        main.add("cross")
        if not signs.keys() >= added.cells - added.clues.keys():
            doubts.append("The crosses were taken as part of the answer. They may be notes.")
    if not main and not others:
        main = set(counts) if DOT not in counts or len(counts) == 1 else set(counts) - {DOT}
        if len(counts) > 1 or main == {DOT}:
            doubts.append("The solution has only dots, dashes or crosses, which may be notes.")
    notes = {cell for cell, name in signs.items() if name not in main}
    marked = {*signs, *added.clues, *added.fills, *added.written, *chain(*added.lines)}
    if notes and len(added.cells - marked) > len(notes) / 4:
        doubts.append("Dots, dashes or crosses in some cells were taken as notes.")
    for cell in signs.keys() - notes:
        if signs[cell] in (*TYPED, DOT) and not (added.clues.get(cell) and others):
            layers[Kind.SYMBOL][cell] = "blob" if signs[cell] == DOT else signs[cell]
        elif not (signs[cell] == "circle" and layers[Kind.SHADE]):  # Rings on the white numbers.
            added.unexplained.add(cell)
    for cell in [cell for cell in layers[Kind.SYMBOL] if added.clues.get(cell)]:
        del layers[Kind.SYMBOL][cell]
        added.unexplained.add(cell)


def _needs(added: Added, layers: Layers, grid: FoundGrid, doubts: list[str]) -> dict[Kind, Need]:
    needs = dict.fromkeys(layers, Need.REQUIRED)
    shade, lines, borders, symbols = (
        layers.get(it, {}) for it in (Kind.SHADE, Kind.LINE, Kind.BORDER, Kind.SYMBOL)
    )
    numbers = layers.get(Kind.NUMBER, {})
    written = {*numbers, *layers.get(Kind.LETTER, {}), *symbols}
    free = added.cells - added.clues.keys()
    understood = False
    if borders and numbers:
        values = {cell: added.clues.get(cell) or str(numbers.get(cell)) for cell in added.cells}
        if _parts(borders, values, grid):
            needs[Kind.BORDER] = needs[Kind.NUMBER] = Need.ALTERNATIVE
    if borders and shade:
        inside = {cell: cell in shade for cell in added.cells}
        hidden = min(it.tone for it in added.fills.values()) > _BLACK if added.fills else False
        if not hidden and _parts(borders, inside, grid):
            if grid.ruling == "dots" or _one_loop(borders):
                needs[Kind.SHADE] = Need.OPTIONAL
            else:
                needs[Kind.BORDER] = needs[Kind.SHADE] = Need.ALTERNATIVE
    if symbols and (lit := _lit(symbols, added.cells)):
        if shade and shade.keys() <= lit and len(lit - shade.keys() - symbols.keys()) < 2:
            needs[Kind.SHADE] = Need.OPTIONAL
        if lines and sorted(it for it in chain(*lines) if it not in added.clues) == sorted(symbols):
            needs[Kind.LINE] = Need.OPTIONAL  # Each joins a tent to its tree.
        if lines and set(chain(*lines)) | symbols.keys() == lit:
            needs[Kind.LINE] = Need.OPTIONAL
    if shade and written and set(shade) in (free - written, set(symbols)):
        needs[Kind.SHADE] = Need.OPTIONAL  # It only fills what is left, or backs the symbols.
    if needs.get(Kind.SHADE) is Need.REQUIRED:
        outline = Counter(side for cell in shade for side in sides_of(cell))
        inner = {it for it, n in outline.items() if n == 1 and added.cells >= {*cells_beside(it)}}
        if (written and written >= free) or (borders and inner <= borders.keys() | grid.walls):
            needs[Kind.SHADE] = Need.OPTIONAL
            doubts.append("The shading was taken as decoration.")
    if needs.get(Kind.LINE) is Need.REQUIRED and numbers and written >= free:
        needs[Kind.LINE] = Need.OPTIONAL
        doubts.append("The lines were taken as decoration.")
    if shade and lines and not written:
        passed = set(chain(*lines))
        understood = len(layers) == 2 and shade.keys() == free - passed
        if not understood and _one_loop(lines) and shade.keys() == _within(lines, added.cells):
            needs[Kind.SHADE] = Need.OPTIONAL
    required = [kind for kind, need in needs.items() if need is Need.REQUIRED]
    if len(required) + (Need.ALTERNATIVE in needs.values()) > 1 and not understood:
        doubts.append(f"Check that solvers must draw all of these: {', '.join(layers)}.")
    return needs


def _parts(borders: Collection[Edge], values: Marks, grid: FoundGrid) -> bool:
    """Whether the borders are just those between cells of unlike value."""
    for border in {side for cell in values for side in sides_of(cell)} - grid.walls:
        a, b = cells_beside(border)
        if a in values and b in values and (values[a] != values[b]) != (border in borders):
            return False
    return True


def _one_loop(borders: Collection[Edge]) -> bool:
    return set(Counter(chain(*borders)).values()) == {2}


def _within(loop: Collection[Edge], cells: set[Cell]) -> set[Cell]:
    """The cells that a loop goes round without passing through them."""
    return {
        (r, c)
        for r, c in cells - set(chain(*loop))
        if sum(((r, x), (r + 1, x)) in loop for x in range(c)) % 2
    }


def _lit(lamps: Collection[Cell], cells: set[Cell]) -> set[Cell]:
    lit = set(lamps)
    for lamp in lamps:
        for by in STEPS:
            cell = lamp
            while (cell := step(cell, by)) in cells:
                lit.add(cell)
    return lit


def _broken(added: Added, layers: Layers, needs: dict[Kind, Need], grid: FoundGrid) -> set[Site]:
    """Where a mark was probably missed: at a loose end, or a gap among numbers."""
    broken: set[Site] = set()
    if needs.get(Kind.LINE) is Need.REQUIRED:
        broken |= _loose_ends(added)
        single = {link: it.reach for link, it in added.lines.items() if it.strands == 1}
        least = min(single.values(), default=0)
        broken |= {link for link, reach in single.items() if reach > 1.5 * least + 2}
    if needs.get(Kind.BORDER, Need.OPTIONAL) is not Need.OPTIONAL:
        met = Counter(chain(*added.borders, *grid.walls))
        for border in added.borders:
            for r, c in border:
                inner = added.cells >= {(r, c), (r - 1, c), (r, c - 1), (r - 1, c - 1)}
                if met[r, c] == 1 and (inner or grid.ruling == "dots"):
                    broken.add(border)
    if Kind.NUMBER in layers or Kind.LETTER in layers:
        gaps = added.cells - {*added.written, *added.clues, *added.fills}
        if len(gaps) < len(added.written) / 8:
            broken |= gaps
    return broken


def _loose_ends(added: Added) -> set[Cell]:
    met: Counter[Cell] = Counter()
    for link, stroke in added.lines.items():
        met.update(dict.fromkeys(link, stroke.strands))
    ends = {cell for cell, count in met.items() if count == 1}
    numbered = {cell: int(text) for cell, text in added.clues.items() if text.isdigit()}
    unmet = {cell for cell, number in numbered.items() if met[cell] != number}
    if len(unmet) < len(numbered) / 3:  # The clues count their lines.
        return unmet | (ends - added.clues.keys())
    passed = any(met[cell] == 2 for cell in added.clues)
    return ends if passed or len(ends) <= 4 else ends - added.clues.keys()
