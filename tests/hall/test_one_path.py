"""However a sheet comes in, one function finds the same in it."""

import asyncio
import json
import shutil
import time
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

import puzzle_hall
from hall.bundled import example_path
from hall.cli import main
from hall.log import readings
from hall.log.ledger import read_state
from hall.log.pictures import Pictures
from hall.paper.printing.sheets import heading_of
from hall.paper.stacks.marking import key_of
from hall.workers import examining
from hall.workers.orders import Order, pack_key
from judge.puzzles.formats import dumps, load
from judge.puzzles.genres import find_genre
from judge.puzzles.puzzle import Board
from judge.puzzles.reading import SheetCode
from judge.puzzles.solver import solve
from judge.verdicts.findings import doubts_of, faults_of
from scanner.pictures import load_picture
from scanner.reading.corner_marks import find_pages
from scanner.reading.quality import CLEAN_THE_GLASS
from scanner.sheets import Sheet
from scanner.simulation import OfficeScanner, Page, Writer, fill, photograph, print_page
from scanner.simulation.faults import Faults
from scanner.simulation.pen import Pen
from scanner.simulation.writing import room, write
from scanner.station.link import Link
from scanner.station.sender import Sender
from scanner.station.spool import Spool
from tests.benchmarks.crashes.crowd import until
from tests.hall.paper.stacks.booklets import Booklets
from tests.hall.paper.stacks.paper import back_of, save_stack, scanned
from tests.hall.server.hall import HEAT, make_event, running
from tests.scanner.sheets.examples import on_paper

WRITER = Writer.random(1, tool="pencil", form="american")


def marked(*words):
    result = CliRunner().invoke(main, ["mark", *map(str, words), "--json"], catch_exceptions=False)
    return [json.loads(line) for line in result.stdout.splitlines()], result.stderr


def tapa(code=SheetCode(), marks=None):  # noqa: B008
    """The sheet, with the first so many marks of its solution."""
    board = load(example_path("tapa"))
    sheet = Sheet(board.puzzle.template(), heading_of(board.puzzle), code)
    answer = {"shade": dict(list(board.answer["shade"].items())[:marks])}
    return fill(print_page(sheet), sheet.template, answer, WRITER, 1)


def side_by_side(*pages):
    return scanned(Page(np.hstack([page.image for page in pages]), (0, 0), 1))


def with_lone_note(event, sheet):
    """A sudoku that is right but for one cell, which holds only its digit as a small candidate."""
    [field], solution, short = sheet.template.fields, event.answer(1), event.one_short(sheet)
    [(site, digit)] = solution[field.layer.name].items() - short[field.layer.name].items()
    page, bounds = event.solved(sheet, 1, short), sheet.template.drawing.bounds
    pen = Pen(page, bounds, WRITER, np.random.default_rng(1))
    write(pen, room(field.spots[site])[0], 0.27, digit)
    return pen.lift()


async def test_a_sheet_gets_the_same_findings_by_every_way_in(tmp_path):
    booklets = Booklets(tmp_path / "round")
    sheet = booklets.booklet.sheets(1)[0]
    half = {name: dict(list(it.items())[:40]) for name, it in booklets.answer(1).items()}
    pages = with_lone_note(booklets, sheet), booklets.solved(sheet), booklets.solved(sheet, 1, half)
    files = [tmp_path / f"{number}.jpg" for number in range(len(pages))]
    for file, page in zip(files, pages, strict=True):
        file.write_bytes(scanned(page))
    puzzle = booklets.folder / "sudoku.toml"

    def told(it):
        doubts = list(dict.fromkeys(doubt.name for doubt in doubts_of(it)))
        return it.verdict, it.reason, doubts, [*map(str, faults_of(it))]

    ways = {}
    apart = [(await asyncio.to_thread(marked, puzzle, file))[0][0] for file in files]
    ways["hall mark"] = [(it["verdict"], it["reason"], it["doubts"], it["faults"]) for it in apart]
    by_api = [puzzle_hall.mark(puzzle_hall.load(puzzle), file)[0] for file in files]
    ways["Python"] = [(it.verdict, it.reason, [*it.doubts], [*it.faults]) for it in by_api]

    async with running(booklets.folder) as hall, asyncio.timeout(120):
        for file in files:
            await hall.ask("judge", "POST", f"/api/stacks?name={file.name}", data=file.read_bytes())
        await hall.until(lambda: len(hall.server.state.scans) == len(files))
        pictures, scans = Pictures(booklets.folder / "pictures"), hall.server.state.scans.values()
        ways["a stack"] = [told(readings.load(pictures, it).findings[0]) for it in scans]

    shutil.copy(puzzle, make_event(tmp_path / "final") / "tapa.toml")
    async with running(tmp_path / "final") as hall:
        await hall.start()
        await hall.hand()
        for file in files:
            await hall.upload(file.read_bytes(), competitor=1)
        ways["a play-off"] = [told(it.finding) for it in hall.server.state.scans.values()]

    assert [verdict for verdict, *_ in ways["a play-off"]] == ["review", "correct", "incorrect"]
    assert ways == dict.fromkeys(ways, ways["a play-off"])


