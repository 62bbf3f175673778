"""One network's training, in a process of its own."""

from importlib import import_module
from pathlib import Path

import click
import cv2


def run(name: str, data: Path, output: Path, share: float, seed: int, start: Path | None) -> None:
    def say(text: str) -> None:
        click.echo(f"{name}: {text}")

    # With one thread, sums come in one order and a seed gives the same weights.
    import_module("torch").set_num_threads(1)
    cv2.setNumThreads(1)
    import_module(f"scanner.training.{name}.training").train(data, output, share, seed, start, say)
    say(f"Wrote {output}")
