"""The network on writers that it never saw: python -m tests.benchmarks.unseen_writers DATA

The glyphs are real. The cell around each, with its grid lines and noise, is simulated.
They are read in sheets of up to 50, each by one writer where the set names its writers.
"""

import time
from pathlib import Path

import click
import cv2
import numpy as np

from judge.puzzles.boards.layers import Kind
from scanner.handwriting import SIZE, read_cells
from scanner.reading.sudoku_photo import SURE

SETS = (
    ("mnist", Kind.NUMBER),
    ("swiss_digits", Kind.NUMBER),
    ("unipen_digits", Kind.NUMBER),
    ("emnist_upper", Kind.LETTER),
    ("unipen_upper", Kind.LETTER),
)
SITES = {"gmd": "Germany", "val": "Spain", "tos": "Japan", "kai": "Korea"}
MOST = 3000
SHEET = 50


def in_cell(glyph, rng):
    glyph = glyph * (255 / max(glyph.max(), 1))
    x, y, width, height = cv2.boundingRect((glyph > 40).astype(np.uint8))
    scale = rng.uniform(40, 60) / max(width, height, 1)
    left, top = SIZE + rng.normal(0, 3, 2) - scale * np.array([x + width / 2, y + height / 2])
    placing = np.array([[scale, 0, left], [0, scale, top]])
    ink = cv2.warpAffine(glyph / 255 * rng.uniform(0.4, 0.9), placing, (2 * SIZE, 2 * SIZE))
    ink[7:9] = ink[87:89] = ink[:, 7:9] = ink[:, 87:89] = 0.7
    return ink + rng.normal(0, 0.02, ink.shape)


def sheets(members, writers, rng):
    found = []
    for writer in np.unique(writers[members]):
        own = rng.permutation(np.flatnonzero(members & (writers == writer)))
        found += np.array_split(own, -(-len(own) // SHEET))
    found = [found[index] for index in rng.permutation(len(found))]
    return found[: np.searchsorted(np.cumsum([len(sheet) for sheet in found]), MOST) + 1]


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data):
    cv2.setNumThreads(1)
    rng = np.random.default_rng(0)
    seconds = count = 0
    print("| Glyphs | Cells | Right | Wrong without a doubt | Doubted |\n|---|---|---|---|---|")
    for name, kind in SETS:
        file = dict(np.load(data / "handwriting" / f"{name}.npz"))
        groups = {name: file["split"] != "train"}
        if name == "unipen_digits":
            groups |= {f"{name}, {land}": file["site"] == site for site, land in SITES.items()}
        for title, members in groups.items():
            if not members.any():
                continue
            batches = sheets(members, file.get("writer", np.zeros(len(members))), rng)
            chosen, best = np.concatenate(batches), []
            for sheet in batches:
                cells = [in_cell(glyph, rng) for glyph in file["images"][sheet]]
                started = time.process_time()
                best += [candidates[0] for candidates in read_cells(cells, kind, ())]
                seconds, count = seconds + time.process_time() - started, count + len(cells)
            right = np.array([str(candidate.value) for candidate in best]) == file["labels"][chosen]
            sure = np.array([candidate.confidence >= SURE for candidate in best])
            shares = " | ".join(f"{part.mean():.1%}" for part in (right, sure & ~right, ~sure))
            print(f"| {title} | {len(chosen):,} | {shares} |")
    print(f"{seconds / count * 1e5:.0f} ms of CPU for 100 cells")


if __name__ == "__main__":
    main()
