"""Reads and writes pzprv3 files."""

import re
from collections.abc import Iterator, Mapping

from judge.puzzles.boards.layers import Answer
from judge.puzzles.formats.pzpr.bank import Bank
from judge.puzzles.formats.pzpr.blocks import Lines
from judge.puzzles.formats.pzpr.export import exported
from judge.puzzles.formats.pzpr.layout import Layout
from judge.puzzles.formats.pzpr.layouts import find_layout
from judge.puzzles.formats.pzpr.tokens import Contents
from judge.puzzles.puzzle import Board, Genre, Puzzle
from judge.refusal import Refusal

_TRAILER = re.compile(r"info:\{|history:\{|TrialData|__HISTORY__|^https?://")


def loads(
    text: str, genre: Genre | None = None, options: Mapping[str, object] | None = None
) -> Board:
    lines = Lines(_lines(text))
    try:
        layout, genre, contents = _read(lines, genre)
    except Refusal as refusal:
        raise lines.refusal(refusal.cause) from None
    return layout.board(genre, contents, options or {})


def dumps(board: Board) -> str:
    return exported(board, "a pzprv3 file", _write, loads)


def _read(lines: Lines, asked: Genre | None) -> tuple[Layout, Genre, Contents]:
    header = re.fullmatch(r"pzprv3(?:\.([0-9]{1,3}))?", lines.take("its first line").lower())
    if not header or not lines.left:
        raise Refusal("must begin with the lines pzprv3 and a genre")
    layout = find_layout(lines.take("the genre"))
    version, versions = int(header[1] or 0), [*layout.older_files, layout.file]
    if version >= len(versions):
        raise Refusal(f"layout {version} of {layout.id} files is newer than this program knows")
    layout.begin(1, 1, "", asked)  # A wrong genre is refused on its own line.
    _refuse_extra_rules(lines)
    rows = lines.count("the number of rows")
    columns = rows if layout.one_size else lines.count("the number of columns")
    _refuse_extra_rules(lines)
    letter = ""
    if lines.peek() in layout.variants or (
        re.fullmatch("[a-z]", lines.peek()) and columns > 1 and not isinstance(layout.file[0], Bank)
    ):
        letter = lines.take("the variant")
    genre, contents = layout.begin(rows, columns, letter, asked)
    for block in versions[version]:
        block.read(lines, contents)
    if lines.left:
        lines.take("its end")
        raise Refusal(f"there are more rows than a {layout.id} file of this size has")
    return layout, genre, contents


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that hold anything, with their numbers, up to the editor's own trailer."""
    for number, line in enumerate(text.split("\n" if "\n" in text.strip() else "/"), 1):
        if _TRAILER.search(line) or line == "http:":
            break
        if line.strip():
            yield number, line.strip()


def _refuse_extra_rules(lines: Lines) -> None:
    if lines.peek().startswith("v:"):
        lines.take("the variant")
        raise Refusal("is marked as a variant (v:) with rules that it does not state")


def _write(layout: Layout, puzzle: Puzzle, answer: Answer) -> str:
    contents, version = layout.contents(puzzle, answer), len(layout.older_files)
    lines = [f"pzprv3.{version}" if version else "pzprv3", layout.id, str(contents.rows)]
    if not layout.one_size:
        lines.append(str(contents.columns))
    lines += layout.letters(puzzle)
    lines += (line for block in layout.file for line in block.write(contents))
    return "".join(f"{line}\n" for line in lines)
