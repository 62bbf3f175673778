"""The optimiser that both networks learn with, and their calibration."""

from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy

_WARM_UP = 60  # Steps.


class Descent:
    """Muon (Jordan and others) for the inner convolutions, and AdamW for the rest.

    Muon makes all the directions of a step about equally strong, so that a network learns as much
    from far fewer examples.
    """

    def __init__(self, net: Any, rate: float) -> None:
        self._net, self._rate, self._steps = net, rate, 0
        convolutions = [it for it in net.modules() if isinstance(it, nn.Conv2d) and it.bias is None]
        self._drifts = {it.weight: torch.zeros_like(it.weight) for it in convolutions[1:]}
        outer = [weights for weights in net.parameters() if weights not in self._drifts]
        self._adam = torch.optim.AdamW(outer, rate, weight_decay=0.02, fused=True)

    def step(self, loss: Any, done: float) -> None:
        """`done` is the share of the run that is over."""
        self._steps += 1
        rate = self._rate * min(self._steps / _WARM_UP, 1, 1.2 * (1 - done))
        self._adam.param_groups[0]["lr"] = rate
        self._net.zero_grad()
        loss.backward()
        self._adam.step()
        with torch.no_grad():
            for weights, drift in self._drifts.items():
                drift.lerp_(weights.grad, 0.08)
                change = _levelled(weights.grad.lerp(drift, 0.92))
                weights.mul_(1 - 0.1 * rate).sub_(change, alpha=rate)


def quickly(net: Any, inputs: Any) -> Any:
    """The network's scores, in half the time where the processor has 16-bit arithmetic."""
    with _halved():
        return net(inputs).float()


def _halved() -> Any:
    return torch.autocast("cpu", enabled=torch.cpu.get_capabilities().get("avx512_bf16", False))


def _levelled(change: Any) -> Any:
    x = change.flatten(1)
    x = x / (x.norm() + 1e-7)
    with _halved():
        for _ in range(4):
            square = x @ x.T
            x = 3.4445 * x + (2.0315 * square @ square - 4.775 * square) @ x
    return x.view(change.shape) * 0.25 * x.shape[1] ** 0.5


def temper(net: Any, channels: slice, scores: Any, wanted: Any) -> None:
    """Folds into the last layer the temperature that fits one head best on held-out examples."""
    temperatures = np.arange(0.6, 2.5, 0.02).tolist()
    best = min(temperatures, key=lambda it: float(cross_entropy(scores / it, wanted)))
    with torch.no_grad():
        for weights in net[-1].parameters():
            weights[channels] /= best
