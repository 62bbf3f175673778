"""The text of a page, with its places in millimetres."""

import ctypes
import math
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import pypdfium2
from reportlab.lib.units import mm

from judge.puzzles.boards.drawing import XY, Box

_MOST_LETTERS = 12_000  # On a page.


class Phrase(NamedTuple):
    """A letter, or letters that follow each other closely on one line."""

    text: str
    box: Box
    size: float
    """The height of its type."""
    bold: bool = False
    spaced: bool = False
    """Whether a space comes before it."""


def around(boxes: Iterable[Box]) -> Box:
    left, top, right, bottom = zip(*boxes, strict=True)
    return Box(min(left), min(top), max(right), max(bottom))


def turned(box: Box, size: XY, quarters: int) -> Box:
    """Where a box lies once its page, of that size, has been turned clockwise."""
    width, height = size
    for _ in range(quarters % 4):
        box = Box(height - box.bottom, box.left, height - box.top, box.right)
        width, height = height, width
    return box


def letters_of(page: Any) -> tuple[list[Phrase], int]:
    """Of a PDFium page as it is shown, and the clockwise quarter turns that set most upright."""
    raw, text = pypdfium2.raw, page.get_textpage()
    left, bottom, right, top = page.get_bbox()
    size, shown = ((right - left) / mm, (top - bottom) / mm), page.get_rotation() // 90
    letters: list[Phrase] = []
    turns, spaced = Counter[int](), False
    x, far, y, high = (ctypes.c_double() for _ in range(4))
    matrix, name, handle = raw.FS_MATRIX(), ctypes.create_string_buffer(96), text.raw
    height, bold, turn = 0.0, False, 0
    for index in range(min(text.count_chars(), _MOST_LETTERS)):
        code = raw.FPDFText_GetUnicode(handle, index)
        letter = chr(code) if 0 < code < 0xD800 or 0xE000 <= code < 0x110000 else "\ufffd"
        if letter.isspace() or not raw.FPDFText_GetCharBox(handle, index, x, far, y, high):
            spaced = True
            continue
        if spaced or not letters or letter.isdigit():  # Type seldom changes within a word.
            raw.FPDFText_GetMatrix(handle, index, matrix)
            height = raw.FPDFText_GetFontSize(handle, index) * math.hypot(matrix.c, matrix.d) / mm
            raw.FPDFText_GetFontInfo(handle, index, name, len(name), None)
            bold = any(it in name.value.lower() for it in (b"bold", b"black", b"heavy", b"bx"))
            turn = (round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) - shown) % 4
        sides = x.value - left, top - high.value, far.value - left, top - y.value
        box = Box(sides[0] / mm, sides[1] / mm, sides[2] / mm, sides[3] / mm)
        if 0 <= box.left <= size[0] and 0 <= box.top <= size[1]:
            height = abs(height) if abs(height) > 0.5 else 1.4 * max(box.height, box.width)
            letters.append(Phrase(letter, turned(box, size, shown), height, bold, spaced))
            turns[turn] += 1
        spaced = False
    text.close()
    turn, count = max(turns.items(), key=lambda it: it[1], default=(0, 0))
    return letters, turn if count > max(15, 0.6 * len(letters)) else 0


def phrases_of(letters: Sequence[Phrase]) -> list[Phrase]:
    """Joins letters, or words, in the order in which they were set."""
    runs: list[list[Phrase]] = []
    for letter in letters:
        if runs and _follows(runs[-1][-1], letter):
            runs[-1].append(letter)
        else:
            runs.append([letter])
    phrases = []
    for run in runs:
        text = "".join(" " * it.spaced + it.text for it in run).strip()
        text = "".join(it for it in unicodedata.normalize("NFKC", text) if it.isprintable())
        size = max(it.size for it in run[:3])
        phrases.append(Phrase(text, around(it.box for it in run), size, run[0].bold))
    return phrases


def _follows(before: Phrase, letter: Phrase) -> bool:
    size = max(before.size, letter.size)
    gap = letter.box.left - before.box.right
    level = abs(letter.box.centre[1] - before.box.centre[1]) < 0.75 * size
    return level and -0.7 * size < gap < 1.3 * size
