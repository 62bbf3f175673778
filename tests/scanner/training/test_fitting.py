"""Going on from stored weights. These need the training extra."""

import numpy as np
import pytest

from judge.refusal import Refusal
from scanner.handwriting.network import SIZE, WEIGHTS
from scanner.training.handwriting.examples import Examples

fitting = pytest.importorskip("scanner.training.handwriting.fitting", reason="PyTorch is not installed")


def test_a_resumed_network_is_the_stored_one(tmp_path):
    crops = np.random.default_rng(0).integers(255, size=(20, SIZE, SIZE), dtype=np.uint8)
    net, shipped = fitting.network(0), fitting.stored(WEIGHTS)
    fitting.resume(net, shipped, Examples(crops, np.zeros((20, 4), int)))
    fitting.export(net, tmp_path / "again.onnx")
    for before, after in zip(shipped, fitting.stored(tmp_path / "again.onnx"), strict=True):
        assert np.allclose(before.numpy(), after.numpy(), atol=1e-4)


@pytest.mark.parametrize(("content", "why"), [(b"words", "not an ONNX file"), (b"", "another")])
def test_other_files_are_refused(tmp_path, content, why):
    (tmp_path / "weights.json").write_bytes(content)
    with pytest.raises(Refusal, match=why):
        fitting.stored(tmp_path / "weights.json")
