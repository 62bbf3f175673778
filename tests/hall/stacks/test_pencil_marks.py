import numpy as np
import pytest

from hall.stacks.pencil_marks import small_marks
from judge.formats import parse
from judge.rounds.nearness import mark_parts
from scanner.pictures import load_picture
from scanner.reading.corner_marks import find_pages
from scanner.reading.sheet import read_found
from scanner.simulation import Writer
from scanner.simulation.pen import Pen
from scanner.simulation.writing import room, write
from tests.hall.stacks.booklets import Booklets
from tests.hall.stacks.paper import scanned


@pytest.fixture(scope="module")
def event(tmp_path_factory):
    return Booklets(tmp_path_factory.mktemp("pencil"))


@pytest.mark.parametrize(
    ("shift", "height", "verdict"),
    [(-0.32, 0.22, "review"), (0, 0.27, "review"), (0, 0.6, "correct")],
)
def test_a_lone_pencil_mark_in_place_of_a_digit_goes_to_review(event, shift, height, verdict):
    sheet, solution = event.booklet.sheets(1)[0], event.answer(1)
    template, short = sheet.template, event.one_short(sheet)
    [field] = template.fields
    [(site, digit)] = solution[field.layer.name].items() - short[field.layer.name].items()
    writer = Writer.random(1, tool="pencil", form="american")
    pen = Pen(
        event.solved(sheet, 1, short), template.drawing.bounds, writer, np.random.default_rng(1)
    )
    (x, y), _ = room(field.spots[site])
    write(pen, (x + shift, y + shift), height, digit)
    picture = load_picture(scanned(pen.lift()))
    reading = read_found(picture, template, *find_pages(picture))
    puzzle = parse(event.state.puzzles[1].text).puzzle
    [(marking, _)] = mark_parts(puzzle, reading, solution, small_marks(reading, template))
    assert marking.verdict == verdict
    assert (site in {it.site for it in marking.doubts}) == (verdict == "review")
