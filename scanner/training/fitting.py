"""The network, its training and calibration, and its export to ONNX."""

import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy

from scanner.handwriting.classes import COLUMNS, HEADS
from scanner.handwriting.network import SIZE
from scanner.training.examples import Examples
from scanner.training.labels import UNASKED

_BATCH = 192
_LAYERS = ((32, 5, 2), (48, 3, 2), (48, 3, 1), (96, 3, 2), (96, 3, 1), (160, 3, 2))
"""Channels, kernel and stride."""


def network(seed: int) -> Any:
    torch.manual_seed(seed)
    layers, before = [], 1
    for channels, kernel, stride in _LAYERS:
        convolution = nn.Conv2d(before, channels, kernel, stride, kernel // 2, bias=False)
        layers += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        before = channels
    layers += [nn.Conv2d(before, 256, 3, bias=False), nn.BatchNorm2d(256), nn.ReLU(inplace=True)]
    layers += [nn.Flatten(), nn.Linear(256, sum(map(len, HEADS.values())))]
    return nn.Sequential(*layers).to(memory_format=torch.channels_last)


def _input(crops: Any) -> Any:
    return (torch.from_numpy(crops)[:, None] / 255).contiguous(memory_format=torch.channels_last)


def _level(change: Any, half: bool) -> Any:
    """A layer's step with all its directions made about equally strong (Jordan's Muon).

    The network then learns as much from far fewer cells.
    """
    x = change.flatten(1).to(torch.bfloat16 if half else torch.float32)
    x = x / (x.norm() + 1e-7)
    for _ in range(4):
        square = x @ x.T
        x = 3.4445 * x + (2.0315 * square @ square - 4.775 * square) @ x
    return x.view(change.shape).float() * 0.25 * x.shape[1] ** 0.5


def fit(net: Any, examples: Examples, epochs: int, seed: int, say: Callable[[str], None]) -> None:
    rng = np.random.default_rng(seed)
    steps = len(examples.crops) // _BATCH
    inner = [layer.weight for layer in net[1:] if isinstance(layer, nn.Conv2d)]
    drifts = {weights: torch.zeros_like(weights) for weights in inner}
    outer = [weights for weights in net.parameters() if weights not in drifts]
    optimiser = torch.optim.AdamW(outer, 4e-3, weight_decay=0.02, fused=True)
    pace = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 60, 1, 1.2 * (1 - step / (steps * epochs)))
    )
    # Half precision doubles the speed where the processor has it, and crawls where it has not.
    half = torch.cpu._is_avx512_bf16_supported()
    net.train()
    for epoch in range(epochs):
        total = 0.0
        for chosen in rng.permutation(len(examples.crops))[: steps * _BATCH].reshape(steps, -1):
            crops = examples.crops[chosen]
            # Seen again, a cell has moved a little and is fainter or darker.
            top, left = rng.integers(3, size=2)
            crops = np.pad(crops, ((0, 0), (1, 1), (1, 1)), "edge")[:, top:, left:]
            batch = _input(crops[:, :SIZE, :SIZE]) * (0.88 + 0.24 * torch.rand(_BATCH, 1, 1, 1))
            with torch.autocast("cpu", torch.bfloat16, enabled=half):
                scores = net(batch)
            loss = _loss(scores.float(), torch.from_numpy(examples.targets[chosen]))
            net.zero_grad()
            loss.backward()
            optimiser.step()
            rate = pace.get_last_lr()[0]
            with torch.no_grad():
                for weights, drift in drifts.items():
                    drift.lerp_(weights.grad, 0.08)
                    change = _level(weights.grad.lerp(drift, 0.92), half)
                    weights.mul_(1 - 0.1 * rate).sub_(change, alpha=rate)
            pace.step()
            total += loss.item()
        say(f"Pass {epoch + 1} of {epochs}: loss {total / steps:.4f}")
    net.eval()


def _loss(scores: Any, targets: Any) -> Any:
    losses = [
        cross_entropy(scores[:, columns], targets[:, head], ignore_index=UNASKED, reduction="sum")
        for head, columns in enumerate(COLUMNS.values())
    ]
    return sum(losses) / len(scores)


def _answers(net: Any, examples: Examples) -> dict[str, tuple[Any, Any]]:
    """Each head's scores and targets, on the cells that it is asked about."""
    with torch.no_grad():
        parts = np.array_split(examples.crops, len(examples.crops) // _BATCH + 1)
        scores = torch.cat([net(_input(part)) for part in parts])
    return {
        head: (scores[wanted != UNASKED, columns], wanted[wanted != UNASKED])
        for (head, columns), wanted in zip(
            COLUMNS.items(), torch.from_numpy(examples.targets).T, strict=True
        )
    }


def calibrate(net: Any, held: Examples) -> None:
    """Folds into the last layer the temperature that fits each head best on held-out cells."""
    for head, (scores, wanted) in _answers(net, held).items():
        temperatures = np.arange(0.6, 2.5, 0.02).tolist()
        losses = [float(cross_entropy(scores / t, wanted)) for t in temperatures]
        with torch.no_grad():
            for weights in net[-1].parameters():
                weights[COLUMNS[head]] /= temperatures[int(np.argmin(losses))]


def accuracy(net: Any, examples: Examples) -> str:
    return ", ".join(
        f"{head} {float((scores.argmax(1) == wanted).float().mean()):.2%} of {len(wanted)}"
        for head, (scores, wanted) in _answers(net, examples).items()
    )


def export(net: Any, path: Path) -> None:
    """Writes the network with one output: each cell's scores, then the features behind them."""
    last = net[-1]
    both = nn.Linear(last.in_features, last.out_features + last.in_features)
    both.weight.data = torch.cat([last.weight.data, torch.eye(last.in_features)])
    both.bias.data = torch.cat([last.bias.data, torch.zeros(last.in_features)])
    net = nn.Sequential(*net[:-1], both).eval()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            net.to(memory_format=torch.contiguous_format),
            (torch.zeros(1, 1, SIZE, SIZE),),
            str(path),
            input_names=["cells"],
            output_names=["scores"],
            dynamic_axes={"cells": {0: "count"}, "scores": {0: "count"}},
            opset_version=13,
            dynamo=False,  # The newer exporter writes the machine's paths into the file.
        )
