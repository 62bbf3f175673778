"""The scanner's count of parts. The puzzle is the example Sudoku."""

from dataclasses import replace

import pytest

from display.views.parts import proposal
from display.views.trace import trace_view
from hall.workers.examining import examine
from hall.workers.orders import Order
from judge.engine.actors import SERVER
from judge.marking.pages import FilePage, Found, PutPageBeside
from judge.marking.remarking import MarkAgain
from judge.puzzles.divisions import divisions
from judge.puzzles.formats import dumps, load, parse
from judge.puzzles.reading import Beside, Candidate, Place
from judge.refusal import Refusal
from judge.setup.puzzles import ListPuzzles, Slot
from judge.verdicts.counting import tally
from judge.verdicts.judging import mark
from judge.verdicts.triage import Tally, Triage
from scanner.simulation import photograph
from tests.judge.contest import Contest, plan
from tests.judge.race import DIRECTOR, MINUTE, digest
from tests.judge.results.test_scoring import Hall
from tests.scanner.sheets.examples import CODE, FOLDER, key_of, printed

BOARD = load(FOLDER / "sudoku.toml")
SIZE = BOARD.puzzle.rows
CROSSWORD = """
genre = "answer-key"
size = "3x3"
[options]
marks = "letter A-Z"
[[solution]]
letter = '''
C A T
O . O
W E .
'''
"""


class Sudokus(Hall):
    def __init__(self, **parts):
        whole, own = plan(), {"text": dumps(BOARD), "file": "a.toml", "points": (1000,)}
        puzzles = [it.model_copy(update=own) for it in whole.puzzles]
        Contest.__init__(self, whole.model_copy(update={"puzzles": puzzles}))
        self.do(ListPuzzles(at="rounds.1", slots=[Slot(puzzle=1)]), SERVER)
        self.send("start", round="1")
        self.wait(30 * MINUTE)
        self.parts(1, scanned=True, **parts)

    def file(self, entrant, counted, key=""):
        found = Found("0" * 8, 1, entrant, ["incorrect"], triage=[Triage(tally=counted)], key=key)
        self.do(FilePage(picture=digest(self.state.seq), found=[found]), SERVER)

    def marked(self, entrant):
        return 1 in self.round.booklet(entrant).marks

    def steps(self, entrant):
        (item,) = trace_view(self.state, DIRECTOR, self.round, entrant)["items"]
        return [it["text"] for it in item["steps"]]


def seen(rows, columns="", **more):
    return Tally((("rows", rows.ljust(SIZE, "-")), ("columns", columns.ljust(SIZE, "-"))), **more)


def test_words_are_runs_across_and_then_down():
    found = divisions(parse(CROSSWORD, "a.toml").puzzle)
    across = [((0, 0), (0, 1), (0, 2)), ((2, 0), (2, 1))]
    assert found["words"] == [*across, ((0, 0), (1, 0), (2, 0)), ((0, 2), (1, 2))]
    assert len(found["cells"]) == 7 and "regions" not in found
    assert not divisions(load(FOLDER / "lits.toml").puzzle)


def test_parts_that_the_puzzle_does_not_have_are_refused():
    with pytest.raises(Refusal, match=f"has {SIZE} regions to fill, not 2"):
        Sudokus(of="regions", scale=[1, 2])
    with pytest.raises(Refusal, match="add up to"):
        Sudokus(of="rows", each=1000)


def test_a_sure_count_scores_and_follows_the_parts():
    hall = Sudokus(of="rows", each=10)
    hall.file(1, seen("++", "-+"))
    assert hall.totals(1) == [20]
    assert hall.steps(1) == [f"Scan 1: counted, with 2 of {SIZE} rows right"]
    hall.parts(1, of="columns", points=[*range(6, 6 + SIZE)], scanned=True)
    assert hall.totals(1) == [7]
    hall.parts(1, of="columns", points=[*range(6, 6 + SIZE)])
    assert not hall.marked(1)


def test_any_doubt_makes_it_a_proposal():
    hall = Sudokus(of="rows", each=10)
    hall.file(1, seen("+lu", doubts=((1, 0), (2, 3))))
    hall.file(2, seen("++", caution="it is faint"))
    hall.file(3, seen("++"))
    hall.do(PutPageBeside(scan=3), SERVER)
    hall.file(4, seen("++"))
    hall.enter(4, "-", details={1: {"solved": 3}})
    offers = [proposal(hall.round, hall.round.booklet(it), 1) for it in (1, 2, 3, 4)]
    assert not any(map(hall.marked, (1, 2, 3, 4))) and {it["solved"] for it in offers} == {2}
    assert offers[0]["doubts"] == "Doubtful rows: 2, 3. Doubtful cells: r2c1, r3c4."
    hall.on("decide_mark", 1, item=1, mark="wrong", solved=2)
    assert hall.totals(1) == [20]
    hall.parts(1, of="columns", each=10, scanned=True)
    assert not hall.marked(1)


def test_a_new_key_recounts_and_reopens_a_count_that_it_alters():
    hall = Sudokus(of="rows", each=10)
    for entrant, rows in enumerate(("++", "+l", "+++l"), 1):
        hall.file(entrant, seen(rows), key="old")
    hall.on("decide_mark", 2, item=1, mark="wrong", solved=2)
    hall.on("decide_mark", 3, item=1, mark="wrong", solved=4)
    same = {"key": hall.state.puzzles[1].text_digest, "reading": digest(0)}
    for scan, rows in enumerate(("+++", "+++l", "+++l"), 1):
        triage = [Triage(tally=seen(rows))]
        hall.do(MarkAgain(scan=scan, verdicts=["incorrect"], triage=triage, **same), SERVER)
    assert hall.totals(1, 3) == [30, 40] and not hall.marked(2)
    assert hall.steps(1)[1].endswith(f"changed: counted, with 3 of {SIZE} rows right")


def test_an_unfinished_sheet_is_counted_from_paper():
    example, puzzle = printed("sudoku"), BOARD.puzzle
    written = {cell: it for cell, it in BOARD.answer["number"].items() if cell[0] < 2}
    photo = photograph(example.filled({"number": written}), 1)
    order = Order(photo.encoded(), keys={CODE.puzzle: key_of(BOARD)}, keep=True)
    (found,) = examine(order).puzzles
    hall = Sudokus(of="rows", each=10)
    hall.file(1, found.triage[0].tally)
    assert hall.totals(1) == [20], found.triage

    def counted(reading):
        return tally(puzzle, reading, mark(puzzle, reading, BOARD.answer), BOARD.answer)

    reading = example.read(photo.pixels)
    assert not counted(reading).caution
    for spoilt in ({"faint": True}, {"beside": Beside.NOTES}, {"beside": Beside.DRAWING}):
        assert counted(replace(reading, **spoilt)).caution
    cell = divisions(puzzle)["rows"][0][0]
    shaky = {Place("number", cell): (Candidate(written[cell], 0.9), Candidate(None, 0.1))}
    doubted = counted(replace(reading, candidates={**reading.candidates, **shaky}))
    assert doubted.of("rows")[:3] == "l+-" and cell in doubted.doubts
