"""Puzzles from Penpa+ links."""

import re
from collections.abc import Mapping

from judge.puzzles.formats.penpa.answers import place, read_answers
from judge.puzzles.formats.penpa.clues import read_puzzle
from judge.puzzles.formats.penpa.keyed import keyed_board
from judge.puzzles.formats.penpa.page import Page, read_page
from judge.puzzles.genres import KEYED, find_genre
from judge.puzzles.puzzle import Board, Genre
from judge.refusal import Refusal

_MEANINGLESS_TAGS = ("classic", "alphabet")


def is_link(text: str) -> bool:
    """Penpa+ is served from many hosts, so a link is told by its parameters too."""
    start = r"(https?://|[\w.-]+/)[^\s?#]*"
    pattern = rf"{start}penpa|({start})?[?#]*m=(edit|solve)&"
    return bool(re.match(pattern, text.lstrip()[:500], re.IGNORECASE))


def loads(text: str, genre: Genre | None, options: Mapping[str, object]) -> Board:
    page = read_page(text.strip())
    ways = read_answers(page)
    chosen = genre or _tagged(page) or find_genre(KEYED)
    if chosen.id != KEYED:
        try:
            puzzle = read_puzzle(page, chosen, options)
        except Refusal as refusal:
            hint = f"; --genre {KEYED} keeps the drawing as it is" * bool(page.solution)
            raise Refusal(refusal.cause + hint) from None
        board = Board(puzzle, place([mark for way in ways for mark in way], puzzle)[0])
    elif ways and not genre and page.solution is None:  # Setters leave scraps in that layer.
        raise Refusal(
            "the Penpa+ link names no genre of ours; pass --genre, or "
            f"--genre {KEYED} if its answer layer holds the whole solution"
        )
    elif ways:
        board = keyed_board(page, chosen, ways, options)
    elif genre:
        raise Refusal("the Penpa+ link has no solution; share it with answer checking")
    else:
        tags = f"is tagged {', '.join(page.tags)}, which is no genre of ours,"
        raise Refusal(
            f"the Penpa+ link {tags if page.tags else 'names no genre'} and has no solution; "
            "pass --genre, or share it with answer checking"
        )
    board.puzzle.title, board.puzzle.author = page.title, page.author
    return board


def _tagged(page: Page) -> Genre | None:
    """A second tag may stand for a second rule, so the tags must all name one genre."""
    try:
        genres = {find_genre(tag) for tag in page.tags if tag.lower() not in _MEANINGLESS_TAGS}
    except Refusal:
        return None
    return genres.pop() if len(genres) == 1 else None
