"""The printed puzzles that marks are drawn on, and real people's glyphs to draw among them."""

import json
from collections import defaultdict
from pathlib import Path

from judge.puzzles.formats import load, parse
from judge.puzzles.genres import genre_ids
from judge.puzzles.reading import Template
from scanner.simulation.page import Image
from scanner.training.handwriting.glyphs import held_out, training_split
from scanner.training.marks.tiles import Hands

_EXAMPLES = Path(__file__).parents[3] / "config" / "examples"
_PUBLISHED, _LARGEST = 2, 150  # Puzzles of each genre, and their cells.
_SETS = ("mnist", "swiss_digits", "emnist_upper", "detexify_symbols")
_MOST = 1500  # Of each sign in each set.
_SHAPES = {"O": "circle", "X": "cross"}
_DRAWN = ("circle", "cross", "star", "triangle", "plus", "minus")


def templates(data: Path) -> list[Template]:
    """Only the printing of a puzzle is used. Its answer is never drawn."""
    found = [load(path).puzzle.template() for path in sorted(_EXAMPLES.glob("*.toml"))]
    for genre in genre_ids():
        path = data / "puzzles" / "solved" / f"{genre}.jsonl"
        lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
        rows = [it for it in map(json.loads, lines) if it["rows"] * it["cols"] <= _LARGEST]
        boards = [row["board"] for row in rows if row["board"]][:_PUBLISHED]
        found += [parse(board, genre=genre).puzzle.template() for board in boards]
    return found


def hands(data: Path) -> Hands:
    found: dict[str, list[Image]] = defaultdict(list)
    for name in _SETS:
        own = defaultdict(list)
        for image, label, writer in zip(*training_split(data, name), strict=True):
            if image.any() and not held_out(writer) and (len(label) == 1 or label in _DRAWN):
                own[str(label)].append(image)
        for label, images in own.items():
            for sign in dict.fromkeys((label, _SHAPES.get(label, label))):
                found[sign] += [image.copy() for image in images[:_MOST]]
    return dict(found)
