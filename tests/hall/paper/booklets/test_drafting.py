"""A booklet and its solutions become an event's puzzles, with no puzzle files."""

import shutil

import cv2
import pytest
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from hall.folder.event import open_event
from hall.folder.new import create
from hall.log.ledger import read_state
from hall.paper.booklets import drafting
from hall.paper.booklets.drafting import Change
from hall.paper.printing.runs import unprinted
from judge.catalogue import parse_command
from judge.engine.actors import Actor, Role
from judge.puzzles.formats import parse
from judge.puzzles.genres import find_genre
from judge.refusal import Refusal
from judge.results.round_score import round_score
from scanner.booklets.document import Booklet
from scanner.booklets.keys import read_keys
from scanner.booklets.placing import place
from scanner.booklets.proofreading import proofread
from scanner.booklets.survey import survey
from scanner.pictures import load_picture
from scanner.reading.corner_marks import find_pages
from scanner.simulation import Writer, fill, photograph
from scanner.simulation.printing import placed
from tests.hall.paper.booklets.test_event import hall, rows
from tests.hall.paper.printing.paper import texts

DIRECTOR = Actor(Role.DIRECTOR, "Director")
SOLUTIONS = {
    "Plain": "1234341221434321",
    "Dotted": "2143431212343421",
    "Striped": "3412123443212143",
}
GIVEN = {"Plain": (0, 1, 6, 7, 8, 11, 13, 14)}
PLACES = {"Plain": (1, 40), "Dotted": (1, 150), "Striped": (2, 40)}
CELL, LEFT = 14, 60
ANSWER_BOX = {"page": 2, "box": [30, 200, 180, 209]}


