from click.testing import CliRunner

from hall.bundled import example_path
from hall.cli import main
from judge.puzzles.formats import load
from tests.hall.cli.test_puzzle_commands import run

LINK = "https://puzz.link/p?nurikabe/3/2/2i1g"


def convert(*arguments):
    return CliRunner().invoke(main, ["convert", *map(str, arguments)], catch_exceptions=False)


def test_a_link_goes_through_both_files_and_back(tmp_path):
    ours, theirs = tmp_path / "a.toml", tmp_path / "a.txt"
    assert convert(LINK, "-o", ours).exit_code == convert(ours, "-o", theirs).exit_code == 0
    assert 'genre = "nurikabe"' in ours.read_text()
    assert theirs.read_text() == "pzprv3\nnurikabe\n2\n3\n2 . . \n. 1 . \n"
    assert convert(theirs, "--to", "url").stdout == f"{LINK}\n"


def test_it_says_what_a_link_leaves_out():
    result = convert(example_path("tapa"), "--to", "url")
    assert "answer" in result.stderr
    assert load(result.stdout).answer == {}


def test_among_several_a_note_names_its_puzzle():
    [note] = convert(LINK, example_path("tapa"), "--to", "url").stderr.splitlines()
    assert note.endswith("tapa.toml.")


def test_a_file_is_never_overwritten(tmp_path):
    (tmp_path / "kept").write_text("mine")
    result = convert(LINK, "-o", tmp_path / "kept")
    assert (result.exit_code, (tmp_path / "kept").read_text()) == (1, "mine")
    assert "exists already" in result.stderr


def test_a_refused_puzzle_does_not_stop_the_others():
    status, (refused, written) = run("convert", example_path("trid"), LINK, "--to", "url")
    assert status == 1
    assert "cannot hold the genre trid" in refused["error"]
    assert written["text"] == LINK
