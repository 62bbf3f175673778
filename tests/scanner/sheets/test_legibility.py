"""What is printed cannot be taken for something else, and earlier printings still read."""

from dataclasses import replace

from hall.paper.printing.solved import solved
from judge.puzzles.boards.drawing import Stroke, Text
from judge.puzzles.boards.sites import site_name
from scanner.sheets import SharedPage, print_sheets
from scanner.sheets.layout import paper_for
from scanner.simulation import print_page
from tests.hall.paper.printing.paper import texts
from tests.scanner.sheets.examples import Printed, printed


def test_the_numbers_of_letter_weights_are_one_list_and_the_earlier_layout_still_reads():
    new = printed("letter-weights")
    puzzle, drawing = new.board.puzzle, new.sheet.template.drawing
    [listed] = (it for it in drawing.shapes if isinstance(it, Text) and 1 < it.at[1] < 2)
    assert listed.text == f"Numbers: {', '.join(map(str, puzzle.numbers))}"
    earlier = new.sheet.template.first_edition
    assert earlier.drawing.bounds == drawing.bounds
    under = [it.text for it in earlier.drawing.shapes if isinstance(it, Text) and it.at[1] == 1.65]
    assert under == [*map(str, puzzle.numbers)]
    sheet = replace(new.sheet, template=earlier, paper=paper_for(210, 297, 1, framed=False))
    for each in (new, Printed(new.board, sheet, print_page(sheet, 160))):
        assert new.judged(each.filled()).verdict == "correct"
        assert new.judged(each.page).verdict == "incorrect"


def test_a_shared_page_has_a_box_for_the_markers():
    page = SharedPage((printed("tapa").sheet, printed("akari").sheet))
    assert "For the markers Time Points Initials" in texts(print_sheets([page]))[0]


def test_snake_pit_explains_its_letters():
    assert "K black" in printed("snake-pit").sheet.heading.rules


def test_a_fillomino_is_shown_with_its_borders_and_each_has_one_name():
    board = printed("fillomino").board
    puzzle = board.puzzle
    answer = puzzle.understand(board.answer)[0]
    added = set(solved(puzzle, answer)[0].shapes) - set(puzzle.drawing().shapes)
    assert sum(isinstance(it, Stroke) for it in added) == len(answer["border"])
    assert puzzle.shown(answer).keys() == {"number", "border"}
    stray = min(puzzle.grid.inner_borders)
    [inside] = (it for it in puzzle.typed(3, 3, {}).check({"border": {stray: 1}}))
    assert str(inside) == f"a border lies inside a region ({site_name(stray)})"
