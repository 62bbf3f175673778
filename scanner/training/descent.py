"""The optimiser that both networks learn with, and their export to ONNX."""

import warnings
from pathlib import Path
from typing import Any

import torch
from torch import nn


class Descent:
    """Muon (Jordan and others) for the inner convolutions, and AdamW for the rest.

    Muon makes all the directions of a step about equally strong, so that a network learns as much
    from far fewer examples.
    """

    def __init__(self, net: Any, steps: int, rate: float = 4e-3) -> None:
        self._net = net
        convolutions = [it for it in net.modules() if isinstance(it, nn.Conv2d) and it.bias is None]
        self._drifts = {it.weight: torch.zeros_like(it.weight) for it in convolutions[1:]}
        outer = [weights for weights in net.parameters() if weights not in self._drifts]
        self._adam = torch.optim.AdamW(outer, rate, weight_decay=0.02, fused=True)
        self._pace = torch.optim.lr_scheduler.LambdaLR(
            self._adam, lambda step: min((step + 1) / 60, 1, 1.2 * (1 - step / steps))
        )

    def step(self, loss: Any) -> None:
        self._net.zero_grad()
        loss.backward()
        self._adam.step()
        rate = self._pace.get_last_lr()[0]
        with torch.no_grad():
            for weights, drift in self._drifts.items():
                drift.lerp_(weights.grad, 0.08)
                change = _levelled(weights.grad.lerp(drift, 0.92))
                weights.mul_(1 - 0.1 * rate).sub_(change, alpha=rate)
        self._pace.step()


def _levelled(change: Any) -> Any:
    x = change.flatten(1)
    x = x / (x.norm() + 1e-7)
    for _ in range(4):
        square = x @ x.T
        x = 3.4445 * x + (2.0315 * square @ square - 4.775 * square) @ x
    return x.view(change.shape) * 0.25 * x.shape[1] ** 0.5


def export(net: Any, shape: tuple[int, ...], free: dict[int, str], path: Path) -> None:
    """`free` names the axes of the input that may have any length."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            net.eval().to(memory_format=torch.contiguous_format),
            (torch.zeros(shape),),
            str(path),
            input_names=["ink"],
            output_names=["scores"],
            dynamic_axes={"ink": free},
            opset_version=13,
            dynamo=False,  # The newer exporter writes the machine's paths into the file.
        )
