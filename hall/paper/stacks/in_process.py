"""Marking for the Python API. It has no workers, since each would run the caller's script."""

import threading

from hall.paper.stacks.files import Page, Refused
from hall.paper.stacks.marking import Marked, Result, adjoin, against_one, key_of
from hall.paper.stacks.neighbours import Neighbours
from hall.workers import files
from hall.workers.examining import examine
from hall.workers.orders import Order
from judge.puzzles.puzzle import Board
from judge.puzzles.solver import solve
from judge.refusal import Refusal

_ONE_AT_A_TIME = threading.Lock()  # The scanner's networks are shared.


def mark_file(board: Board, file: str) -> list[Result | Refused]:
    """A page that cannot be opened is refused, and the others are still marked."""
    with _ONE_AT_A_TIME:
        try:
            count = files.count_pages(file)
            key, neighbours, done = key_of(board, solve), Neighbours(adjoin), []
            for index in range(count):
                page, examined = (
                    Page(file, file, index + 1, count),
                    examine(Order(file, index, key)),
                )
                marked = against_one(page, examined, key)
                if examined.refused:
                    marked = Marked.refused(Refused(page, examined.refused))
                done += neighbours.add(marked.side, marked)
            return [result for it in (*done, *neighbours.rest()) for result in it.standing()]
        except Refusal as refusal:
            raise Refusal(refusal.cause, refusal.source or file, refusal.line) from None
        finally:
            files.forget()
