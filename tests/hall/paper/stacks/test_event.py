"""One muddled stack goes through `hall mark EVENT_DIR`, and each page must end where it belongs."""

import json
from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from hall.cli import main
from hall.paper.stacks.overlay import DOUBT, READ
from scanner.simulation import Page, Writer, fill, print_page
from tests.hall.paper.stacks.paper import Championship, save_stack, scanned


def with_image(page, image):
    return Page(np.ascontiguousarray(image), page.origin, page.cell)


def recoded(sheet, **fields):
    return replace(sheet, code=replace(sheet.code, **fields))


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    root = tmp_path_factory.mktemp("stack")
    event, scans = Championship(root / "event"), root / "scans"
    puzzle = next(n for n, it in event.state.puzzles.items() if it.genre in ("tapa", "masyu"))
    sheets = {competitor: event.sheets[competitor, puzzle] for competitor in range(1, 8)}
    first, second, spoilt = (event.solved(sheets[number], number) for number in (1, 2, 3))
    spoilt.image[80:240, 980:1140] = 90
    old = recoded(sheets[5], revision=0)
    old = replace(old, template=replace(old.template, fingerprint="0badf00d"))
    slipped = {name: dict(list(marks.items())[1:]) for name, marks in event.answer(puzzle).items()}
    slip = event.solved(sheets[6], 6, slipped)
    lacking = {name: dict(list(marks.items())[:1]) for name, marks in event.answer(puzzle).items()}
    pages = {
        "first": scanned(first),
        "back": scanned(with_image(first, 255 - (255 - first.image[:, ::-1]) // 14)),
        "upside down": scanned(with_image(second, second.image[::-1, ::-1])),
        "spoilt": scanned(spoilt),
        "rescan": scanned(first, 2),
        "clash": scanned(event.solved(sheets[2], 20)),
        "stranger": scanned(print_page(recoded(sheets[4], event=event.state.code ^ 1))),
        "old": scanned(print_page(old)),
        "slip": scanned(slip),
        "mended": scanned(fill(slip, sheets[6].template, lacking, Writer(), 6)),
        "spare": scanned(print_page(recoded(sheets[7], competitor=0, copy=3))),
    }
    scans.mkdir()
    save_stack(scans / "scan-9.pdf", pages.values())
    save_stack(scans / "scan-10.pdf", [pages["first"]])
    (scans / "scan-11.jpg").write_bytes(pages["first"][:5000])
    (scans / "Thumbs.db").write_bytes(b"clutter")
    arguments = ["mark", event.folder, scans, "--json", "--overlay", root / "overlays"]
    result = CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)
    *rows, last = map(json.loads, result.stdout.splitlines())
    return SimpleNamespace(
        rows=dict(zip([*pages, "copy", "cut short"], rows, strict=True)),
        answers={it["competitor"]: it["verdict"] for it in last["answers"]},
        missing={(it["competitor"], it["puzzle"]) for it in last["missing"]},
        puzzle=puzzle,
        result=result,
    )


@pytest.mark.parametrize(
    ("page", "status", "verdict", "competitor"),
    [
        ("first", "read", "correct", 1),
        ("back", "blank", "unreadable", None),
        ("upside down", "read", "correct", 2),
        ("spoilt", "unknown", "unreadable", None),
        ("rescan", "rescan", "correct", 1),
        ("clash", "clash", "correct", 2),
        ("stranger", "stranger", "unreadable", None),
        ("old", "old", "unreadable", 5),
        ("slip", "read", "review", 6),
        ("mended", "rescan", "correct", 6),
        ("spare", "unknown", "unreadable", None),
        ("copy", "repeat", "correct", 1),
    ],
)
def test_each_page_goes_where_it_belongs(run, page, status, verdict, competitor):
    row = run.rows[page]
    assert (row["status"], row["verdict"], row.get("competitor")) == (status, verdict, competitor)


def test_only_one_unaltered_sheet_gives_a_verdict(run):
    assert (run.answers[1], run.answers[2]) == ("correct", "held")
    assert run.answers[6] == "review"


def test_what_was_not_marked_is_missing(run):
    assert len(run.missing) == 77
    assert {(3, run.puzzle), (4, run.puzzle), (5, run.puzzle)} <= run.missing
    assert run.result.exit_code == 1


def test_the_summary_names_what_needs_a_person(run):
    assert "cut short" in run.rows["cut short"]["error"]
    for words in ("Skipped: 1 blank", "page 7: competitor 4", "scan-11.jpg", "Missing: 77"):
        assert words in run.result.stderr


def test_overlays_show_marks_and_doubts(run):
    def pixels_of(page, colour):
        image = np.asarray(Image.open(run.rows[page]["overlay"]))[150:]
        return cv2.inRange(image, np.subtract(colour, 60), np.add(colour, 60)).sum() // 255

    assert pixels_of("first", READ) > 2000
    assert pixels_of("first", DOUBT) == 0
    assert pixels_of("slip", DOUBT) > 300
    assert "overlay" not in run.rows["back"]


def test_a_folder_that_is_no_event_is_refused(tmp_path):
    result = CliRunner().invoke(main, ["mark", str(tmp_path), "scan.pdf"])
    assert result.exit_code == 1
    assert "event.toml" in result.stderr
    assert not list(tmp_path.iterdir())
