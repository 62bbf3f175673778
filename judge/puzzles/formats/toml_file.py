"""Our own puzzle files."""

import json
import re
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from typing import Any, cast

from judge.files.text import read_limited
from judge.puzzles.boards.layers import Answer
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.table import Mistyped, split_row, typed_lines
from judge.puzzles.formats.toml_text import read_toml
from judge.puzzles.formats.typed_marks import read_marks, write_marks
from judge.puzzles.genres import KEYED, find_genre
from judge.puzzles.puzzle import BadClue, Board, Genre, Puzzle
from judge.refusal import Refusal

FORMAT = 1
_KEYS = (
    "format",
    "genre",
    "title",
    "author",
    "points",
    "size",
    "options",
    "clues",
    "answer",
    "solution",
    "picture",
    "trial",
)
_LARGEST_READ = 50_000_000


def key_name(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.strip().lower())


def loads(
    text: str,
    genre: Genre | None = None,
    options: Mapping[str, object] | None = None,
    folder: Path | None = None,
) -> Board:
    """`folder` is where a picture that the file names is looked for."""
    try:
        table = read_toml(text)
    except RecursionError:
        raise Refusal("is nested too deeply to be a puzzle") from None
    except ValueError as error:
        match = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error), re.DOTALL)
        cause, line = (match[1], int(match[2])) if match else (str(error), None)
        raise Refusal(f"is neither pzprv3 nor valid TOML: {cause}", line=line) from None
    try:
        return from_table(table, genre, options, folder)
    except BadClue as error:
        raise Refusal(error.cause, line=_line_of(text, error.clue, error.row)) from None


def from_table(
    table: Mapping[str, Any],
    genre: Genre | None = None,
    options: Mapping[str, object] | None = None,
    folder: Path | None = None,
) -> Board:
    top = _named(table, "file")
    version = top.get("format", FORMAT)
    if version != FORMAT:
        newer = isinstance(version, int) and version > FORMAT
        raise BadClue("format", "needs a newer Puzzle Hall" if newer else f"must be {FORMAT}")
    for key in top:
        if key not in _KEYS:
            raise BadClue(key, f"is not a key of a puzzle file; they are {', '.join(_KEYS[:-1])}")
    if "picture" in top:
        top = {"genre": KEYED} | top | {"picture": _picture(top["picture"], folder)}
    genre = _genre(top, genre)
    clues = _named(top.get("options", {}), "options") | _named(top.get("clues", {}), "clues")
    clues |= {key: top[key] for key in ("solution", "picture") if key in top}
    if "picture" in top and "size" not in top and clues.keys() <= {"picture", "task"}:
        top["size"], clues["board"] = "10x10", "none"  # Just an empty frame to answer in.
    puzzle = genre.typed(*_size(top, genre, clues), clues | dict(options or {}))
    puzzle.title, puzzle.author = _text(top, "title"), _text(top, "author")
    if "points" in top:
        if not re.fullmatch(r"\d{1,6}", str(top["points"]).strip()):
            raise BadClue("points", "must be a whole number")
        puzzle.points = int(top["points"])
    return Board(puzzle, _answer(puzzle, _named(top.get("answer", {}), "answer")))


def dumps(board: Board) -> str:
    puzzle = board.puzzle
    top: dict[str, object] = {
        "format": FORMAT,
        "genre": puzzle.id,
        "title": puzzle.title,
        "author": puzzle.author,
    }
    top |= {"size": f"{puzzle.rows}x{puzzle.columns}", "points": puzzle.points}
    stated, declared = puzzle.stated(), puzzle.declared()
    top["picture"] = stated.pop("picture", None)
    solutions = cast(list[Mapping[str, object]], stated.pop("solution", []))
    tables: dict[str, Mapping[str, object]] = {
        "options": {k: v for k, v in stated.items() if isinstance(declared[k], Option)},
        "clues": {k: v for k, v in stated.items() if not isinstance(declared[k], Option)},
        "answer": {
            name: write_marks(board.answer[name], layer, puzzle.geometry)
            for name, layer in puzzle.layers.items()
            if board.answer.get(name)
        },
    }
    lines = [f"{key} = {_spelled(value)}" for key, value in top.items() if value not in ("", None)]
    for name, table in [*tables.items(), *(("[solution]", it) for it in solutions)]:
        if table:
            lines += [
                "",
                f"[{name}]",
                *(f"{key} = {_spelled(value)}" for key, value in table.items()),
            ]
    return "\n".join(lines) + "\n"


