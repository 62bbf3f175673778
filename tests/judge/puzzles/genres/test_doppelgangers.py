from dataclasses import replace

from judge.puzzles.boards.layers import Kind, writing
from judge.puzzles.genres import find_genre
from judge.puzzles.reading import Field
from judge.puzzles.solver import solve
from judge.verdicts.judging import mark
from scanner.simulation import Camera, Writer, fill, photograph
from tests.scanner.pictures import read_page
from tests.scanner.sheets.examples import printed

Doppelgangers = find_genre("doppelgangers")


def strip(cells, pieces="a a b", **more):
    given = {"first": "fillomino", "second": "shikaku", "regions": pieces, "cells": cells}
    return Doppelgangers.typed(1, len(pieces.split()), given | more)


def test_a_second_assembly_that_can_be_solved_is_a_second_solution():
    assert solve(strip("2 . 1")).count == 2  # The 1 fits at either end.
    assert solve(strip("2 . 1", "a a a")).count == 1
    assert solve(strip("1 . 1", "a a a")).count == 0


def test_marks_that_solve_another_assembly_score_nothing():
    puzzle = strip("2 . 1", half=1)
    assert puzzle.check({"first_border": {((0, 2), (1, 2)): 1}}) == []
    assert puzzle.check({"first_border": {((0, 1), (1, 1)): 1}})


def test_a_copied_clue_is_no_answer_but_must_be_the_right_one():
    puzzle = strip("2 . 1", half=1)
    assert puzzle.check({"first_number": {(0, 0): 2, (0, 1): 2, (0, 2): 1}}) == []
    assert puzzle.check({"first_number": {(0, 0): 1, (0, 1): 2, (0, 2): 2}})


def test_each_half_scores_alone():
    board = printed("doppelgangers").board
    left = {name: marks for name, marks in board.answer.items() if name.startswith("first")}
    first, second = board.puzzle.parts()
    assert (first.points, first.check(left)) == (330, [])
    assert second.check(left)
    assert {fault.rule for fault in board.puzzle.check(left)} <= {"second", "complete"}
    assert first.fingerprint == second.fingerprint == board.puzzle.fingerprint


def test_blank_pieces_may_be_assembled_any_way_up():
    regions = "a a b b\nc a b b\nc c d b\nc d d d"
    battle = "star-battle stars=1"
    given = {"first": battle, "second": battle, "regions": regions, "turn": True, "half": 1}
    puzzle = Doppelgangers.typed(4, 4, given)
    stars = [(0, 1), (1, 3), (2, 0), (3, 2)]
    for _ in range(4):
        stars = [(c, 3 - r) for r, c in stars]
        assert puzzle.check({"first_symbol": dict.fromkeys(stars, "star")}) == []
    assert puzzle.check({"first_symbol": dict.fromkeys(stars[1:], "star")})


def test_nothing_printed_shows_where_the_pieces_lie():
    one, other = strip("2 . 1"), strip("1 2 .", "b a a")
    assert one.drawing() == other.drawing()
    assert list(one.materials()) == list(other.materials())


def test_clues_copied_in_pencil_are_not_read_as_marks():
    example = printed("doppelgangers")
    puzzle, template = example.board.puzzle, example.sheet.template
    discs = {"o": "circle", "@": "blob"}
    copies = {(r, c + by): discs[t] for (r, c), t in puzzle.cells.items() for by in (0, 11)}
    layer = replace(writing(Kind.SYMBOL, copies, discs.values()), name="copies")
    field = Field(layer, {cell: puzzle.geometry.outline(cell) for cell in copies})
    page = fill(
        example.page,
        replace(template, fields=(*template.fields, field)),
        example.board.answer | {"copies": copies},
        Writer.random(1, tool="pencil"),
        1,
    )
    picture = photograph(page, 1, Camera(megapixels=4)).pixels
    for part in puzzle.parts():
        marking = mark(part, read_page(picture, part.template()), example.board.answer)
        assert not marking.faults
        assert marking.verdict != "incorrect"