def typeset(path, solved=False, stripe=1, extra_page=False):
    pdf = Canvas(str(path), invariant=True)
    for page in range(3):
        if page == 0 or (page == 2 and extra_page):
            pdf.drawString(60 * mm, 250 * mm, f"An open round, {page}")
            pdf.showPage()
        for number, (title, (its, top)) in enumerate(PLACES.items(), 1):
            if its != page:
                continue
            pdf.setFont("Helvetica-Bold", 13)
            pdf.drawString(LEFT * mm, (305 - top) * mm, f"{number}. {title} ({number}0 points)")
            xs = [(LEFT + n * CELL) * mm for n in range(5)]
            ys = [(297 - top - n * CELL) * mm for n in range(5)]
            pdf.setFillGray(0.8)
            if title == "Dotted":
                pdf.circle(xs[1] + 7 * mm, ys[1] - 7 * mm, 5 * mm, 0, 1)
            if title == "Striped":
                pdf.rect(xs[0] + 6 * mm, ys[stripe] - 8 * mm, 30 * mm, 2 * mm, 0, 1)
            pdf.setFillGray(0)
            for step in (1, 2):
                pdf.setLineWidth(step**1.5)
                pdf.grid(xs[::step], ys[::step])
            pdf.setFont("Helvetica", 24)
            for n in range(16) if solved else GIVEN.get(title, ()):
                x, y = xs[n % 4] + 7 * mm, ys[n // 4] - 10 * mm
                pdf.drawCentredString(x, y, SOLUTIONS[title][n])
        if page == 2:
            pdf.line(30 * mm, 88 * mm, 180 * mm, 88 * mm)
        if page:
            pdf.showPage()
    pdf.save()
    return path


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    root = tmp_path_factory.mktemp("drafting")
    create(folder := root / "event", "blank")
    files = typeset(root / "open.pdf"), typeset(root / "solved.pdf", solved=True)
    return folder, rows("booklet", "add", folder, files[0], "--round", "r", "--solutions", files[1])


@pytest.fixture
def folder(made, tmp_path):
    return shutil.copytree(made[0], tmp_path / "event")


def send(folder, kind, **fields):
    with open_event(folder) as ledger:
        ledger.execute(parse_command({"kind": kind, **fields}), DIRECTOR)


def enter(folder, *numbers):
    (folder / "roster.csv").write_text(
        "number,name\n" + "".join(f"{n},Solver {n}\n" for n in numbers)
    )
    (folder / "event.toml").write_text('format = 1\nname = "New event"\nroster = "roster.csv"\n')


def change(folder, **asked):
    with open_event(folder) as ledger:
        command, _ = drafting.change(folder, ledger.state, "open", Change(**asked))
        ledger.execute(command, DIRECTOR)
        return {it.puzzle: it for it in drafting.drafts_of(ledger.state, "open")}


def scan(folder, pdf, page, answers, scribble=False):
    """`answers` are digits by puzzle."""
    state, image = read_state(folder), load_picture(pdf, page, side=1900)
    for stamp in find_pages(image)[0].stamps:
        sheet = placed(image, stamp.placement)
        puzzle = parse(state.puzzles[stamp.code.puzzle].text, "").puzzle
        if digits := answers.get(stamp.code.puzzle):
            sites = puzzle.layers["number"].sites
            answer = {"number": {(r, c): int(digits[4 * r + c]) for r, c in sites}}
            writer = Writer.random(3, tool="pencil", form="american", notes=frozenset())
            image = fill(sheet, puzzle.template(), answer, writer, 3).image
        elif scribble and puzzle.solution_picture():
            at = round(sheet.origin[0] + 30), round(sheet.origin[1] + 40)
            image = cv2.putText(image.copy(), "4 7", at, 0, 1.2, (70, 70, 70), 2, cv2.LINE_AA)
    path = folder.parent / f"scan-{len([*folder.parent.glob('scan-*')])}.jpg"
    path.write_bytes(photograph(placed(image, stamp.placement), 1, "steady").encoded())
    return path


def verdicts(folder, path):
    return {it["puzzle"]: it["verdict"] for it in rows("mark", folder, path, "--workers", 1)[:-1]}


def test_two_files_make_a_round_that_prints_and_is_marked_in_a_blank_event(made, folder):
    assert [(it["page"], it["rows"], it["points"], it["key"]) for it in made[1]] == [
        (2, 4, 10, True),
        (2, 4, 20, True),
        (3, 4, 30, True),
    ]
    assert made[1][0]["grid_mm"] == pytest.approx([60, 40, 116, 96], abs=0.5)
    assert len({it.fingerprint for it in read_state(folder).puzzles.values()}) == 3
    change(folder, puzzle=2, confirmed=True)
    pdf = folder / "out.pdf"
    assert hall("booklet", "print", folder, "-o", pdf).exit_code == 0
    path = scan(folder, pdf, 1, {1: SOLUTIONS["Plain"], 2: SOLUTIONS["Striped"]})
    assert verdicts(folder, path) == {1: "correct", 2: "review"}  # It may be a second solution.
    filed = rows("mark", folder, path, "--record", "--workers", 1)
    assert [it["verdicts"] for it in filed] == [["correct"], ["review"]]


def test_a_changed_key_needs_no_reprint_and_is_undone(folder):
    before = read_state(folder).puzzles[1]
    assert change(folder, puzzle=1, confirmed=True)[1].confirmed
    mark = {"kind": "number", "site": (0, 2), "value": 4}
    draft = change(folder, puzzle=1, marks=[mark], title="Other", points=7)[1]
    assert ((0, 2), 4) in draft.layers[0].marks and not draft.confirmed
    state = read_state(folder)
    assert state.puzzles[1].fingerprint == before.fingerprint
    assert state.round("r").plan.items[0].points == 7
    for step in [*state.journal.latest()][:2]:
        send(folder, "undo", step=step.id)
    assert read_state(folder).puzzles[1] == before
    for asked, cause in (
        ({"layer": {"kind": "number", "need": "optional"}}, "must be required"),
        ({"marks": [mark | {"value": "Q"}]}, "not a number"),
        ({"marks": [mark | {"site": (9, 9)}]}, "cannot go"),
        ({"place": {"page": 1, "box": [60, 150, 116, 206]}}, "lies on 2. Dotted"),
        ({"joined": 1}, "another puzzle"),
    ):
        with pytest.raises(Refusal, match=cause):
            change(folder, puzzle=1, **asked)


def test_a_change_worked_out_from_an_older_booklet_is_refused(folder):
    late, _ = drafting.change(folder, read_state(folder), "open", Change(puzzle=1, points=1))
    change(folder, puzzle=1, title="Other")
    with open_event(folder) as ledger, pytest.raises(Refusal, match="meanwhile"):
        ledger.execute(late, DIRECTOR)


def test_joined_grids_score_only_if_all_are_right(folder):
    enter(folder, 1, 2)
    change(folder, puzzle=2, joined=1)
    change(folder, puzzle=3, example=True)
    change(folder, title="Origami", points=5)
    assert [it.points for it in read_state(folder).round("r").plan.items] == [10, 0, 5]
    for entrant, second in ((1, "right"), (2, "wrong")):
        marks = {1: "right", 2: second, 3: "right"}
        send(folder, "enter_marks", round="r", entrant=entrant, marks=marks)
    round_ = read_state(folder).round("r")
    assert [round_score(round_, it).points for it in (1, 2)] == [15, 5]
    assert round_.earned(round_.booklet(2), 1) == 0


def test_a_strip_is_marked_by_eye_and_a_grid_with_no_key_is_still_read(folder):
    enter(folder, 1, 2)
    assert change(folder, place=ANSWER_BOX, by_eye=True, points=5)[4].grid is None
    change(folder, place={"page": 2, "box": [40, 235, 70, 262]}, by_eye=True)  # Bare paper.
    assert not change(folder, puzzle=3, layer={"kind": "number", "remove": True})[3].keyed
    change(folder, puzzle=3, layer={"kind": "shade", "remove": True})
    hall("booklet", "print", folder, "-o", pdf := folder / "out.pdf")
    inked = scan(folder, pdf, 2, {3: SOLUTIONS["Striped"]}, scribble=True)
    filed = rows("mark", folder, inked, scan(folder, pdf, 5, {}), "--record", "--workers", 1)
    assert [it["verdicts"] for it in filed] == [["review"]] * 3 + [["incorrect"]] * 3


def test_a_new_pdf_keeps_the_work_on_unchanged_pages(folder, tmp_path):
    enter(folder, 1, 2)
    for puzzle in (1, 3):
        change(folder, puzzle=puzzle, confirmed=True, points=9)
    assert hall("print", folder).exit_code == 0
    before = read_state(folder).puzzles
    told = hall("booklet", "add", folder, typeset(tmp_path / "v2.pdf", stripe=2), "--round", "r")
    assert "Print page 3 again" in told.output
    enter(folder, 1, 2, 3)
    assert hall("print", folder, "--stale").exit_code == 0
    state = read_state(folder)
    assert (state.puzzles[1], state.puzzles[3].revision) == (before[1], 2)
    assert state.puzzles[3].unconfirmed and not unprinted(folder, state, state.round("r")).parts
    assert sorted(len(texts(it)) for it in folder.glob("*again*.pdf")) == [2, 3]
    longer = typeset(tmp_path / "v3.pdf", stripe=2, extra_page=True)
    assert "Print page 3 again" in hall("booklet", "add", folder, longer, "--round", "r").output
    assert read_state(folder).puzzles == state.puzzles


def test_a_change_to_a_page_keeps_the_work_on_its_other_puzzles(folder, tmp_path):
    change(folder, place=ANSWER_BOX, by_eye=True, title="Word")
    hall("booklet", "add", folder, typeset(tmp_path / "v2.pdf", stripe=2), "--round", "r")
    state = read_state(folder)
    assert [*state.round("r").plan.places] == [1, 2, 3, 4]
    assert [it.revision for it in state.puzzles.values()] == [1, 1, 2, 1]


def test_files_with_no_clues_are_placed_by_their_titles_and_decoration_is_no_difference(made):
    booklet = Booklet(made[0].parent / "open.pdf")
    blank = find_genre("sudoku").build(4, 4).template()
    titles = {"a": "Striped", "b": "Dotted"}
    spots = place(booklet, dict.fromkeys(titles, blank), titles)
    assert [(spots[it].page, round(spots[it].box.top)) for it in "ab"] == [(2, 40), (1, 150)]
    assert not any(proofread(booklet, blank, it).differences for it in spots.values())


def test_a_file_is_attached_only_to_the_grid_that_it_matches(folder):
    digits = [SOLUTIONS["Plain"][n] if n in GIVEN["Plain"] else "." for n in range(16)]
    table = "\n".join(" ".join(digits[n : n + 4]) for n in range(0, 16, 4))
    body = f"genre = 'sudoku'\n[clues]\ncells = '''\n{table}\n'''\n".encode()
    with open_event(folder) as ledger:
        with pytest.raises(Refusal, match="does not match"):
            drafting.attach(folder, ledger.state, "open", 3, body, "a.toml")
        ledger.execute(
            drafting.attach(folder, ledger.state, "open", 1, body, "a.toml")[0], DIRECTOR
        )
    assert change(folder, puzzle=1, points=3)[1].attached == "Sudoku"


def test_a_heat_is_made_from_a_booklet_with_no_solutions(folder, made):
    enter(folder, 1, 2)
    added = rows("booklet", "add", folder, made[0].parent / "open.pdf", "--heat", "h")
    assert [it["key"] for it in added] == [False] * 3
    assert hall("print", folder, "--heat", "h").exit_code == 0
    state = read_state(folder)
    assert len(texts(folder / "booklets-h.pdf")) == 6
    assert not unprinted(folder, state, state.heat("h")).parts


def test_larger_grids_of_another_booklet_are_not_cut_to_fit(tmp_path, shared_data):
    typeset(tmp_path / "booklet.pdf")
    booklet = Booklet(tmp_path / "booklet.pdf")
    solutions = Booklet(shared_data.parent / "cases" / "own-pdf" / "solutions.pdf")
    with pytest.raises(Refusal, match="for another booklet"):
        read_keys(booklet, survey(booklet), solutions)
