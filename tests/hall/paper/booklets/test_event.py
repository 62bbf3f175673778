"""From an organiser's PDF to verdicts on its pages, filled in by the simulated pen."""

import json
import re
import shutil

import cv2
import pytest
from click.testing import CliRunner

from hall.bundled import example_path
from hall.cli import main
from hall.folder.new import PRESETS
from scanner.booklets.document import Booklet
from scanner.booklets.margins import fit_page
from scanner.pictures import load_picture
from scanner.simulation import Page, Writer, fill, photograph
from tests.hall.server.hall import running
from tests.scanner.booklets.setter import LAYOUT, SIZES, board, booklet, grid_box

GENRES = ["masyu", "nurikabe", "sudoku", "slitherlink", "trid"]
ROSTER = "name,points\nFinalist 1,4000\nFinalist 2,3900\nFinalist 3,3800\n"


def hall(*words):
    return CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)


def rows(*words):
    return [json.loads(line) for line in hall(*words, "--json").stdout.splitlines()]


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    root = tmp_path_factory.mktemp("booklets")
    folder = shutil.copytree(PRESETS / "gp-2018", root / "event")
    for genre in GENRES:
        shutil.copy(example_path(genre), folder / f"{genre}.toml")
    listed = f"puzzles = {[f'{genre}.toml' for genre in GENRES]}"
    text = re.sub(r"puzzles = \[[^]]*\]", listed, (folder / "event.toml").read_text("utf-8"))
    (folder / "event.toml").write_text(text.partition("[heats.playoff.stagger]")[0], "utf-8")
    (folder / "roster.csv").write_text(ROSTER, "utf-8")
    (root / "round.pdf").write_bytes(booklet())
    for words in (["add", folder, root / "round.pdf"], ["print", folder]):
        result = hall("booklet", *words)
        assert result.exit_code == 0, result.output
    assert hall("booklet", "print", folder, "--spares", 2).exit_code == 0
    (root / "round.pdf").unlink()
    return folder


@pytest.fixture
def folder(printed, tmp_path):
    return shutil.copytree(printed, tmp_path / "event")


