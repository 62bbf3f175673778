"""Reads and writes puzz.link URLs. Nothing is fetched: the puzzle is in the link itself."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from judge.puzzles.boards.layers import Answer
from judge.puzzles.formats.pzpr import files
from judge.puzzles.formats.pzpr.export import exported
from judge.puzzles.formats.pzpr.layout import Layout
from judge.puzzles.formats.pzpr.layouts import find_layout
from judge.puzzles.formats.pzpr.sections import Body
from judge.puzzles.puzzle import Board, Genre, Puzzle
from judge.refusal import Refusal

_SHAPE = "such as https://puzz.link/p?nurikabe/3/3/2k1g1"


def loads(
    link: str, genre: Genre | None = None, options: Mapping[str, object] | None = None
) -> Board:
    query = _query(link)
    if query.lower().startswith("pzprv3"):
        return files.loads(query, genre, options)
    name, *parts = re.sub(r"\s+", "", query).split("/")
    layout = find_layout(re.sub(r"(_edit|_play)$", "", name))
    if parts and parts[0].startswith("v:"):
        raise Refusal("is marked as a variant (v:) with rules that it does not state")
    flags = parts.pop(0) if parts and not parts[0].isdecimal() else ""
    if len(parts) < 2 or not parts[1]:
        raise Refusal("the link is cut off before the grid's size")
    if not all(re.fullmatch(r"[0-9]{1,6}", side) for side in parts[:2]):
        raise Refusal(f"{'/'.join(parts[:2])[:20]!r} is not the grid's columns and rows")

    bodies = {**layout.other_links, layout.link_flag: layout.link}
    flag = next((flag for flag in flags if flag in bodies), "")
    genre, contents = layout.begin(int(parts[1]), int(parts[0]), flags.replace(flag, ""), genre)
    body = Body("/".join(parts[2:]))
    for section in bodies[flag]:
        section.decode(body, contents)
    body.finish()
    return layout.board(genre, contents, options or {})


def dumps(puzzle: Puzzle) -> str:
    """A link holds clues alone, so it is safe to give to a solver."""
    return exported(Board(puzzle), "a puzz.link URL", _write, loads)


def _query(link: str) -> str:
    """The puzzle's part of a link, without what browsers, mail and social sites add."""
    _, mark, query = link.strip().partition("?")
    fields = [field for field in query.split("&") if not re.match(r"[a-z_]+=", field)]
    if not mark or len(fields) != 1 or not fields[0]:
        raise Refusal(f"is not a link that holds a puzzle, {_SHAPE}; short links are not followed")
    query = fields[0].removesuffix("=")
    return unquote(query if query.lower().startswith("pzprv3") else query.partition("#")[0])


def _write(layout: Layout, puzzle: Puzzle, answer: Answer) -> str:
    contents = layout.contents(puzzle, answer)
    body = "".join(section.encode(contents) for section in layout.link)
    flags = layout.link_flag + layout.letters(puzzle)
    parts = [layout.id, flags, str(contents.columns), str(contents.rows), body]
    link = "https://puzz.link/p?" + "/".join(filter(None, parts))
    return link if link[-1].isalnum() else f"{link}/"  # Chat programs drop a final full stop.
