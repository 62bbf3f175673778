"""What marks are taken to mean, and what counts as evidence, on readings that are made up."""

from dataclasses import replace

import pytest

from hall.bundled import example_path
from judge.puzzles.formats import load
from judge.puzzles.pencil_marks import CellMark as M
from judge.puzzles.pencil_marks import EdgeMark, InCell, OnEdge
from judge.puzzles.reading import Beside
from judge.verdicts.hand import in_one_hand
from judge.verdicts.judging import mark
from tests.judge.verdicts.readings import reading_of

TAPA = load(example_path("tapa"))
SHADED = sorted(TAPA.answer["shade"])
WHITE = sorted(TAPA.puzzle.surface.cells.keys() - SHADED - TAPA.puzzle.surface.clued)


def seen(kind, chance=1.0, rival=M.NOTHING):
    return InCell({kind: chance, rival: 1 - chance} if chance < 1 else {kind: 1.0}, inked=1)


def marked(cells, **picture):
    reading = reading_of(TAPA.puzzle, {})
    reading = replace(reading, seen=replace(reading.seen, cells=cells), **picture)
    return mark(TAPA.puzzle, reading, TAPA.answer)


def test_among_stars_what_may_be_a_star_is_one():
    cells = dict.fromkeys(SHADED[:9], seen(M.SIGN)) | {WHITE[0]: seen(M.TICK, 0.6, M.SIGN)}
    assert in_one_hand(cells)[WHITE[0]].chances[M.SIGN] > 0.95


def test_a_plain_mark_of_another_kind_keeps_its_name():
    cells = dict.fromkeys(SHADED[:9], seen(M.SIGN)) | {WHITE[0]: seen(M.TICK, 0.9999, M.SIGN)}
    assert in_one_hand(cells)[WHITE[0]].chances[M.TICK] > 0.99


def test_the_risk_budget_is_shared_among_the_notations_tried():
    def verdicts(notes):
        for chance in (0.99, 0.97, 0.95, 0.92, 0.9, 0.85):
            cells = dict.fromkeys(SHADED, seen(M.FILL)) | {SHADED[0]: seen(M.FILL, chance)}
            yield marked(cells | notes).verdict

    kinds = (M.CROSS, M.RING, M.DOT, M.TICK) * 2
    plain, noted = verdicts({}), verdicts(dict(zip(WHITE, map(seen, kinds), strict=False)))
    assert list(plain).count("correct") > list(noted).count("correct") > 0


@pytest.mark.parametrize("picture", [{"faint": True}, {"beside": Beside.DRAWING}])
@pytest.mark.parametrize("done", [0, 10])
def test_bare_paper_is_no_evidence_where_the_answer_may_be_lost_or_elsewhere(picture, done):
    cells = dict.fromkeys(SHADED[:done], seen(M.FILL))
    assert (marked(cells).verdict, marked(cells, **picture).verdict) == ("incorrect", "review")


@pytest.mark.parametrize("done", [0, 10])
def test_light_pencil_that_looks_rubbed_out_is_no_evidence(done):
    light = InCell({M.NOTHING: 1.0}, inked=0, smudged=True)
    cells = dict.fromkeys(SHADED, light) | dict.fromkeys(SHADED[:done], seen(M.FILL))
    assert marked(cells).verdict == "review"


def test_a_sheet_with_any_ink_is_not_called_untouched():
    assert "untouched" in marked({}).reason
    assert "untouched" not in marked({WHITE[0]: seen(M.OTHER)}).reason


def test_two_unfamiliar_kinds_of_mark_are_not_the_same_mark_everywhere():
    cells = dict.fromkeys(SHADED, seen(M.FILL))
    others = TAPA.puzzle.surface.cells.keys() - SHADED
    unfamiliar = dict.fromkeys(others, seen(M.FILL, 0.92, M.RING))
    assert marked(cells | dict.fromkeys(others, seen(M.FILL))).verdict == "incorrect"
    assert marked(cells | unfamiliar).verdict == "review"


def test_one_symbol_on_a_clue_is_no_tick_because_other_clues_are_ringed():
    board = load(example_path("minesweeper"))
    (mines,), (first, *others) = board.answer.values(), sorted(board.puzzle.surface.clued)
    cells = dict.fromkeys(mines, seen(M.BLOB)) | dict.fromkeys(others, seen(M.RING))

    def verdict(cells):
        reading = reading_of(board.puzzle, {})
        reading = replace(reading, seen=replace(reading.seen, cells=cells))
        return mark(board.puzzle, reading, board.answer).verdict

    assert (verdict(cells), verdict(cells | {first: seen(M.BLOB)})) == ("correct", "review")


def test_a_gap_in_a_line_through_the_shading_disagrees_with_crosses_in_the_white_cells():
    def verdict(threaded):
        links = {it for it in TAPA.puzzle.surface.links if set(it) <= set(threaded)}
        reading = reading_of(TAPA.puzzle, {})
        marks = replace(
            reading.seen,
            cells=dict.fromkeys(WHITE, seen(M.CROSS)),
            links=dict.fromkeys(links, OnEdge({EdgeMark.SINGLE: 1.0})),
        )
        return mark(TAPA.puzzle, replace(reading, seen=marks), TAPA.answer).verdict

    assert [verdict(it) for it in (SHADED, SHADED[1:], [])] == ["correct", "review", "correct"]


def test_a_snake_that_is_drawn_as_a_broken_line_is_not_saved_by_crosses_round_it():
    board = load(example_path("striped-snake"))
    snake, surface = board.answer["shade"].keys(), board.puzzle.surface
    whole = [link for link in surface.links if set(link) <= snake]

    def verdict(links):
        reading = reading_of(board.puzzle, {"line": dict.fromkeys(links, 1)})
        crosses = dict.fromkeys(surface.cells.keys() - snake, seen(M.CROSS))
        reading = replace(reading, seen=replace(reading.seen, cells=crosses))
        return mark(board.puzzle, reading, board.answer).verdict

    assert [verdict(whole), verdict(whole[1:])] == ["correct", "review"]
