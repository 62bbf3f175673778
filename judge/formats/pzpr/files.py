"""Reads pzprv3 files."""

import re
from collections.abc import Mapping

from judge.formats.pzpr.blocks import Contents
from judge.formats.pzpr.layouts import LAYOUTS
from judge.genres import find_genre
from judge.puzzle import Board, Genre
from judge.refusal import Refusal

_TRAILER = re.compile(r"info:\{|history:\{|TrialData|^https?://")


def loads(text: str, genre: Genre | None, options: Mapping[str, object]) -> Board:
    lines = _lines(text)
    header = re.fullmatch(r"pzprv3(?:\.(\d{1,3}))?", lines.pop(0)[1].lower())
    if not header or not lines:
        raise Refusal("must begin with the lines pzprv3 and a genre", line=1)
    line, name = lines.pop(0)
    if (layout := LAYOUTS.get(name.lower())) is None:
        raise Refusal(f"pzprv3 files of the genre {name[:40]!r} are not supported", line=line)
    version = int(header[1] or 0)
    if version > layout.newest:
        raise Refusal(f"layout {version} of {name} files is newer than this program knows", line=1)
    usual = find_genre(layout.genre)
    genre = genre or usual
    if genre.pzpr != usual.pzpr:
        raise Refusal(f"this is a {usual.id} file, which cannot hold {genre.id}", line=line)

    _refuse_extra_rules(lines)
    rows = _side(lines)
    contents = Contents(rows, rows if layout.one_size else _side(lines), version, lines)
    genre(contents.rows, contents.columns)  # Refuses an outsize grid before it is read.
    _refuse_extra_rules(lines)
    if lines and lines[0][1] in ("a", "f", "o", "t"):
        line, letter = lines.pop(0)
        if letter not in layout.variants:
            raise Refusal(f"the variant {letter!r} of {name} is not supported", line=line)
        contents.clues[layout.variants[letter]] = True
    try:
        for block in layout.blocks:
            block(contents)
    except ValueError as error:
        raise Refusal(f"{str(error)[:20]!r} cannot stand here", line=contents.line) from None
    if lines:
        raise Refusal(f"there are more rows than a {name} file of this size has", line=lines[0][0])
    return Board(
        genre.build(contents.rows, contents.columns, **contents.clues | dict(options)),
        contents.answer,
    )


def _lines(text: str) -> list[tuple[int, str]]:
    """The lines that hold anything, with their numbers, up to the editor's own trailer."""
    lines: list[tuple[int, str]] = []
    for number, line in enumerate(text.split("\n" if "\n" in text.strip() else "/"), 1):
        if lines and _TRAILER.search(line):
            break
        if line.strip():
            lines.append((number, line.strip()))
    return lines


def _refuse_extra_rules(lines: list[tuple[int, str]]) -> None:
    if lines and lines[0][1].startswith("v:"):
        raise Refusal(
            "is marked as a variant (v:) with rules that it does not state", line=lines[0][0]
        )


def _side(lines: list[tuple[int, str]]) -> int:
    if not lines:
        raise Refusal("the file ends before the grid's size")
    line, text = lines.pop(0)
    if not re.fullmatch(r"\d{1,6}", text):
        raise Refusal(f"{text[:20]!r} is not a number of rows or columns", line=line)
    return int(text)
