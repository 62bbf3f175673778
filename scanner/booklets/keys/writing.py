"""The numbers, letters and signs that a solution adds."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

import cv2
import numpy as np

from judge.puzzles.boards.sites import Cell
from scanner.booklets.keys import glyphs
from scanner.booklets.keys.figures import HALF, Type
from scanner.booklets.keys.glyphs import DIGITS, LETTERS, NAMES, SYMBOLS
from scanner.reading.canvas import CELL, Floats, square

DOT = "dot"


class Written(NamedTuple):
    text: str
    """Digits, a capital, the name of a sign, or DOT."""
    sure: bool = True


def shape_in(added: Floats, whole: Floats) -> tuple[Floats, Floats] | None:
    """The mark in the middle of a cell, cut close, and the pixels that it accounts for.

    `whole` still has the puzzle's own lines, which mend a mark where they cross it.
    """
    peak = float(added[8:-8, 8:-8].max())
    if peak < 0.15:
        return None
    inked = (added > 0.4 * peak).astype(np.uint8)
    inked |= cv2.morphologyEx(inked, cv2.MORPH_CLOSE, square(7)).astype(bool) & (whole > 0.6 * peak)
    _, labels, stats, centres = cv2.connectedComponentsWithStats(inked)
    wanted = (np.abs(centres - HALF).max(axis=1) < 0.34 * CELL) & (stats[:, 4] >= 5)
    wanted[0] = False
    kept = wanted[labels].astype(np.uint8)
    x, y, width, height = cv2.boundingRect(kept)
    if not width or max(abs(x + width / 2 - HALF), abs(y + height / 2 - HALF)) > 0.17 * CELL:
        return None
    level = np.where(kept, np.maximum(whole / peak, 0.5), added / peak).clip(0, 1)
    level *= cv2.dilate(kept, square(3))
    covered = np.zeros_like(kept, bool)
    covered[max(0, y - 2) : y + height + 2, max(0, x - 2) : x + width + 2] = True
    return level[y : y + height, x : x + width], covered


def believed(typed: Mapping[Cell, Type], shapes: Mapping[Cell, Floats]) -> dict[Cell, Written]:
    """The PDF's text where it looks as it reads. A font of signs calls a star "H"."""
    cells: dict[str, list[Cell]] = defaultdict(list)
    for cell, (text, _) in typed.items():
        cells[text].append(cell)
    found = {}
    for text, places in cells.items():
        if not (text.isdigit() and len(text) <= 2) and not (text.isalpha() and len(text) == 1):
            continue
        if len(text) == 1 and text in NAMES:
            alike = glyphs.likenesses([shapes[it] for it in places[:6] if it in shapes])
            behind = alike.max(axis=1) - alike[:, NAMES.index(text)]
            unlike = alike[:, NAMES.index(text)] < 0.5
            if len(alike) and (unlike.all() or (behind.min() > 0.15 and alike.max() > 0.8)):
                continue
        found.update(dict.fromkeys(places, Written(text.upper(), not text.islower())))
    return found


