import contextlib
import random

import pytest

from judge.puzzles.formats import dumps, parse
from judge.refusal import Refusal
from tests.judge.puzzles.formats.pzpr.test_export import HELD, held_example

PIECES = [*"0123456789abcfgkzAZ.-+=/,#_%q \n²٣", "-1", "99", "64", "0,0", "999999", "v:", "//"]


def damaged(text, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(min(len(text), rng.choice([45, 10_000])))
        text = text[:start] + rng.choice(PIECES) + text[start + rng.choice([0, 1, 1, 1, 9]) :]
    return text


@pytest.mark.parametrize("form", ["pzprv3", "url"])
@pytest.mark.parametrize("genre", HELD)
def test_a_damaged_puzzle_is_read_or_refused(genre, form):
    rng, text = random.Random(genre), dumps(held_example(genre), form)
    for _ in range(60):
        with contextlib.suppress(Refusal):
            board = parse(damaged(text, rng))
            assert isinstance(board.puzzle.check(board.answer), list)
            assert parse(dumps(board, form)).puzzle.id == board.puzzle.id


@pytest.mark.parametrize("genre", HELD)
def test_a_link_that_is_cut_off_says_so(genre):
    link = dumps(held_example(genre), "url").rstrip("/")
    read = []
    for end in range(link.index("/", link.index("?")), len(link)):
        try:
            read.append(parse(link[:end]))
        except Refusal as refusal:
            assert "cut off" in refusal.cause, link[:end]
    # Links may leave out a last section of givens, and nothing marks the end of a start's number.
    may_end_early = ("double-block", "easy-as-abc-numbers", "magnets", "skyscrapers", "suraromu")
    assert len(read) <= (genre in may_end_early)
