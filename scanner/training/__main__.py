"""The training command."""

from pathlib import Path

import click
import cv2

from judge.refusal import Refusal
from scanner.handwriting.network import WEIGHTS
from scanner.training.examples import gather


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), default=WEIGHTS)
@click.option("--cells", type=click.IntRange(2000), default=1_200_000, show_default=True)
@click.option("--passes", type=click.IntRange(1), default=3, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
def train(data: Path, output: Path, cells: int, passes: int, seed: int) -> None:
    """Train the handwriting network from the folder DATA, replacing the shipped weights."""
    try:
        import torch

        from scanner.training import fitting
    except ImportError:
        raise click.ClickException("training needs: pip install 'puzzle-hall[train]'") from None
    if not output.parent.is_dir():
        raise click.ClickException(f"{output.parent} is not a folder")
    # With one thread, sums come in one order and a seed gives the same weights.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    click.echo(f"Composing {cells:,} cells")
    try:
        material = gather(data, cells, seed)
    except (Refusal, OSError) as error:
        raise click.ClickException(str(error)) from None
    net = fitting.network(seed)
    fitting.fit(net, material.training, passes, seed, click.echo)
    fitting.calibrate(net, material.held_simulated)
    fitting.export(net, output)
    click.echo(f"Held-out writers, simulated: {fitting.accuracy(net, material.held_simulated)}")
    click.echo(f"Held-out photos: {fitting.accuracy(net, material.held_real)}")
    click.echo(f"Wrote {output}")


if __name__ == "__main__":
    train()
