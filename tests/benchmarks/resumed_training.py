"""Training goes on from stored weights: python -m pytest tests/benchmarks/resumed_training.py

This needs the training extra, which is too large for CI, so it is not in the suite.
"""

import numpy as np
import pytest

from judge.refusal import Refusal
from scanner.handwriting.network import SIZE, WEIGHTS
from scanner.training import weights
from scanner.training.handwriting import fitting
from scanner.training.handwriting.examples import Examples


def test_a_resumed_network_is_the_stored_one(tmp_path):
    crops = np.random.default_rng(0).integers(255, size=(20, SIZE, SIZE), dtype=np.uint8)
    net = fitting.network(0)
    shipped = weights.stored(WEIGHTS, net)
    fitting.resume(net, shipped, Examples(crops, np.zeros((20, 4), int)))
    fitting.export(net, tmp_path / "again.onnx")
    for before, after in zip(shipped, weights.stored(tmp_path / "again.onnx", net), strict=True):
        assert all(np.allclose(a, b, atol=1e-4) for a, b in zip(before, after, strict=True))


@pytest.mark.parametrize(("content", "why"), [(b"words", "not an ONNX file"), (b"", "another")])
def test_other_files_are_refused(tmp_path, content, why):
    (tmp_path / "weights.json").write_bytes(content)
    with pytest.raises(Refusal, match=why):
        weights.stored(tmp_path / "weights.json", fitting.network(0))
