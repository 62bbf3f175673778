"""A snake's given head and tail."""

from collections.abc import Collection

from judge.puzzles.boards.sites import Cell
from judge.puzzles.puzzle import BadClue


def check_ends(ends: Collection[Cell]) -> None:
    if len(ends) != 2:
        raise BadClue("ends", f"a snake has two, its head and its tail, not {len(ends)}")
