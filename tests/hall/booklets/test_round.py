"""An organiser's PDF for a round, through the command line."""

import re
import shutil

from hall.bundled import example_path
from tests.hall.booklets.test_event import GENRES, hall
from tests.hall.printing.paper import stamps, texts
from tests.scanner.booklets.setter import booklet

ROSTER = "number,name,team,desk\n1,Competitor 1,Team A,2\n2,Competitor 2,Team A,1\n"


def test_a_round_prints_in_our_booklet_and_in_the_organisers(tmp_path):
    for genre in GENRES:
        shutil.copy(example_path(genre), tmp_path / f"{genre}.toml")
    listed = ", ".join(f'{{ source = "{genre}.toml", points = 10 }}' for genre in GENRES)
    (tmp_path / "event.toml").write_text(
        'format = 1\nname = "Open"\nroster = "roster.csv"\n'
        f'[rounds.1]\nname = "Mix"\nminutes = 30\npuzzles = [{listed}]\n',
        "utf-8",
    )
    (tmp_path / "roster.csv").write_text(ROSTER, "utf-8")
    (tmp_path / "mix.pdf").write_bytes(booklet())

    assert "2 booklets" in hall("print", tmp_path).output
    assert "Round 1: Mix" in texts(tmp_path / "round-1.pdf")[0]
    assert "--round or --heat" in hall("booklet", "add", tmp_path, tmp_path / "mix.pdf").output
    assert hall("booklet", "add", tmp_path, tmp_path / "mix.pdf", "--round", 1).exit_code == 0
    assert hall("booklet", "print", tmp_path).exit_code == 0
    pdf = tmp_path / "booklets" / "mix" / "everyone.pdf"
    pages = texts(pdf)
    assert re.search("Competitor 2.*Team A · desk 1", pages[0])
    codes = [it.code for page in range(len(pages) // 2) for it in stamps(pdf, page)]
    assert {(it.competitor, it.puzzle) for it in codes if it.puzzle} == {
        (2, puzzle) for puzzle in range(1, 6)
    }
