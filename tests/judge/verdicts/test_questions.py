"""Which crops would settle a sheet, on readings that are made up."""

from dataclasses import replace

import pytest

from hall.bundled import example_path
from judge.puzzles.formats import load
from judge.puzzles.pencil_marks import CellMark as M
from judge.puzzles.pencil_marks import EdgeMark, OnEdge
from judge.verdicts.judging import mark
from judge.verdicts.nearness import measured
from tests.judge.verdicts.readings import reading_of
from tests.judge.verdicts.test_notations import SHADED, TAPA, WHITE, marked, seen

FILLED = dict.fromkeys(SHADED, seen(M.FILL))


def asked(judgement):
    return [(it.place.site, it.ask.value, it.ask.suspect) for it in judgement.questions]


def with_seen(board, cells, **more):
    reading = reading_of(board.puzzle, board.answer)
    marks = replace(reading.seen, cells={**reading.seen.cells, **cells}, **more)
    return mark(board.puzzle, replace(reading, seen=marks), board.answer)


def test_a_slip_is_asked_first_and_then_what_is_in_doubt():
    judgement = marked(FILLED | {SHADED[0]: seen(M.FILL, 0.6), WHITE[0]: seen(M.FILL)})
    assert asked(judgement) == [(WHITE[0], None, True), (SHADED[0], 1, False)]
    assert all(it.ask.decisive and it.ask.enough for it in judgement.questions)


@pytest.mark.parametrize(("faint", "proved"), [(True, True), (False, False)])
def test_no_crop_gives_a_zero_on_a_faint_picture_or_without_a_proof(faint, proved):
    judgement = marked(FILLED | {WHITE[0]: seen(M.FILL)}, faint=faint)
    [question] = measured(TAPA.puzzle, judgement, TAPA.answer, proved)[0].questions
    assert not question.ask.decisive


def test_a_right_sheet_gives_crops_with_known_answers():
    known = asked(marked(FILLED))
    assert [(site in SHADED, value) for site, value, _ in known] == [(True, 1), (False, None)]


def test_crops_pass_no_sheet_on_which_the_scanner_overlooks_marks():
    [question] = marked(dict.fromkeys(SHADED[2:], seen(M.FILL))).questions
    assert question.ask.suspect and not question.ask.enough


def test_weak_shading_among_writing_needs_the_whole_sheet():
    board = load(example_path("blackout-dominoes"))
    board = replace(board, answer=board.puzzle.notations(board.answer)[0])
    judgement = with_seen(board, {min(board.answer["shade"]): seen(M.FILL, 0.6)})
    assert (judgement.verdict, judgement.questions) == ("review", ())


def test_a_ring_is_not_shading_where_white_areas_are_outlined():
    rings = dict.fromkeys(SHADED[:3], seen(M.RING))
    puzzle = TAPA.puzzle
    rim = [it for it, pair in puzzle.grid.inner_borders.items() if len(set(pair) & {*SHADED}) == 1]
    assert with_seen(TAPA, rings).verdict == "correct"
    outlines = dict.fromkeys(rim[:10], OnEdge({EdgeMark.SINGLE: 1.0}))
    assert with_seen(TAPA, rings, borders=outlines).verdict == "review"


def test_a_cross_among_ticked_clues_may_be_shading():
    board = load(example_path("total-false-tapa"))
    shaded = board.answer["shade"]
    first, *others = sorted(board.puzzle.surface.clued - shaded.keys())
    cells = dict.fromkeys(shaded, seen(M.CROSS)) | dict.fromkeys(others, seen(M.SLASH))
    assert with_seen(board, cells).verdict == "correct"
    assert with_seen(board, cells | {first: seen(M.CROSS)}).verdict == "review"
