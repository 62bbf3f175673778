"""A network's weights as an ONNX file, and back again."""

import warnings
from functools import partial
from pathlib import Path
from typing import Any

import onnx
import torch
from google.protobuf.message import DecodeError
from torch import nn

from judge.refusal import Refusal

_TRAINED_SPREAD = 0.14  # Of a convolution's weights, which the learning rates assume.


def export(net: Any, shape: tuple[int, ...], free: dict[int, str], path: Path) -> None:
    """`free` names the axes of the input that may have any length."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            net.eval().to(memory_format=torch.contiguous_format),
            (torch.zeros(shape),),
            str(path),
            input_names=["ink"],
            output_names=["scores"],
            dynamic_axes={"ink": free, "scores": free},
            opset_version=13,
            dynamo=False,  # The newer exporter writes the machine's paths into the file.
        )


def stored(path: Path, net: Any) -> list[tuple[Any, Any]]:
    """The weights and biases of each of the network's layers, from a file that `export` wrote."""
    try:
        graph = onnx.load_from_string(path.read_bytes()).graph
    except DecodeError:
        raise Refusal(f"{path} is not an ONNX file") from None
    arrays = {array.name: onnx.numpy_helper.to_array(array) for array in graph.initializer}
    found = [torch.tensor(arrays[n]) for node in graph.node for n in node.input if n in arrays]
    wanted = [layer.weight.shape for layer in _weighted(net)]
    if [it.shape[1:] for it in found[::2]] != [shape[1:] for shape in wanted]:
        raise Refusal(f"{path} holds another network")
    # An exported last layer may give more than its scores.
    pairs = zip(found[::2], found[1::2], wanted, strict=True)
    return [(weights[: shape[0]], biases[: shape[0]]) for weights, biases, shape in pairs]


def resume(net: Any, layers: list[tuple[Any, Any]], sample: Any) -> None:
    """Makes the network give the answers of the stored one.

    Export folds each normalisation into its convolution, so they are parted again on a sample.
    """

    def parted(scale: Any, biases: Any, norm: Any, inputs: Any) -> None:
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)
        norm.weight.copy_(scale * (variance + norm.eps).sqrt())
        norm.bias.copy_(scale * mean + biases)

    *inner, last = _weighted(net)
    norms = [it for it in net.modules() if isinstance(it, nn.BatchNorm2d)]
    hooks = []
    with torch.no_grad():
        for layer, norm, (weights, biases) in zip(inner, norms, layers[:-1], strict=True):
            scale = weights.square().mean((1, 2, 3)).sqrt().clamp(min=1e-8) / _TRAINED_SPREAD
            layer.weight.copy_(weights / scale[:, None, None, None])
            hooks.append(norm.register_forward_pre_hook(partial(parted, scale, biases)))
        for own, theirs in zip(last.parameters(), layers[-1], strict=True):
            own.copy_(theirs)
        net.eval()(sample)
    for hook in hooks:
        hook.remove()


def _weighted(net: Any) -> list[Any]:
    return [it for it in net.modules() if isinstance(it, nn.Conv2d | nn.Linear)]
