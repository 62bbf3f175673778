"""The training command. Each network has a process and a core of its own."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from pathlib import Path

import click

from judge.refusal import Refusal
from scanner.handwriting.network import WEIGHTS as HANDWRITING
from scanner.reading.marks.network import WEIGHTS as MARKS
from scanner.training.runs import run

SHIPPED = {"handwriting": HANDWRITING, "marks": MARKS}
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("data", type=_FOLDER)
@click.option("-o", "--output", type=_FOLDER, help="Write the weights to this folder.")
@click.option("--only", type=click.Choice(list(SHIPPED)), help="Train one network.")
@click.option("--share", type=click.FloatRange(0), default=1.0, help="Of the usual length of run.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("--start-from", type=_FOLDER, help="Go on from the weights here, with a new seed.")
def train(
    data: Path,
    output: Path | None,
    only: str | None,
    share: float,
    seed: int,
    start_from: Path | None,
) -> None:
    """Train the scanner's networks from the folder DATA, replacing the shipped weights."""
    if not (find_spec("torch") and find_spec("onnx")):
        raise click.ClickException("training needs: pip install 'puzzle-hall[train]'")
    with ProcessPoolExecutor(len(SHIPPED), multiprocessing.get_context("spawn")) as pool:
        runs = []
        for name in [only] if only else SHIPPED:
            file = SHIPPED[name]
            target, start = (
                output / file.name if output else file,
                start_from and start_from / file.name,
            )
            runs.append(pool.submit(run, name, data, target, share, seed, start))
        try:
            for it in runs:
                it.result()
        except (Refusal, OSError) as error:
            raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    train()
