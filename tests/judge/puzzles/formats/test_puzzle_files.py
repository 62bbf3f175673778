import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hall.bundled import example_path
from judge.puzzles.formats import load, parse
from judge.puzzles.genres import genre_ids
from judge.refusal import Refusal

CLEAN = 'genre = "sudoku"\n[clues]\ncells = """\n. 1 . .\n. . . 2\n3 . . .\n. . 3 .\n"""\n'
PZPR = "pzprv3\nsudoku\n4\n. 1 . . \n. . . 2 \n3 . . . \n. . 3 . \n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
        ("# Café\n" + CLEAN).encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\n\n").encode(),
        CLEAN.upper().encode(),
        CLEAN.replace(".", "0").encode(),
        CLEAN.replace(" .", ".").replace(". ", ".").encode(),
        CLEAN.replace(". 1 . .", "\t1\t\t").encode(),
        CLEAN.replace(". 1 . .", ",1,,").encode(),
        PZPR.encode(),
        PZPR.replace("\n", "/").encode(),
        (PZPR + 'info:{\n "metadata": {}\n}').encode(),
    ],
)
def test_a_file_as_people_save_it_is_the_same_puzzle(tmp_path, data):
    (tmp_path / "puzzle.txt").write_bytes(data)
    puzzle = load(tmp_path / "puzzle.txt").puzzle
    assert puzzle.cells == {(0, 1): 1, (1, 3): 2, (2, 0): 3, (3, 2): 3}
    assert puzzle.fingerprint == parse(CLEAN).puzzle.fingerprint


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (CLEAN.replace(". . . 2", ". . 2"), 5, "row 2 has 3 entries, not 4"),
        (CLEAN.replace("3 . . .", "x . . ."), 6, "'x' is not a number"),
        (CLEAN.replace("3 . . .", "7 . . ."), 6, "7 is above 4"),
        (CLEAN.replace("sudoku", "sudoko"), 1, "did you mean sudoku"),
        (CLEAN + "stars = 2", 9, "no such clue or option"),
        ("format = 2\n" + CLEAN, 1, "newer"),
        ('size = "900x900"\n' + CLEAN, 1, "64 cells a side"),
        (CLEAN.replace('"sudoku"', "sudoku"), 1, "valid TOML"),
        ("a = " + "[" * 5000, None, "nested"),
        (PZPR.replace("3 . . . ", "3 . . "), 6, "3 entries"),
        (PZPR[:-9], 6, "cut off"),
        (PZPR.replace("sudoku", "heyawake"), 2, "heyawake"),
        ("pzprv3\nfillomino\n2\n2\nt\n", 5, "variant 't'"),
    ],
)
def test_a_broken_file_is_refused_with_its_line_and_cause(text, line, cause):
    with pytest.raises(Refusal) as refused:
        parse(text, "p.toml")
    assert (refused.value.source, refused.value.line) == ("p.toml", line)
    assert cause in refused.value.cause


def test_a_file_of_another_genre_is_not_taken_for_the_one_asked():
    for text in (CLEAN, PZPR):
        with pytest.raises(Refusal, match="nurikabe"):
            parse(text, genre="nurikabe")


@settings(max_examples=400)
@given(st.sampled_from(genre_ids()), st.data())
def test_a_damaged_file_is_read_or_refused(genre, data):
    text = example_path(genre).read_text(encoding="utf-8").partition("[[trial]]")[0]
    start = data.draw(st.integers(0, len(text)))
    end = start + data.draw(st.integers(0, 6))
    with contextlib.suppress(Refusal):
        board = parse(text[:start] + data.draw(st.text("019.-+|?,x\n '", max_size=3)) + text[end:])
        board.puzzle.template()
        assert isinstance(board.puzzle.check(board.answer), list)
