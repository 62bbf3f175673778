"""Writes a look's booklet, its solutions and the truth about both."""

import json
import random
from itertools import islice

from tests.benchmarks.own_pdf.pages import entries
from tests.benchmarks.own_pdf.puzzles import GENRES, outline


def _layers(answer):
    return {kind: list(marks.items()) for kind, marks in answer.items() if marks}


def _truth(booklet, solutions):
    solved = {
        placed.entry.number: {"page": number, "box": placed.box}
        for number, page in enumerate(solutions)
        for placed in page.grids
    }
    for number, page in enumerate(booklet):
        for placed in page.grids:
            entry, p = placed.entry, placed.figure.puzzle
            grid = {"page": number, "box": placed.box, "rows": p.rows, "columns": p.columns}
            grid |= {"genre": p.genre, "example": placed.example, "absent": sorted(p.absent)}
            if placed.box != placed.figure.box():
                grid["level_box"] = placed.figure.box()
            if not placed.example:
                frame = outline(p.cells) if p.ruling != "dots" else set()
                ships = [cell for cell, sign in p.signs.items() if sign.startswith("ship")]
                grid |= {"number": entry.number, "title": entry.title, "points": entry.points}
                grid |= {"solution": solved[entry.number], "key": _layers(p.answer)}
                grid["other_keys"] = [_layers(other) for other in p.others]
                grid["printed"] = {"border": sorted(frame | p.walls), "shade": ships}
            yield grid


def taken_before(data, name, tuning, held_out):
    """The puzzles that the looks before a held-out one set under the default seed."""
    taken = []
    for other, look in (tuning | held_out).items():
        if other == name:
            break
        every = entries(data, look, random.Random(f"{other} 0"), taken if other in held_out else ())
        taken += [entry.puzzle for entry in islice(every, len(GENRES))]
    return taken if name in held_out else []


def typeset(data, name, look, seed, folder, taken, pages=None):
    """As many puzzles as there are genres, or else enough to fill so many pages."""
    rng = random.Random(f"{name} {seed}")
    every = list(entries(data, look, rng, taken))
    count = len(GENRES)
    if pages:
        each = count / (len(look.booklet(every[:count])) - 1)
        count = look.together * round(each * (pages - 1) / look.together)
        while len(look.booklet(every[:count])) < pages and count < len(every):
            count += look.together
    booklet = look.booklet(every[:count])
    solutions = look.solutions(rng.sample(every[:count], len(every[:count])))
    folder.mkdir(parents=True, exist_ok=True)
    look.write(booklet, folder / "booklet.pdf", rng)
    (look.write_solutions or look.write)(solutions, folder / "solutions.pdf", rng)
    lines = ",\n".join(map(json.dumps, _truth(booklet, solutions)))
    (folder / "truth.json").write_text(f"[\n{lines}\n]\n", "utf-8")
