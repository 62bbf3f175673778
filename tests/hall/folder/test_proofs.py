import json

import pypdfium2
import pytest
from click.testing import CliRunner
from PIL import Image

from hall.cli.validate import command as validate
from hall.folder.event import for_printing
from hall.folder.new import create
from hall.folder.proofs import PROOFS_FILE, Proofs
from judge.puzzles.formats import parse
from tests.hall.folder.test_event import edit, hall

# Building its program alone takes far longer than the tests allow.
SLOW = "pzprv3/sudoku/49"


@pytest.fixture
def folder(tmp_path):
    create(tmp_path)
    return tmp_path


def pdf_text(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return " ".join(page.get_textpage().get_text_range() for page in pdf)


def test_only_new_puzzles_are_proved_again(tmp_path):
    puzzles = {n: parse(f"pzprv3/slither/1/{n}").puzzle for n in "12"}
    totals = []

    def prove():
        proofs = Proofs(tmp_path, progress=lambda done, total: totals.append(total))
        return {name: outcome.solutions for name, outcome in proofs.prove(puzzles).items()}

    assert prove() == {"1": 1, "2": 2}
    puzzles["0"] = parse("pzprv3/slither/1/1/2").puzzle
    assert prove() == {"1": 1, "2": 2, "0": 0}
    assert totals == [2, 2, 1]
    (tmp_path / PROOFS_FILE).write_text("{ damaged")
    assert prove() == {"1": 1, "2": 2, "0": 0}


def test_a_proof_out_of_time_blocks_until_it_is_waived(folder):
    assert hall("validate", folder)[0] == 0
    (folder / "puzzles" / "trid.toml").write_text(SLOW)
    status, row = hall("validate", folder, "--timeout", 0.01)
    assert status == 1
    assert "--waive puzzles/trid.toml" in row["error"]
    status, row = hall("validate", folder, "--waive", "puzzles/trid.toml")
    assert (status, row["waived"]) == (0, ["puzzles/trid.toml"])
    assert [p.file for p in for_printing(folder).puzzles.values() if p.waived] == row["waived"]


def test_a_second_solution_cannot_be_waived(folder):
    (folder / "puzzles" / "trid.toml").write_text("pzprv3/slither/2/2")
    status, row = hall("validate", folder, "--waive", "puzzles/trid.toml")
    assert status == 1
    assert "more than one solution" in row["error"]
    assert not any(it["waived"] for it in json.loads((folder / PROOFS_FILE).read_text()).values())


def test_a_link_is_a_puzzle_and_both_booklets_are_printed(folder):
    link = '{ source = "https://puzz.link/p?nurikabe/3/3/2k1g1", title = "Warm-up", points = 17 }'
    edit(folder / "event.toml", '"puzzles/trid.toml"', link)
    assert hall("print", folder, "--solutions")[0] == 0
    assert "8. Warm-up (Nurikabe)" in pdf_text(folder / "solutions.pdf")
    assert hall("print", folder, "--instructions")[0] == 0
    text = pdf_text(folder / "instructions.pdf")
    assert "17 points" in text
    assert text.count("Example") == 8
    assert "Warm-up" not in text


def test_a_puzzle_marked_by_eye_has_its_picture_among_the_solutions_only(folder):
    Image.new("RGB", (60, 40), "red").save(folder / "puzzles" / "fold.png")
    (folder / "puzzles" / "trid.toml").write_text('title = "Folding"\npicture = "fold.png"')
    assert "by eye" in CliRunner().invoke(validate, [str(folder)]).output
    for booklet, pictures in (("solutions", 1), ("instructions", 0)):
        assert hall("print", folder, f"--{booklet}")[0] == 0
        assert "8. Folding" in pdf_text(folder / f"{booklet}.pdf")
        assert (folder / f"{booklet}.pdf").read_bytes().count(b"/Subtype /Image") >= pictures
    assert b"/Subtype /Image" not in (folder / "instructions.pdf").read_bytes()
    (folder / "puzzles" / "fold.png").write_bytes(b"\x89PNG\r\n and IEND")
    status, row = hall("print", folder, "--solutions")
    assert status == 1
    assert "damaged" in row["error"]
