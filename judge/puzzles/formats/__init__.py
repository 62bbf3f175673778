"""Puzzles from files and links. A file's format is told by its content, whatever its name."""

from collections.abc import Mapping
from pathlib import Path

from judge.files.text import read_text
from judge.puzzles.formats import toml_file
from judge.puzzles.formats.penpa import links as penpa_links
from judge.puzzles.formats.pzpr import files as pzpr_files
from judge.puzzles.formats.pzpr import links as pzpr_links
from judge.puzzles.formats.saved_links import is_link, link_in
from judge.puzzles.genres import find_genre
from judge.puzzles.puzzle import Board, Genre
from judge.refusal import Refusal

LARGEST_FILE = 1_000_000
FORMATS = ("toml", "pzprv3", "url")


def load(
    source: str | Path, genre: str | None = None, options: Mapping[str, object] | None = None
) -> Board:
    """`genre` names the genre where the file does not, or a variant; `options` override its own."""
    name = str(source)
    if is_link(name):
        return parse(name, name if len(name) <= 60 else f"{name[:57]}...", genre, options)
    return parse(read_text(Path(source), LARGEST_FILE), name, genre, options, Path(source).parent)


def parse(
    text: str,
    source: str | None = None,
    genre: str | None = None,
    options: Mapping[str, object] | None = None,
    folder: Path | None = None,
) -> Board:
    """`folder` is where a picture that the text names is looked for."""
    try:
        if len(text) > LARGEST_FILE:
            raise Refusal(f"is longer than the limit of {LARGEST_FILE:,} characters")
        if not text.strip():
            raise Refusal("is empty")
        named = {toml_file.key_name(name): value for name, value in (options or {}).items()}
        return _read(text, find_genre(genre) if genre else None, named, folder)
    except Refusal as refusal:
        raise Refusal(refusal.cause, source, refusal.line) from None


def dumps(board: Board, form: str = "toml") -> str:
    """The board in one of FORMATS, or a refusal if that cannot hold it. A URL has no answer."""
    if form == "url":
        return pzpr_links.dumps(board.puzzle)
    return {"toml": toml_file.dumps, "pzprv3": pzpr_files.dumps}[form](board)


def _read(
    text: str, genre: Genre | None, options: Mapping[str, object], folder: Path | None
) -> Board:
    if text.lstrip().lower().startswith("pzprv3"):
        return pzpr_files.loads(text, genre, options)
    if link := link_in(text):
        read = penpa_links.loads if penpa_links.is_link(link) else pzpr_links.loads
        return read(link, genre, options)
    return toml_file.loads(text, genre, options, folder)
