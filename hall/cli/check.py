import click

from hall.cli.output import Output, json_option
from hall.cli.puzzles import load_board, puzzle_options
from judge.refusal import Refusal

_SHOWN = 12


@click.command("check")
@click.argument("boards", nargs=-1, required=True)
@puzzle_options
@json_option
def command(
    boards: tuple[str, ...], genre: str | None, options: tuple[str, ...], as_json: bool
) -> None:
    """Check the answers in BOARDS against their genres' rules."""
    output = Output(as_json)
    for source in boards:
        with output.answering(source):
            board = load_board(source, genre, options)
            if board.puzzle.solution_picture():
                raise Refusal("is marked by eye, so it cannot be checked", source)
            faults = [str(fault) for fault in board.puzzle.check(board.answer)]
            lines = [f"{source}: {'incorrect' if faults else 'correct'}", *faults[:_SHOWN]]
            if len(faults) > _SHOWN:
                lines.append(f"and {len(faults) - _SHOWN} more")
            row = {"source": source, "correct": not faults, "faults": faults}
            output.result(row, "\n  ".join(lines), ok=not faults)
    output.finish()
