"""Reads the printed clues of a page that we did not print, with Tesseract."""

import os
import shutil
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from judge.refusal import Refusal
from scanner.pictures import Picture
from scanner.reading.bare import BareGrid, Ink, without_lines
from scanner.reading.bare.focus import refocused

DIGITS = "0123456789"
HOW_TO_INSTALL = (
    "reading printed clues needs the Tesseract program on the PATH. Install it with"
    " `apt install tesseract-ocr` (Debian, Ubuntu), `brew install tesseract` (macOS)"
    " or `winget install UB-Mannheim.TesseractOCR` (Windows)"
)
_CELL = 48
_GLYPH = 26  # Pixels of height in the montage.
_LINE = 56
_COPIES = 3  # Tesseract drops lone characters, but reads a word; and the copies must agree.
_MOST_LINES = 500  # It refuses pictures over 32,767 pixels high.
_SECONDS = 60


@dataclass(frozen=True)
class Clue:
    """What is in a cell that has ink. The text is empty where it could not be read."""

    text: str
    confidence: float
    """From 0 to 1. It is Tesseract's own score and not a calibrated probability."""


def has_tesseract() -> bool:
    return _program() is not None


def _program() -> str | None:
    """Its installer for Windows leaves the PATH alone."""
    homes = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)")))
    installed = os.pathsep.join(str(Path(home, "Tesseract-OCR")) for home in homes)
    return shutil.which("tesseract") or shutil.which("tesseract", path=installed)


def read_clues(
    grid: BareGrid,
    alphabet: str = DIGITS,
    *,
    only: Collection[tuple[int, int]] | None = None,
    blur: float = 0,
) -> dict[tuple[int, int], Clue]:
    """The clues of an upright grid by row and column. Blank cells are left out.

    Print is not told from handwriting, which is read badly. The alphabet is of letters and digits.
    `only` names the cells to read, and `blur`, in cells, is undone first.
    """
    ink = grid.ink(_CELL, shading=False)
    glyphs = _glyphs(without_lines(refocused(ink, _CELL, blur) if blur else ink, _CELL))
    cells = [cell for cell in glyphs if only is None or cell in only]
    return dict(zip(cells, read_glyphs([glyphs[cell] for cell in cells], alphabet), strict=True))


def read_glyphs(glyphs: list[Picture], alphabet: str) -> list[Clue]:
    """Each is black on white and cut close."""
    if not has_tesseract():
        raise Refusal(HOW_TO_INSTALL)
    if not alphabet.isalnum():
        raise ValueError(f"not letters and digits: {alphabet!r}")
    sized = [
        np.asarray(
            cv2.resize(it, (max(1, round(it.shape[1] * _GLYPH / len(it))), _GLYPH)), np.uint8
        )
        for it in glyphs
    ]
    starts = range(0, len(sized), _MOST_LINES)
    return [clue for n in starts for clue in _read(sized[n : n + _MOST_LINES], alphabet)]


def _glyphs(ink: Ink) -> dict[tuple[int, int], Picture]:
    """What each cell holds, black on white and cut close. Show-through and specks are left out."""
    cells = ink.reshape(len(ink) // _CELL, _CELL, -1, _CELL).swapaxes(1, 2)
    peaks = np.quantile(cells[..., 9:-9, 9:-9], 0.96, axis=(2, 3))
    least = max(0.08, 0.3 * np.sort(peaks, axis=None)[-min(4, peaks.size) :].mean())
    glyphs = {}
    for row, col in np.argwhere(peaks > least).tolist():
        dark = np.clip(cells[row, col] / peaks[row, col], 0, 1)
        _, labels, boxes, centres = cv2.connectedComponentsWithStats((dark > 0.5).astype(np.uint8))
        central = (np.abs(centres - _CELL / 2) < 0.33 * _CELL).all(axis=1)
        wanted = central & (boxes[:, cv2.CC_STAT_AREA] > 15)
        wanted[0] = False
        mask = wanted[labels].astype(np.uint8)
        x, y, width, height = cv2.boundingRect(mask)
        if height < 0.22 * _CELL:
            continue
        dark = np.clip((dark - 0.2) / 0.7, 0, 1) * cv2.dilate(mask, np.ones((3, 3), np.uint8))
        cut = np.pad(dark, 1)[y : y + height + 2, x : x + width + 2]
        cut = cv2.resize(cut, (round(cut.shape[1] * _GLYPH / len(cut)), _GLYPH))
        glyphs[row, col] = (255 - 255 * cut).astype(np.uint8)
    return glyphs


def _montage(glyphs: list[Picture]) -> Picture:
    widest = max(glyph.shape[1] for glyph in glyphs)
    page = np.full((_LINE * len(glyphs), _COPIES * (widest + 3) + 40), 255, np.uint8)
    for line, glyph in enumerate(glyphs):
        word = np.tile(np.pad(glyph, ((0, 0), (0, 3)), constant_values=255), _COPIES)
        top = line * _LINE + (_LINE - _GLYPH) // 2
        page[top : top + _GLYPH, 20 : 20 + word.shape[1]] = word
    return page


def read_lines(lines: list[Picture]) -> list[str]:
    """Each is a line of words, black on white."""
    pitch = max(len(it) for it in lines) + _GLYPH
    page = np.full((pitch * len(lines), max(it.shape[1] for it in lines) + 40), 255, np.uint8)
    for index, line in enumerate(lines):
        top = index * pitch + (pitch - len(line)) // 2
        page[top : top + len(line), 20 : 20 + line.shape[1]] = line
    words = _words(page, pitch)
    return [" ".join(text for text, _ in words[index]) for index in range(len(lines))]


def _read(glyphs: list[Picture], alphabet: str) -> list[Clue]:
    words = _words(_montage(glyphs), _LINE, f"-c tessedit_char_whitelist={alphabet}")
    return [_agreed(words[line]) for line in range(len(glyphs))]


def _words(page: Picture, pitch: int, more: str = "") -> dict[int, list[tuple[str, float]]]:
    """The words of each line, with their scores."""
    import pytesseract  # Here, so that only its users wait for it to load.

    pytesseract.pytesseract.tesseract_cmd = _program()
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # Its threads only fight on so small a page.
    options = f"--psm 6 --dpi 300 -c tessedit_do_invert=0 {more}"
    try:
        found = pytesseract.image_to_data(
            page, config=options, output_type=pytesseract.Output.DICT, timeout=_SECONDS
        )
    except (RuntimeError, OSError) as error:
        raise Refusal(f"Tesseract failed ({error}); {HOW_TO_INSTALL}") from error
    words: dict[int, list[tuple[str, float]]] = defaultdict(list)
    columns = (found.get(name, []) for name in ("text", "conf", "top", "height"))
    for text, score, top, height in zip(*columns, strict=True):
        if text.strip():
            words[(top + height // 2) // pitch].append((text.strip(), float(score) / 100))
    return words


def _agreed(words: list[tuple[str, float]]) -> Clue:
    copies = "".join(text for text, _ in words)
    text = copies[: len(copies) // _COPIES]
    if text and copies == text * _COPIES:
        return Clue(text, max(0.0, min(score for _, score in words)))
    return Clue(copies[0] if len(set(copies)) == 1 else "", 0.0)
