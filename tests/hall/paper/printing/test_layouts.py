import json
from functools import partial

import pypdfium2
import pytest
from click.testing import CliRunner

from hall.cli import main
from hall.folder.event import open_event
from hall.log.ledger import read_state
from hall.paper.printing.rounds import RoundBooklet
from hall.paper.printing.runs import record, take_up_runs, unprinted
from judge.engine.actors import SERVER
from judge.setup.trial import RecordTrial, Remark
from scanner.sheets import LETTER, Blank, Cover, Facing, print_sheets
from tests.hall.paper.printing.paper import contest, order, texts
from tests.hall.paper.printing.test_booklets import EXAMPLES
from tests.hall.paper.stacks.leaves import event_of
from tests.hall.paper.trial.paper import one_side

THIN = Remark(subject="paper", serious=True, words="It shows through.")


def hall(*arguments):
    result = CliRunner().invoke(main, [*map(str, arguments), "--json"], catch_exceptions=False)
    return result.exit_code, json.loads(result.stdout.splitlines()[-1])


@pytest.mark.parametrize(("layout", "on_a_leaf"), [("both-sides", 2), ("folded", 4)])
@pytest.mark.parametrize("key", ["1", "2"])
def test_a_closed_booklet_shows_no_puzzle_and_the_next_starts_a_leaf(layout, on_a_leaf, key):
    state = contest().state
    pages = RoundBooklet(state, state.round(key), layout=layout).pages(1)
    usual = RoundBooklet(state, state.round(key)).pages(1)
    assert len(pages) % on_a_leaf == 0
    assert [type(it) for it in (*pages[:2], pages[-1])] == [Cover, Blank, Blank]
    assert len(usual) + 1 < len(pages) <= len(usual) + 1 + on_a_leaf
    assert all(isinstance(it, Blank) for it in pages[len(usual) + 1 :])


def test_folded_leaves_give_the_pages_in_order_at_full_size():
    state = contest(EXAMPLES).state
    booklet = RoundBooklet(state, state.round("2"), LETTER, "folded")
    pages = [*booklet.pages(1), *booklet.pages(2)]
    assert [isinstance(it, Facing) for it in pages[:9]] == [False, True] * 4 + [False]
    flat = pypdfium2.PdfDocument(print_sheets(pages))
    faces = pypdfium2.PdfDocument(print_sheets(pages, layout="folded"))
    assert [round(it / 72, 2) for it in faces[0].get_size()] == [17, 11]
    nested = [(12, 1), (2, 11), (10, 3), (4, 9), (8, 5), (6, 7)]
    nested += [(left + 12, right + 12) for left, right in nested]
    for face, numbers in zip(faces, nested, strict=True):
        whole = face.render(scale=0.5).to_numpy().astype(int)
        for half, number in zip((whole[:, :306], whole[:, 306:]), numbers, strict=True):
            assert abs(half - flat[number - 1].render(scale=0.5).to_numpy()[:, :306]).mean() < 0.05


def test_a_team_round_stays_on_one_side():
    state = contest().state
    usual, asked = (next(order(state, "3", layout=it).sheets()) for it in (None, "folded"))
    assert (asked.pdf, asked.layout) == (usual.pdf, "one-side")
    assert "Print on one side. Its sheets are handed round" in asked.advice


def test_a_layout_follows_its_trial(tmp_path):
    event_of(folder := tmp_path / "event", ["sudoku"])
    status, row = hall("print", folder, "--layout", "folded")
    assert status == 1
    assert "no trial has shown" in row["error"]
    assert hall("print", folder, "--trial", "--layout", "folded")[0] == 0
    assert "side 2" in texts(folder / "trial-folded.pdf")[1]

    record(folder, [RecordTrial(layout="folded")])
    assert hall("print", folder, "--layout", "both-sides")[0] == 1
    assert "short edge" in hall("print", folder, "--layout", "folded")[1]["advice"]
    assert "A3" in hall("print", folder, "--round", 1, "--spares", 1)[1]["advice"]
    state = read_state(folder)
    assert not unprinted(folder, state, state.rounds["1"]).parts

    record(folder, [RecordTrial(layout="folded", remarks=(THIN,))])
    assert "the paper will not do" in hall("print", folder, "--layout", "folded")[1]["error"]
    _, again = hall("print", folder, "--stale")
    assert again["booklets"] == 2
    assert "one side" in again["advice"]


def test_a_trial_beside_a_server_waits_for_it_in_the_folder(tmp_path):
    event_of(folder := tmp_path / "event", ["sudoku"])
    (scan := tmp_path / "scan.jpg").write_bytes(one_side("whitening"))
    with open_event(folder) as ledger:
        status, row = hall("trial", folder, scan)
        assert (status, row["passed"]) == (1, False)
        assert [it["standing"] for it in row["subjects"]] == ["will do", "will not do", "will do"]
        take_up_runs(folder, ledger.state, partial(ledger.execute, actor=SERVER), first=False)
        assert [it.failed for it in ledger.state.trials] == [["scanner"]]
