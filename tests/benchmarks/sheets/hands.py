"""Real handwriting that training never saw, one writer at a time."""

from collections import defaultdict
from functools import cache

import numpy as np

from judge.puzzles.boards.layers import Kind
from scanner.training.handwriting.glyphs import held_out

_SHAPES = {"O": "circle", "X": "cross", "ellipse": "circle", "+": "plus", "-": "minus", "*": "star"}
# The first file of a source names the writer. The others supply the signs that it lacks.
_SOURCES = {
    Kind.NUMBER: {"MNIST": ("mnist",), "UNIPEN digits": ("unipen_digits",)},
    Kind.LETTER: {"EMNIST": ("emnist_upper",), "UNIPEN capitals": ("unipen_upper",)},
    Kind.SYMBOL: {
        "Detexify and EMNIST shapes": ("detexify_symbols", "emnist_upper"),
        "UNIPEN shapes": ("unipen_upper", "unipen_symbols"),
    },
}


@cache
def glyphs_by_writer(data, name, tuning):
    """Glyphs by writer, then by sign. A file that names no writers counts as one."""
    with np.load(data / "handwriting" / f"{name}.npz") as file:
        images, labels, train = file["images"], file["labels"].tolist(), file["split"] == "train"
        writers = file["writer"].tolist() if "writer" in file else None
    if name.startswith("unipen"):
        chosen = range(len(labels))
    elif tuning:
        rows = enumerate(np.flatnonzero(train).tolist())
        chosen = [row for n, row in rows if held_out(writers[row] if writers else n)]
    else:
        chosen = np.flatnonzero(~train).tolist()
    found = defaultdict(lambda: defaultdict(list))
    for row in chosen:
        if images[row].any():
            glyphs = found[writers[row] if writers else ""]
            glyphs[labels[row]].append(images[row].copy())
            if labels[row] in _SHAPES:
                glyphs[_SHAPES[labels[row]]].append(glyphs[labels[row]][-1])
    return {writer: dict(glyphs) for writer, glyphs in found.items()}


def hand(data, layer, tuning, rng):
    """The name of a source, and the glyphs of one of its writers who wrote all that is needed."""
    sources = [name for name in _SOURCES[layer.kind] if not (tuning and "UNIPEN" in name)]
    source = sources[rng.integers(len(sources))]
    files = [glyphs_by_writer(data, name, tuning) for name in _SOURCES[layer.kind][source]]
    signs = {
        sign
        for value in layer.values
        for sign in (str(value) if layer.kind is Kind.NUMBER else [value])
    }
    most = max(len(signs & glyphs.keys()) for glyphs in files[0].values())
    able = [writer for writer, glyphs in files[0].items() if len(signs & glyphs.keys()) == most]
    writer = able[rng.integers(len(able))]
    pools = [file.get(writer, {}) for file in files]
    glyphs = {sign: [glyph for pool in pools for glyph in pool.get(sign, ())] for sign in signs}
    return source, glyphs
