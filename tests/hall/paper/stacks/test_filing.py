"""One muddled stack of booklets goes through `hall mark EVENT_DIR --record`."""

import io
import json
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from hall.cli import main
from hall.folder.audit import audit
from hall.log import readings
from hall.log.ledger import PICTURES, read_state
from hall.log.pictures import Pictures
from hall.workers.examining import examine
from hall.workers.orders import Order
from judge.marking.finalising import expected
from scanner.simulation import Page, print_page
from tests.hall.paper.stacks.booklets import Booklets
from tests.hall.paper.stacks.paper import save_stack, scanned


def record(folder, *scans):
    arguments = ["mark", folder, *scans, "--record", "--json", "--workers", 1]
    result = CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    root = tmp_path_factory.mktemp("booklets")
    event = Booklets(root / "event")
    sudoku = {number: event.booklet.sheets(number)[0] for number in range(5)}
    first, spoilt = event.solved(sudoku[1]), event.solved(sudoku[4], 4)
    spoilt.image[80:240, 980:1140] = 90
    twins = event.answer(2)
    side = next(iter(twins)).partition("_")[0][:4]
    half = {name: marks for name, marks in twins.items() if name.startswith(side)}
    old = replace(sudoku[4], template=replace(sudoku[4].template, fingerprint="0badf00d"))
    stranger = replace(sudoku[4], code=replace(sudoku[4].code, event=event.state.code ^ 1))
    pages = {
        "first": first,
        "back": Page(np.full_like(first.image, 255), first.origin, first.cell),
        "rescan": first,
        "half": event.solved(event.booklet.sheets(1)[1], 1, half),
        "short": event.solved(sudoku[2], 2, event.one_short(sudoku[2])),
        "untouched": print_page(sudoku[3]),
        "clash": event.solved(sudoku[3], 3),
        "spoilt": spoilt,
        "old": print_page(old),
        "stranger": print_page(stranger),
        "spare": print_page(sudoku[0]),
    }
    jpegs = [scanned(page, seed) for seed, page in enumerate(pages.values())]
    save_stack(root / "stack.pdf", jpegs)
    rows = record(event.folder, root / "stack.pdf")
    state = read_state(event.folder)
    stands = {(who, item): how for who, item, how in expected(state, state.rounds["1"])}
    statuses = dict(zip(pages, (row["status"] for row in rows), strict=True))
    return SimpleNamespace(root=root, folder=event.folder, state=state, stands=stands, of=statuses)


def test_each_page_goes_where_its_code_says(run):
    assert run.of == {
        **dict.fromkeys(("first", "half", "short", "untouched"), "read"),
        **dict.fromkeys(("spoilt", "spare"), "unknown"),
        **{name: name for name in ("rescan", "clash", "old", "stranger")},
        "back": "blank",
    }
    assert [run.stands[who, 1] for who in (1, 2, 3, 4)] == [
        "right",
        "doubtful",
        "doubled",
        "doubtful",
    ]
    assert run.stands[2, 2] == "missing"


def test_a_doppelganger_has_a_verdict_for_each_part(run):
    assert (run.stands[1, 2], run.stands[1, 3]) == ("right", "wrong")


def test_a_judge_is_told_how_far_an_answer_is_from_right(run):
    [paper] = run.state.rounds["1"].booklets[2].scans.values()
    stored = readings.load(Pictures(run.folder / PICTURES), paper)
    assert (stored.findings[0].distance, stored.source) == (1, "stack.pdf, page 5")


def test_the_same_file_again_changes_nothing(run):
    rows = record(run.folder, run.root / "stack.pdf")
    assert {row["status"] for row in rows} == {"repeat", "blank"}
    assert read_state(run.folder).seq == run.state.seq
    assert audit(run.folder).problems == []


@pytest.mark.parametrize("quarters", [1, 2])
def test_a_page_is_kept_upright(run, quarters):
    [scan] = run.state.rounds["1"].booklets[2].scans.values()
    kept = Image.open(io.BytesIO(Pictures(run.folder / PICTURES).get(scan.picture)))
    turned = io.BytesIO()
    kept.rotate(90 * quarters, expand=True).save(turned, "PNG", compress_level=1)
    [page] = examine(Order(source=turned.getvalue(), keep=True)).pages
    again = np.asarray(Image.open(io.BytesIO(page.picture)), float)
    assert np.abs(again - np.asarray(kept)).mean() < 2


def test_one_answer_under_two_names_goes_to_a_judge_for_both(tmp_path):
    event = Booklets(tmp_path / "event")
    hands = {1: 1, 2: 2, 3: 1}
    pages = [event.solved(event.booklet.sheets(who)[0], hand) for who, hand in hands.items()]
    save_stack(tmp_path / "stack.pdf", [scanned(page, seed) for seed, page in enumerate(pages)])
    record(event.folder, tmp_path / "stack.pdf")
    state = read_state(event.folder)
    stands = {who: how for who, item, how in expected(state, state.rounds["1"]) if item == 1}
    assert [stands[who] for who in hands] == ["doubtful", "right", "doubtful"]
    assert state.name_of(3) in state.scans[1].flags[0]
