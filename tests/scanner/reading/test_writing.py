"""Candidates, lone notes, printed decoration and corrections, from paper to verdict."""

import numpy as np
import pytest

from judge.puzzles.formats import load
from judge.puzzles.puzzle import Board
from judge.puzzles.reading import UNCLEAR, Place
from judge.puzzles.solver import solve
from judge.verdicts.interpretation import PLAUSIBLE, SURE
from judge.verdicts.judging import mark
from scanner.simulation import Writer, half_finished, photograph
from scanner.simulation.pen import Pen
from scanner.simulation.writing import overwrite, room, write, write_candidates, write_in
from tests.scanner.pictures import read_picture
from tests.scanner.sheets.examples import on_paper, printed


class Paper:
    """A printed puzzle with one written layer, and a pen over it."""

    def __init__(self, example, seed=1, **habits):
        self.example, self.seed = example, seed
        self.template = example.sheet.template
        [self.field] = [it for it in self.template.fields if it.layer.kind.written]
        layer = self.field.layer
        answer = example.board.answer[layer.name]
        self.answer = {site: answer[site] for site in sorted(answer) if site not in layer.givens}
        self.pen = None
        self.take_pen(**{"tool": "pencil"} | habits)

    def take_pen(self, **habits):
        page = self.pen.lift() if self.pen else self.example.page
        writer, rng = Writer.random(self.seed, **habits), np.random.default_rng(self.seed)
        self.pen = Pen(page, self.template.drawing.bounds, writer, rng)

    def fill(self, sites):
        for site in sites:
            write_in(self.pen, self.field.spots[site], self.answer[site])

    def pencil(self, site, count, answered):
        values = self.pen.rng.permutation(self.field.layer.values)[:count].tolist()
        write_candidates(self.pen, self.field.spots[site], values, answered)

    def marked(self, device="phone"):
        picture = photograph(self.pen.lift(), self.seed, device).encoded()
        self.reading = read_picture(picture, self.template)
        return mark(self.example.board.puzzle, self.reading, self.example.board.answer)

    def read(self, site):
        return self.reading.candidates[Place(self.field.layer.name, site)]


@pytest.mark.parametrize("seed", range(4))
def test_candidates_left_beside_the_final_digits_are_passed_over(seed):
    paper = Paper(printed("sudoku"), seed)
    for index, site in enumerate(list(paper.answer)[::2]):
        paper.pencil(site, 1 + index % 3, answered=True)
    paper.fill(paper.answer)
    assert paper.marked().verdict == "correct"


@pytest.mark.parametrize(
    ("size", "share", "shift"),
    [(0.6, 0.3, 0), (0.6, 0.45, 0), (0.6, 0.4, -0.3), (0.5, 0.58, 0), (0.75, 0.55, 0.1)],
)
def test_a_lone_candidate_is_never_the_answer(size, share, shift):
    paper = Paper(printed("sudoku"), size=size)
    lone, *others = paper.answer
    paper.fill(others)
    (x, y), _ = room(paper.field.spots[lone])
    write(paper.pen, (x + shift, y + shift), size * share, paper.answer[lone])
    marking = paper.marked("office-grey")
    assert (marking.verdict, [doubt.site for doubt in marking.doubts]) == ("review", [lone])
    assert paper.read(lone)[0].value is None
    if share > 0.5:
        assert dict(paper.read(lone))[paper.answer[lone]] >= PLAUSIBLE


def test_the_picture_of_a_lone_note_goes_to_review(shared_data):
    example = printed("sudoku")
    picture = (shared_data.parent / "cases" / "paper" / "sudoku--lone-note.jpg").read_bytes()
    reading = read_picture(picture, example.sheet.template)
    marking = mark(example.board.puzzle, reading, example.board.answer)
    assert (marking.verdict, [doubt.site for doubt in marking.doubts]) == ("review", [(5, 0)])


@pytest.mark.parametrize(
    ("size", "verdicts"), [(0.85, {"correct"}), (0.33, {"correct"}), (0.18, {"correct", "review"})]
)
def test_a_very_small_or_large_hand_is_not_taken_for_notes(size, verdicts):
    paper = Paper(printed("sudoku"), size=size)
    paper.fill(paper.answer)
    assert paper.marked("office-grey").verdict in verdicts


@pytest.mark.parametrize("seed", range(3))
def test_a_half_finished_sheet_full_of_notes_is_plainly_unfinished(seed):
    paper = Paper(printed("sudoku"), seed)
    done = half_finished(paper.template, paper.example.board.answer, seed)[paper.field.layer.name]
    left = [site for site in paper.answer if site not in done]
    for index, site in enumerate(left):
        paper.pencil(site, 1 + index % 4, answered=False)
    paper.fill(site for site in paper.answer if site in done)
    assert paper.marked().verdict == "incorrect"
    best = [paper.read(site)[0] for site in left]
    assert sum(value is None and chance >= SURE for value, chance in best) >= 0.9 * len(left)


@pytest.mark.parametrize("device", ["phone", "office-grey"])
def test_printed_thermometers_and_arrows_are_not_notes(shared_data, device):
    puzzle = load(shared_data.parent / "cases" / "boards" / "thermo-arrow-key.toml").puzzle
    paper = Paper(on_paper(Board(puzzle, solve(puzzle).solutions[0])))
    paper.fill(paper.answer)
    assert paper.marked(device).verdict == "correct"


def test_a_letter_written_over_another_is_the_top_one_or_a_doubt():
    paper = Paper(printed("scramble-uk"), tool="blue-ink")
    sites = list(paper.answer)
    changed = sites[::3]
    for site, old in zip(changed, "SAKEO" * len(changed), strict=False):
        old = "S" if old == "E" and paper.answer[site] in "FL" else old  # An E contains these.
        overwrite(paper.pen, paper.field.spots[site], old, paper.answer[site])
    paper.fill(site for site in sites if site not in changed)
    assert paper.marked().verdict != "incorrect"
    best = [(*paper.read(site)[0], paper.answer[site]) for site in changed]
    assert all(value in (top, UNCLEAR) or chance < SURE for value, chance, top in best)
    assert sum(value == top for value, _, top in best) >= 0.7 * len(changed)


def test_a_light_pencil_is_no_erasure_beside_other_pens():
    paper = Paper(printed("sudoku"))
    for start, tool in enumerate(("black-ink", "faint-pencil", "soft-pencil", "blue-ink")):
        paper.take_pen(tool=tool)
        paper.fill(list(paper.answer)[start::4])
    assert paper.marked().verdict == "correct"


def test_abandoned_ink_is_never_read_as_the_answer():
    paper = Paper(printed("sudoku"), tool="black-ink")
    abandoned, *others = paper.answer
    paper.fill(paper.answer)
    middle, _ = room(paper.field.spots[abandoned])
    paper.pen.stroke(np.array([((-1) ** n * 0.25, n * 0.08 - 0.28) for n in range(8)]) + middle)
    assert paper.marked().verdict == "review"
    assert all(paper.read(site)[0].value == paper.answer[site] for site in others)