def test_two_pages_in_one_picture_give_a_line_each(tmp_path):
    (tmp_path / "open.jpg").write_bytes(side_by_side(tapa(), tapa(marks=0)))
    rows, _ = marked(example_path("tapa"), tmp_path / "open.jpg")
    assert [(it["page"], it["verdict"]) for it in rows] == [(1, "correct"), (1, "incorrect")]


def test_two_booklets_in_one_picture_are_filed_and_kept_apart(tmp_path):
    event = Booklets(tmp_path / "event")
    pages = (event.solved(event.booklet.sheets(number)[0], number) for number in (1, 2))
    (tmp_path / "open.jpg").write_bytes(side_by_side(*pages))
    rows, _ = marked(event.folder, tmp_path / "open.jpg", "--record")
    assert [(it["competitor"], it["status"]) for it in rows] == [(1, "read"), (2, "read")]
    for scan in read_state(event.folder).scans.values():  # Its captain may see no other's sheet.
        (page,) = find_pages(load_picture(Pictures(event.folder / "pictures").get(scan.picture)))
        assert {stamp.code.competitor for stamp in page.stamps} == {scan.entrant}


async def test_of_two_pages_in_a_photo_the_one_handed_in_is_judged(tmp_path):
    async with running(make_event(tmp_path / "event")) as hall:
        await hall.start()
        await hall.hand(2)
        state = hall.server.state
        others, own = tapa(state.sheet_code(1, 1)), tapa(state.sheet_code(2, 1), marks=10)
        _, answer = await hall.upload(side_by_side(others, own))
        assert (answer["competitor"], state.scans[1].verdict()) == (2, "incorrect")
        copy = tapa(state.sheet_code(2, 1, copy=2))
        _, answer = await hall.upload(side_by_side(own, copy), competitor=2)
        assert not answer["readable"] and "more than one sheet" in answer["reason"]
        await hall.do("proctor", "raise_hand", heat=HEAT, competitor=1)
        _, answer = await hall.upload(side_by_side(others, own))
        assert answer["scan"] is None and "choose its desk" in answer["reason"]


@pytest.mark.parametrize(("drawn", "verdict"), [(False, "incorrect"), (True, "review")])
def test_an_empty_grid_with_ink_on_its_back_goes_to_a_judge(tmp_path, drawn, verdict):
    front = tapa(marks=0)
    save_stack(tmp_path / "both.pdf", [scanned(front), back_of(front, drawn)])
    first, _ = puzzle_hall.mark(puzzle_hall.load(example_path("tapa")), tmp_path / "both.pdf")
    assert first.verdict == verdict and ("page 2" in first.reason) == drawn


async def test_a_judge_has_the_back_to_hand_though_it_came_by_itself(tmp_path):
    event = Booklets(tmp_path)
    fronts = [print_page(event.booklet.sheets(number)[0]) for number in (1, 2, 3, 4)]
    one, two, three, four = map(scanned, fronts)
    blank, drawn = (back_of(fronts[0], it) for it in (False, True))

    async def send(hall, *pages):
        for page in pages:
            await hall.ask("judge", "POST", "/api/stacks?name=page.jpg", data=page)
        while True:
            _, desk = await hall.ask("judge", "GET", "/api/marking")
            if all(it["done"] for it in desk["stacks"]):
                return
            await asyncio.sleep(0.05)

    async with running(tmp_path) as hall:
        await hall.do("director", "start", round="1")
        await hall.wait(31 * 60_000)
        await send(hall, one, blank, two)
    async with running(tmp_path, hall.time, hall.tokens) as hall:
        await send(hall, drawn)
        await send(hall, three, four, four[:3000])
        await hall.do("judge", "set_page_aside", scan=3)
        answers = [
            (await hall.ask("judge", "GET", f"/api/marking/answer?round=1&entrant={n}&item=1"))[1]
            for n in (1, 2, 3, 4)
        ]
        assert [it["standing"] for it in answers] == ["wrong", *["doubtful"] * 3]
        (back,) = answers[1]["scans"][0]["beside"]
        assert (await hall.ask("judge", "GET", back))[0] == 200
        assert "could not be opened" in answers[3]["scans"][0]["reason"]