def read_shapes(shapes: Mapping[Cell, Floats]) -> dict[Cell, Written]:
    found = {cell: Written(DOT) for cell, it in shapes.items() if max(it.shape) < 0.23 * CELL}
    whole = {cell: it for cell, it in shapes.items() if cell not in found}
    if not whole:
        return found
    alike = dict(zip(whole, glyphs.likenesses(list(whole.values())), strict=True))
    numbers = {cell: _as_number(shape, alike[cell]) for cell, shape in whole.items()}
    fits = np.array(
        [
            (
                min(it[DIGITS].max() for _, it in numbers[cell]) + 0.02,
                *(alike[cell][names].max() for names in (LETTERS, SYMBOLS)),
            )
            for cell in whole
        ]
    )
    # An O is a nought among digits and a ring among signs.
    notes = np.array([NAMES[it.argmax()] in ("cross", "minus") for it in alike.values()])
    usual = int(fits[~notes | notes.all()].mean(axis=0).argmax())
    families = np.where(notes, 2, (fits + 0.12 * (np.arange(3) == usual)).argmax(axis=1))
    outlines = np.array([glyphs.outline_of(it) for it in whole.values()])
    lone = len(whole) > 2 and (outlines @ outlines[0]).min() > 0.85
    if lone and (usual == 2 or fits[:, usual].mean() < 0.88):
        # Any one sign stands for a lone symbol, so its name does not matter.
        name = glyphs.SIGNS[np.mean(list(alike.values()), axis=0)[SYMBOLS].argmax()]
        return found | dict.fromkeys(whole, Written(name, fits[:, 2].mean() > 0.55))
    for family, (names, head) in enumerate(((DIGITS, "units"), (LETTERS, "letter"), (SYMBOLS, ""))):
        parts: list[tuple[Cell, Floats, Floats]] = [
            (cell, shape, scores)
            for cell, own in zip(whole, families, strict=True)
            if own == family
            for shape, scores in (
                numbers[cell] if names is DIGITS else [(whole[cell], alike[cell])]
            )
        ]
        opinions = (
            glyphs.second_opinions([it for _, it, _ in parts], head) if head and parts else []
        )
        for index, (cell, _, scores) in enumerate(parts):
            name = NAMES[names][scores[names].argmax()]
            second, best = np.sort(scores[names])[-2:]
            if opinions and opinions[index] == name:
                sure = best > max(0.75, second + 0.01)
            else:
                sure = best > (max(0.92, second + 0.06) if head else max(0.8, second + 0.05))
            sure &= family == usual or name in ("cross", "minus")
            before = found.get(cell, Written(""))
            found[cell] = Written(before.text + name, before.sure and bool(sure))
    return found


def by_twins(
    read: dict[Cell, Written], crossed: Collection[Cell], added: Floats, free: Floats
) -> dict[Cell, Written]:
    """Characters that the puzzle's own lines cross, by the clear ones that they match.

    `added` and `free` are by cell, and `free` says where the puzzle hides nothing.
    """
    clear = {it.text: cell for cell, it in read.items() if it.sure and cell not in crossed}
    twins = {text: _soft(added[cell]) for text, cell in clear.items()}
    found = {}
    for cell in crossed:
        own, mask = _soft(added[cell])[7:-7, 7:-7], free[cell][7:-7, 7:-7].astype(np.uint8)
        mask = cv2.erode(mask, square(3))
        apart = sorted(
            (float(cv2.matchTemplate(it[4:-4, 4:-4], own, cv2.TM_SQDIFF, mask=mask).min()), text)
            for text, it in twins.items()
        )
        mass = float((own**2 * mask).sum())
        if apart and apart[0][0] < 0.15 * mass:
            alone = len(apart) == 1 or apart[1][0] > 2 * apart[0][0] + 0.02 * mass
            close = apart[0][0] < 0.06 * mass or read[cell].text == apart[0][1]
            found[cell] = Written(apart[0][1], alone and close)
        else:
            found[cell] = Written(
                read[cell].text, read[cell].sure and read[cell].text in glyphs.SIGNS
            )
    return found


def _soft(tile: Floats) -> Floats:
    level = (tile / max(0.15, float(tile[8:-8, 8:-8].max())) * 1.4).clip(0, 1)
    return np.asarray(cv2.GaussianBlur(level.astype(np.float32), (0, 0), 0.8))


def _as_number(shape: Floats, alike: Floats) -> list[tuple[Floats, Floats]]:
    """The one or two digits that a shape is most like, each with its likenesses."""
    height, width = shape.shape
    ways = [[(shape, alike)]]
    parts = glyphs.side_by_side(shape)
    splits = [parts] if len(parts) == 2 else []
    if len(parts) == 1 and width > 0.95 * height and alike.max() < 0.85:
        middle = range(round(0.3 * width), round(0.62 * width), 2)
        splits = [[glyphs.trimmed(it) for it in np.hsplit(shape, [x])] for x in middle]
    for split in splits:
        if all(len(it) > 0.7 * height for it in split):
            ways.append(list(zip(split, glyphs.likenesses(split), strict=True)))
    if len(parts) == 2 and len(ways) == 2 and width > 0.85 * height:
        return ways[1]
    return max(ways, key=lambda way: min(it[DIGITS].max() for _, it in way))
