"""An event's puzzle files, each proved to have exactly one solution."""

from pathlib import Path

from hall.workers.prover import Prover
from judge import formats
from judge.championship.state import SetPuzzle, State
from judge.formats import toml_file
from judge.refusal import Refusal

PROOF_TIMEOUT_S = 120.0


def read_puzzle(
    path: Path, file: str, number: int, state: State, prover: Prover, timeout: float
) -> SetPuzzle:
    """Load and prove a puzzle. One that the log already holds was proved when it went in."""
    board = formats.load(str(path))
    puzzle = board.puzzle
    entry = SetPuzzle(
        number=number,
        file=file,
        genre=puzzle.id,
        title=puzzle.title or puzzle.name,
        fingerprint=puzzle.fingerprint,
        text=toml_file.dumps(board),
    )
    known = state.puzzles.get(number)
    if known and known.text == entry.text:
        return entry
    count = prover.prove(puzzle, timeout, str(path)).count
    if count != 1:
        causes = {0: "has no solution", 2: "has more than one solution"}
        cause = f"was not proved unique within {timeout:g} s" if count is None else causes[count]
        raise Refusal(cause, str(path))
    return entry