def test_an_unreadable_picture_may_be_a_clean_copy_so_a_zero_needs_a_judge(tmp_path):
    event = Booklets(tmp_path / "event")
    sheet = event.booklet.sheets(1)[0]
    covered = event.solved(sheet)
    covered.image[len(covered.image) // 5 : -len(covered.image) // 4] = 255
    save_stack(tmp_path / "stack.pdf", map(scanned, (print_page(sheet), covered)))
    rows, _ = marked(event.folder, tmp_path / "stack.pdf", "--record", "--workers", 1)
    assert [it["verdicts"] for it in rows] == [["review"], ["unreadable"]]
    assert read_state(event.folder).rounds["1"].booklets[1].marks == {}


@pytest.mark.parametrize(
    ("marks", "solved", "proved", "verdict"),
    [
        (10, True, True, "incorrect"),
        (10, True, False, "review"),
        (10, False, True, "review"),
        (0, False, True, "incorrect"),
        (None, False, True, "correct"),
    ],
)
def test_only_an_untouched_sheet_is_incorrect_with_no_proved_solution(
    marks, solved, proved, verdict
):
    board = load(example_path("tapa"))
    key = pack_key(dumps(Board(board.puzzle)), board.answer if solved else None, proved)
    (seen,) = examining.examine(Order(scanned(tapa(marks=marks)), key=key)).puzzles
    assert seen.finding.verdict == verdict


def test_a_key_that_nobody_has_confirmed_gives_no_zero_to_a_sheet_with_ink():
    whole = {(r, c): 1 for r in range(6) for c in range(6) if (r + c) % 3}
    scrap = {"shade": {(0, 1): 1}}

    def verdict(key, marks, **options):
        puzzle = find_genre("answer-key").build(6, 6, marks="shade", solution=(key,), **options)
        sheet = on_paper(Board(puzzle, key))
        return sheet.judged(sheet.filled({"shade": marks})).verdict

    assert verdict({"shade": whole}, whole) == "correct"
    assert verdict(scrap, whole) == verdict({"shade": whole}, scrap["shade"]) == "review"
    assert verdict(scrap, {}) == "incorrect"
    assert verdict({"shade": whole}, scrap["shade"], confirmed=True) == "incorrect"


def test_a_fault_in_marking_sends_the_sheet_to_a_judge(monkeypatch):
    monkeypatch.setattr(examining, "mark", lambda *_: 1 / 0)
    order = Order(scanned(tapa()), key=key_of(load(example_path("tapa")), solve))
    (seen,) = examining.examine(order).puzzles
    assert seen.finding.verdict == "review" and "by eye" in seen.finding.reason


def test_advice_is_told_once_and_the_notation_on_each_line(tmp_path, monkeypatch):
    read, mark = examining.read_found, examining.mark
    monkeypatch.setattr(examining, "read_found", lambda *it: replace(read(*it), advice="clean it"))
    monkeypatch.setattr(examining, "mark", lambda *it: replace(mark(*it), notation="by crosses"))
    (tmp_path / "open.jpg").write_bytes(side_by_side(tapa(), tapa()))
    rows, told = marked(example_path("tapa"), tmp_path / "open.jpg", "--overlay", tmp_path)
    assert [it["notation"] for it in rows] == ["by crosses"] * 2 and told.count("clean it") == 1
    assert len({it["overlay"] for it in rows}) == 2


async def test_a_station_is_told_once_to_clean_its_glass(tmp_path):
    dirty, said = OfficeScanner(faults=Faults(streaks=1)), []
    async with running(make_event(tmp_path / "event")) as hall, asyncio.timeout(120):
        await hall.start()
        await hall.hand()
        spool = Spool(tmp_path / "spool")
        for marks in (None, 10):
            spool.add(photograph(tapa(marks=marks), 3, dirty).encoded(), "a.jpg", time.time(), 1)
        link = Link.parse((await hall.server.grant("station", "Scanner")).link)
        sending = asyncio.create_task(Sender(link, spool, said.append).run())
        await until(lambda: said.count("a.jpg: read") == 2)
        sending.cancel()
        assert [it.finding.advice for it in hall.server.state.scans.values()] == [
            CLEAN_THE_GLASS
        ] * 2
    assert said.count(f"ADVICE: {CLEAN_THE_GLASS}") == 1
