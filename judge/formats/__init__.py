"""Puzzles from files. A file's format is told by its content, whatever its name."""

from collections.abc import Mapping
from pathlib import Path

from judge.formats import toml_file
from judge.formats.pzpr import files as pzpr_files
from judge.genres import find_genre
from judge.puzzle import Board
from judge.refusal import Refusal
from judge.typed_text import read_text

LARGEST_FILE = 1_000_000


def load(
    source: str | Path, genre: str | None = None, options: Mapping[str, object] | None = None
) -> Board:
    """`genre` names the genre where the file does not, or a variant; `options` override its own."""
    if str(source).lower().startswith(("http://", "https://")):
        raise Refusal("links cannot be read; save the puzzle as a pzprv3 file", str(source))
    return parse(read_text(Path(source), LARGEST_FILE), str(source), genre, options)


def parse(
    text: str,
    source: str | None = None,
    genre: str | None = None,
    options: Mapping[str, object] | None = None,
) -> Board:
    try:
        if len(text) > LARGEST_FILE:
            raise Refusal(f"is longer than the limit of {LARGEST_FILE:,} characters")
        if not text.strip():
            raise Refusal("is empty")
        read = pzpr_files.loads if text.lstrip().lower().startswith("pzprv3") else toml_file.loads
        named = {toml_file.key_name(name): value for name, value in (options or {}).items()}
        return read(text, find_genre(genre) if genre else None, named)
    except Refusal as refusal:
        raise Refusal(refusal.cause, source, refusal.line) from None
