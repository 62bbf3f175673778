"""Printing, filling, photographing and filming a simulated sheet. It runs in a worker."""

from functools import cache
from itertools import count, islice

import cv2

from hall.demo.script import Turn
from judge.puzzles.boards.layers import Answer
from judge.puzzles.formats import parse
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.solver import solve
from scanner.sheets import Sheet
from scanner.simulation import Page, Writer, fill, photograph, print_page, slip
from scanner.simulation.desk import Desk

PHOTO_LIMIT_S = 120
_SLIPS = (1, 6)  # A near miss for the judge, or a plain mistake.
_NOTES = ((), ("dots",), (), ("crosses",), ("erasures",))
_FRAME = (1280, 960)

_taped: dict[int, Desk] = {}


def prepare() -> None:
    cv2.setNumThreads(1)  # The other core is the scanner's.


def photo_of(sheet: Sheet, puzzle_text: str, turn: Turn, take: int) -> bytes:
    """Every take shows the same marks. After the first, the proctor holds the phone with care."""
    device = "steady" if take else "phone"
    return photograph(_filled(sheet, puzzle_text, turn), turn.seed + take, device).encoded()


def scan_of(sheet: Sheet, puzzle_text: str, turn: Turn) -> bytes:
    """A booklet's page, from the marking room's sheet feeder."""
    return photograph(_filled(sheet, puzzle_text, turn), turn.seed, "office-grey").encoded()


def tape(desk: int, sheet: Sheet, puzzle_text: str, turn: Turn) -> None:
    """Put a sheet under a desk's camera, for `frame_of`."""
    page, answer = print_page(sheet), drawn_answer(puzzle_text, turn)
    _taped[desk] = Desk(page, sheet.template, answer, turn.writer, _writer(turn), _FRAME)


def frame_of(desk: int, share: float, hand: bool) -> bytes:
    return _taped[desk].frame(share, hand)


def _writer(turn: Turn) -> Writer:
    return Writer.random(turn.writer, notes=_NOTES[turn.writer % len(_NOTES)])


def _filled(sheet: Sheet, puzzle_text: str, turn: Turn) -> Page:
    answer = drawn_answer(puzzle_text, turn)
    return fill(print_page(sheet), sheet.template, answer, _writer(turn), turn.seed)


def drawn_answer(puzzle_text: str, turn: Turn) -> Answer:
    """A solution if the turn is right. Otherwise one with a slip or several, against the rules."""
    puzzle, notations = _solved(puzzle_text)
    answer = notations[turn.writer % len(notations)]
    if turn.right:
        return answer
    template, seeds = puzzle.template(), count(turn.seed)
    while True:  # A slip in a notation that says a thing twice may do no harm.
        slipped = answer
        for seed in islice(seeds, _SLIPS[turn.seed % len(_SLIPS)]):
            slipped = slip(template, slipped, seed).answer
        if puzzle.check(slipped):
            return slipped


@cache
def _solved(puzzle_text: str) -> tuple[Puzzle, list[Answer]]:
    board = parse(puzzle_text)
    puzzle = board.puzzle
    solution = solve(puzzle).solutions[0] if puzzle.check(board.answer) else board.answer
    return puzzle, puzzle.notations(puzzle.understand(solution)[0])
