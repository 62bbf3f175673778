import json

import pytest

from judge.puzzles.formats import dumps, load, parse
from judge.puzzles.genres import genre_ids
from judge.refusal import Refusal
from tests.judge.puzzles.formats.pzpr.test_export import HELD
from tests.published import PUBLISHED, SOLVED

VARIANTS = {
    "fillomino/t/": "the variant 't'",
    "yajilin/o/": "the variant 'o'",
    "battleship/2/5/": "bent ship",
    "battleship/7/7/": "is not straight",
}


def rows_of(path):
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def test_links_decode_to_their_stated_boards(shared_data):
    for row in rows_of(shared_data / "puzzles" / "puzzlink-urls.jsonl"):
        try:
            puzzle = load(row["url"]).puzzle
        except Refusal as refusal:
            causes = [cause for start, cause in VARIANTS.items() if f"?{start}" in row["url"]]
            causes += [] if row["genre"] in genre_ids() else [row["genre"]]
            assert any(cause in refusal.cause for cause in causes), refusal
            continue
        assert puzzle.id == row["genre"]
        assert puzzle.fingerprint == parse(row["board"]).puzzle.fingerprint, row["url"]


@pytest.mark.parametrize("genre", [it for it in HELD if it in PUBLISHED])
def test_published_puzzles_are_read_and_written_as_pzprjs_does(genre):
    for number, row in enumerate(rows_of(SOLVED / f"{genre}.jsonl")):
        board = parse(row["board"])
        assert load(row["url"]).puzzle.fingerprint == board.puzzle.fingerprint, row["id"]
        if number % 10 == 0:
            assert dumps(board, "url").split("/")[4:] == row["url"].split("/")[4:], row["id"]
