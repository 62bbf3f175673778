import math

import click

from display.terminal import board_text
from hall.cli.output import Output, json_option
from hall.cli.puzzles import load_board, puzzle_options
from hall.workers.prover import Prover
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.solver import Proof
from judge.refusal import Refusal

_OUTCOMES = {0: "no solution", 1: "one solution", 2: "more than one solution", None: "out of time"}


@click.command("solve")
@click.argument("puzzles", nargs=-1, required=True)
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=60,
    show_default=True,
    help="Seconds for each puzzle.",
)
@puzzle_options
@json_option
def command(
    puzzles: tuple[str, ...],
    timeout: float,
    genre: str | None,
    options: tuple[str, ...],
    as_json: bool,
) -> None:
    """Solve PUZZLES from their clues, and prove that each has one solution."""
    if math.isnan(timeout):
        raise click.BadParameter("nan is not a number of seconds.", param_hint="--timeout")
    output = Output(as_json)
    prover = click.get_current_context().with_resource(Prover())
    for source in puzzles:
        with output.answering(source):
            puzzle = load_board(source, genre, options).puzzle
            if puzzle.solution_picture():
                raise Refusal("is marked by eye, so it cannot be solved", source)
            proof = prover.prove(puzzle, timeout, source)
            row = {"source": source, "solutions": proof.count, "ms": round(proof.ms, 2)}
            shown = None if as_json else f"{source}: {_told(puzzle, proof)}"
            output.result(row, shown, ok=proof.count == 1)
    output.finish()


def _told(puzzle: Puzzle, proof: Proof) -> str:
    lines = [f"{_OUTCOMES[proof.count]} ({proof.ms:.0f} ms)"]
    differences = []
    if proof.count == 2:
        first, second = proof.solutions
        differences = [
            (name, site) for name in first for site, _ in first[name].items() ^ second[name].items()
        ]
        lines.append("Here are two. They differ at each !")
    lines += (board_text(puzzle, answer, differences) + "\n" for answer in proof.solutions)
    return "\n".join(lines)
