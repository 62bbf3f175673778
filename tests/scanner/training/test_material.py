from collections import defaultdict

import numpy as np

from scanner.handwriting.classes import ARROWS, HEADS
from scanner.training.handwriting import glyphs
from scanner.training.handwriting.forms import drawn
from scanner.training.handwriting.labels import targets
from scanner.training.handwriting.simulated import Solver


def solver(seed):
    rng = np.random.default_rng(seed)
    known = {name: [drawn("tick", rng)] for name in (*ARROWS, "other")}
    faces = defaultdict(lambda: [np.ones((48, 30), np.float32)])
    return Solver(known, {"1": [np.full((20, 4), 255, np.uint8)]}, faces, rng)


def test_a_seed_gives_the_same_cells():
    first, again, other = (np.stack([s.cell()[0] for s in [solver(n)] * 30]) for n in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_every_class_of_every_head_is_composed():
    hand = solver(0)
    seen = np.array([targets(hand.cell()[1]) for _ in range(6000)])
    for column, names in zip(seen.T, HEADS.values(), strict=True):
        assert set(column) >= set(range(len(names)))


def test_glyphs_come_from_training_splits_and_each_writer_is_on_one_side(tmp_path):
    (tmp_path / "handwriting").mkdir()
    images = np.zeros((3, 28, 28), np.uint8)
    images[:, 4:24, 13:16] = 255
    held = next(writer for writer in range(99) if glyphs.held_out(writer))
    kept = next(writer for writer in range(99) if not glyphs.held_out(writer))
    for name in glyphs.SETS:
        np.savez(
            tmp_path / "handwriting" / name,
            images=images,
            labels=["1", "2", "3"],
            split=["train", "train", "test"],
            writer=[kept, held, kept],
        )
    for_training, for_tuning = glyphs.written(tmp_path)
    assert (set(for_training), set(for_tuning)) == ({"1"}, {"2"})
    width, height = np.ptp(for_training["1"][0], axis=0)
    assert width < 0.1 < 0.99 < height  # The bar, 3 pixels by 20, is thinned to a line.
    assert [set(side) for side in glyphs.scanned(tmp_path)] == [{"1"}, {"2"}]
