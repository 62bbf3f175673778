"""Writes the gallery of genres from the code: `python -m tests.gallery`."""

import sys
from itertools import groupby
from pathlib import Path

from display.svg import svg
from hall.bundled import example_path
from hall.paper.printing.solved import solved
from judge.puzzles.clues.clue import Option
from judge.puzzles.formats import load
from judge.puzzles.genres import find_genre, genre_ids

DOCS = Path(__file__).parents[1] / "docs"
HEAD = """# Genres

Each genre with its rules, its solved example, and the keys of its [puzzle files](puzzle-files.md).
`python -m tests.gallery` writes this page from the code.
"""


def family(genre):
    return find_genre(genre).__module__.rpartition(".")[0]


def entry(genre):
    puzzle = load(example_path(genre)).puzzle
    declared = puzzle.declared().items()
    options = [(name, clue) for name, clue in declared if isinstance(clue, Option)]
    clues = ", ".join(f"`{name}`" for name, clue in declared if not isinstance(clue, Option))
    lines = [
        f"### {puzzle.name}\n",
        f'<img src="pictures/genres/{genre}.svg" width="280" alt="A solved {puzzle.name}">\n',
        puzzle.instructions().replace("*", "\\*") + "\n",
        f"- Example: [`{genre}`](../config/examples/{genre}.toml)",
        f"- Clues: {clues}",
        f"- Answer: {', '.join(f'`{name}`' for name in puzzle.layers)}",
        *(f"- Option `{n}`: {o.meaning} (default `{o.default!r}`)" for n, o in options),
    ]
    return "\n".join(lines) + "\n"


def page():
    families = [(k, list(g)) for k, g in groupby(sorted(genre_ids(), key=family), family)]
    parts = [HEAD]
    for module, genres in families:
        parts.append(f"## {module.rpartition('.')[2].title()}\n\n{sys.modules[module].__doc__}\n")
        parts += map(entry, genres)
    return "\n".join(parts)


def main():
    folder = DOCS / "pictures" / "genres"
    folder.mkdir(parents=True, exist_ok=True)
    for genre in genre_ids():
        board = load(example_path(genre))
        drawing = solved(board.puzzle, board.answer)[0]
        picture = svg(drawing.shapes, drawing.bounds, "#ffffff")
        (folder / f"{genre}.svg").write_text(picture, encoding="utf-8")
    (DOCS / "genres.md").write_text(page(), encoding="utf-8")


if __name__ == "__main__":
    main()