def _spelled(value: object) -> str:
    if isinstance(value, str) and re.fullmatch(r"[ -&(-~\n]*\n", value):
        return f"'''\n{value}'''"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _named(table: object, name: str) -> dict[str, Any]:
    if not isinstance(table, Mapping):
        raise BadClue(name, f"must be a table, begun by [{name}]")
    found: dict[str, Any] = {}
    for key, value in table.items():
        if key_name(key) in found:
            raise BadClue(key_name(key), "is given twice")
        found[key_name(key)] = value
    return found


def _text(top: Mapping[str, Any], key: str) -> str:
    value = top.get(key, "")
    if isinstance(value, list | dict) or len(str(value)) > 200:
        raise BadClue(key, "must be a text of at most 200 characters")
    return str(value).strip()


def _picture(name: object, folder: Path | None) -> object:
    if not isinstance(name, str) or name.lstrip().startswith("data:") or folder is None:
        return name
    path = PureWindowsPath(name.strip())  # Either kind of slash.
    if path.anchor or ".." in path.parts:
        raise BadClue("picture", "must be in the puzzle's folder, or in one inside it")
    try:
        return read_limited(folder.joinpath(*path.parts), _LARGEST_READ)
    except Refusal as refusal:
        raise BadClue("picture", f"{name[:100]} {refusal.cause}") from None


def _genre(top: Mapping[str, Any], asked: Genre | None) -> Genre:
    if "genre" not in top:
        if asked is None:
            raise Refusal('names no genre; add a line such as genre = "tapa", or pass --genre')
        return asked
    try:
        named = find_genre(str(top["genre"]))
    except Refusal as refusal:
        raise BadClue("genre", refusal.cause) from None
    if asked is not None and not issubclass(asked, named):
        raise BadClue("genre", f"this is {named.id}, and {asked.id} is not a variant of it")
    return asked or named


def _size(top: Mapping[str, Any], genre: Genre, clues: Mapping[str, Any]) -> tuple[int, int]:
    if "size" in top:
        match = re.fullmatch(
            r"(\d{1,4})(?:\s*[x×*]\s*(\d{1,4}))?", str(top["size"]).strip().lower()
        )
        if not match:
            raise BadClue("size", 'must be rows by columns, such as "8x10"')
        return int(match[1]), int(match[2] or match[1])
    for name, clue in genre.declared().items():
        if type(clue) is InCells and isinstance(clues.get(name), str):
            lengths = [len(split_row(line, clue.sign)) for _, line in typed_lines(clues[name])]
            if lengths:  # The usual length, so that a ragged row is the one that gets named.
                return len(lengths), max(reversed(lengths), key=lengths[-100:].count)
    raise Refusal('states no size; add rows by columns, such as size = "8x10"')


def _answer(puzzle: Puzzle, table: Mapping[str, Any]) -> Answer:
    answer = {}
    for name, raw in table.items():
        if name not in puzzle.layers:
            raise BadClue(name, f"the answer to {puzzle.name} has {', '.join(puzzle.layers)}")
        try:
            answer[name] = read_marks(raw, puzzle.layers[name], puzzle.geometry)
        except Mistyped as error:
            raise BadClue(name, str(error), error.line) from None
    return answer


def _line_of(text: str, key: str, row: int | None) -> int | None:
    """The line of a key, or of one row of its text. tomllib keeps no places."""
    for number, line in enumerate(text.split("\n"), 1):
        name, equals, value = line.partition("=")
        if key == "solution" and key_name(line).strip("[]") == key:
            return number
        if equals and key_name(name).strip("\"'") == key:
            if row is None or not value.lstrip().startswith(("'''", '"""')):
                return number
            return number + row + (len(value.strip()) == 3)
    return None
