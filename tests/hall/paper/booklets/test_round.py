"""An organiser's PDF for a round, through the command line."""

import re
import shutil

from hall.bundled import example_path
from tests.hall.paper.booklets.test_event import GENRES, hall
from tests.hall.paper.printing.paper import stamps, texts
from tests.scanner.booklets.setter import booklet

ROSTER = "number,name,team,desk\n1,Competitor 1,Team A,2\n2,Competitor 2,Team A,1\n"


def set_up(tmp_path, genres=GENRES):
    for genre in genres:
        shutil.copy(example_path(genre), tmp_path / f"{genre}.toml")
    listed = ", ".join(f'{{ source = "{genre}.toml", points = 10 }}' for genre in genres)
    (tmp_path / "event.toml").write_text(
        'format = 1\nname = "Open"\nroster = "roster.csv"\n'
        f'[rounds.1]\nname = "Mix"\nminutes = 30\npuzzles = [{listed}]\n',
        "utf-8",
    )
    (tmp_path / "roster.csv").write_text(ROSTER, "utf-8")
    (tmp_path / "mix.pdf").write_bytes(booklet())


def test_a_round_prints_in_our_booklet_and_in_the_organisers(tmp_path):
    set_up(tmp_path)
    assert "2 booklets" in hall("print", tmp_path).output
    assert "Round 1: Mix" in texts(tmp_path / "round-1.pdf")[0]
    assert "--round or --heat" in hall("booklet", "add", tmp_path, tmp_path / "mix.pdf").output
    assert hall("booklet", "add", tmp_path, tmp_path / "mix.pdf", "--round", 1).exit_code == 0
    assert re.search(r"Do not print \S*round-1.pdf", hall("booklet", "print", tmp_path).output)
    ours = hall("print", tmp_path)
    assert (ours.exit_code, "Mix is in your own booklet" in ours.output) == (1, True)
    pdf = tmp_path / "booklets" / "mix" / "everyone.pdf"
    pages = texts(pdf)
    assert re.search("Competitor 2.*Team A · desk 1", pages[0])
    codes = [it.code for page in range(len(pages) // 2) for it in stamps(pdf, page)]
    assert {(it.competitor, it.puzzle) for it in codes if it.puzzle} == {
        (2, puzzle) for puzzle in range(1, 6)
    }


def test_we_print_only_the_puzzles_that_the_organisers_booklet_lacks(tmp_path):
    set_up(tmp_path, [*GENRES, "hitori"])
    own = (tmp_path / "mix.pdf").rename(tmp_path / "round-1.pdf")
    hall("booklet", "add", tmp_path, own, "--round", 1)
    told = hall("print", tmp_path).output
    assert "Part of Mix is in your own booklet" in told and "Do not print" not in told
    rest = tmp_path / "round-1-rest.pdf"
    codes = [it.code for page in range(len(texts(rest))) for it in stamps(rest, page)]
    assert [(it.competitor, it.puzzle) for it in codes] == [(2, 6), (1, 6)]
    assert own.read_bytes() == (tmp_path / "booklets" / "round-1" / "booklet.pdf").read_bytes()