def solved(folder, file, person, page, half=(), device="steady"):
    """A picture of a printed page, filled in where the setter drew its grids."""
    home = folder / "booklets" / "round"
    genres = [genre for genre in GENRES if LAYOUT[genre][0] == page]
    fit = fit_page(Booklet(home / "booklet.pdf"), page, max(1, len(genres)))
    image = load_picture(home / file, person * len(SIZES) + page)
    scale, size = image.shape[1] / fit.frame.width, image.shape[::-1]
    hand = page + 10 * (
        person + ("spares" in file)
    )  # The same strokes under two names are flagged.
    for genre in genres:
        box, (across, down) = fit.box(grid_box(genre)), LAYOUT[genre][3:]
        squat = cv2.resize(image, (size[0], round(size[1] * across / down)))
        origin = box.left * scale, box.top * scale * across / down
        answer = board(genre).answer
        if genre in half:
            answer = {name: dict(sorted(it.items())[: len(it) // 2]) for name, it in answer.items()}
        paper = Page(squat, origin, across * fit.scale * scale)
        filled = fill(paper, board(genre).puzzle.template(), answer, Writer(), hand)
        image = cv2.resize(filled.image, size)
    return photograph(Page(image, (0, 0), 1), page, device).encoded()


def test_a_stack_is_marked_and_a_spare_is_held_until_it_is_given(folder, tmp_path):
    scans = tmp_path / "scans"
    scans.mkdir()
    for page in range(len(SIZES)):
        picture = solved(folder, "everyone.pdf", 1, page, half=["nurikabe"])
        (scans / f"{page}.jpg").write_bytes(picture)
    (scans / "spare.jpg").write_bytes(solved(folder, "spares-1-to-2.pdf", 1, 2))

    def verdicts(source):
        *_, whole = rows("mark", folder, source, "--workers", 1)
        return {
            (it["competitor"], GENRES[it["puzzle"] - 1]): it["verdict"] for it in whole["answers"]
        }

    expected = {(2, genre): "correct" for genre in GENRES} | {(2, "nurikabe"): "incorrect"}
    assert verdicts(scans) == expected
    assert hall("booklet", "give", folder, 2, 3).output == "Spare 2 now belongs to Finalist 3.\n"
    assert verdicts(scans / "spare.jpg") == {(3, "masyu"): "correct", (3, "nurikabe"): "correct"}


async def test_the_server_reads_booklet_pages_and_asks_whose_a_spare_is(folder):
    spare = solved(folder, "spares-1-to-2.pdf", 0, 2)
    async with running(folder) as served:
        await served.start()
        for competitor in (1, 2, 3):
            await served.hand(competitor)
        assert (await served.upload(solved(folder, "everyone.pdf", 0, 2)))[1]["competitor"] == 1
        _, answer = await served.upload(spare)
        assert not answer["readable"] and "spare booklet 1 has not been given" in answer["reason"]
        await served.upload(solved(folder, "spares-1-to-2.pdf", 1, 2), competitor=3)

        assert "director's console" in hall("booklet", "give", folder, 1, 2).output
        assert (await served.send("proctor", "give_spare", spare=1, competitor=2))[0] == 403
        await served.do("director", "give_spare", spare=1, competitor=2)
        history = (await served.view("director"))["history"]
        assert [it["why_not"] for it in history if it["step"] == "give_spare-1"] == [""]
        assert (await served.upload(spare))[1]["competitor"] == 2
        await served.wait(60_000)
        assert [it["solved"] for it in (await served.view())["heat"]["lanes"]] == [1, 1, 0]
        (held,) = (await served.view("judge"))["sheets"]
        assert held["competitor"] == 3 and "spare booklet 2" in json.dumps(held)


def test_a_spare_has_one_number_and_one_holder(folder):
    assert "no spare 3 has been printed" in hall("booklet", "give", folder, 3, 1).output
    assert "no competitor 9" in hall("booklet", "give", folder, 1, 9).output
    assert hall("booklet", "give", folder, 1, 1).exit_code == 0
    assert "was given to Finalist 1" in hall("booklet", "give", folder, 1, 2).output
    assert hall("booklet", "take-back", folder, 1).exit_code == 0
    assert hall("booklet", "give", folder, 1, 2).exit_code == 0
    assert rows("booklet", "print", folder, "--spares", 1)[-1]["file"].endswith("spares-3-to-3.pdf")


def test_a_misprint_is_reported_and_stops_the_printing(folder, tmp_path, program):
    program("tesseract")
    wrong = tmp_path / "wrong.pdf"
    wrong.write_bytes(
        booklet({"sudoku": {(1.5, 0.5): "3"}}, {"sudoku": LAYOUT["sudoku"]}, SIZES[:2])
    )
    sudoku, *absent = rows("booklet", "add", folder, wrong)
    assert sudoku["differences"] == ["r1c2: the booklet has 3, the puzzle file 8"]
    assert [it["page"] for it in absent] == [None] * 4
    assert "name one of its booklets: round, wrong" in hall("booklet", "print", folder).output
    assert hall("booklet", "print", folder, "wrong").exit_code == 1
    assert not (folder / "booklets" / "wrong" / "everyone.pdf").exists()
    assert hall("booklet", "print", folder, "wrong", "--despite-differences").exit_code == 0


@pytest.mark.parametrize(
    ("name", "place", "said"),
    [
        ("sudoku", (2, 22, 28, 113, 126), "no differences"),
        ("sudoku", (2, 30.5, 30, 125, 124.5), "the booklet has"),
        ("sudoku", (1, 20, 30, 114, 124), "line 2: sudoku.toml: no grid of its shape"),
        ("sudoku", (9, 20, 30, 114, 124), "last page is 4"),
        ("sudoku", (2, 20, 30, 400, 124), "210 by 297 mm"),
        ("sudoku", (2, 20, 30, 21, 31), "under 3 mm"),
        ("kakuro", (2, 20, 30, 114, 124), "no puzzle kakuro.toml"),
    ],
)
def test_a_corrected_place_is_used_or_refused(folder, name, place, said):
    keys = zip(("page", "left", "top", "right", "bottom"), place, strict=True)
    lines = ["format = 1", f'[grids."{name}.toml"]', *(f"{key} = {at}" for key, at in keys)]
    (folder / "booklets" / "round" / "places.toml").write_text("\n".join(lines), "utf-8")
    result = hall("booklet", "check", folder)
    assert said in result.output and result.exit_code == (said != "no differences")


@pytest.mark.parametrize("name", ["con", "AUX.2", "Round 1.", "Round 1 ", "a/b", ".."])
def test_a_booklets_name_is_one_that_windows_can_store(folder, name):
    result = hall("booklet", "add", folder, folder / "unread.pdf", "--name", name)
    assert f"a booklet cannot be called {name!r}" in result.stderr
