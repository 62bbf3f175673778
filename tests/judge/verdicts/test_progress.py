from hall.bundled import example_path
from judge.puzzles.formats import parse
from judge.puzzles.reading import Candidate, Place, Reading
from judge.verdicts.progress import NEARLY, Progress, box_of, glance

SUDOKU = parse(example_path("sudoku").read_text("utf-8"))
LAYER = SUDOKU.puzzle.layers["number"]
RIGHT = {site: it for site, it in SUDOKU.answer["number"].items() if site not in LAYER.givens}
FIRST, SECOND, *_ = RIGHT


def seen(written, confidence=0.99):
    found = {
        Place("number", site): (Candidate(written.get(site), confidence), Candidate(None, 0.01))
        for site in RIGHT
    }
    return glance(SUDOKU.puzzle, Reading(found), SUDOKU.answer)


def slipped(*sites):
    return {site: RIGHT[site] % 9 + 1 for site in sites}


def after(*glances):
    progress = Progress()
    for each in glances:
        progress.add(each)
    return progress


def test_progress_is_the_same_for_a_right_sheet_and_a_wrong_one():
    half = dict(list(RIGHT.items())[: len(RIGHT) // 2])
    assert after(seen({})).share == 0
    assert 0.45 < after(seen(half)).share == after(seen(half | slipped(FIRST))).share <= 0.5
    short = dict(list(RIGHT.items())[2:])
    assert after(seen(short)).share == after(seen(RIGHT)).share == NEARLY


def test_one_misreading_neither_makes_a_mistake_nor_mends_it():
    right, wrong = seen(RIGHT), seen(RIGHT | slipped(FIRST))
    assert after(wrong, right, wrong).first_mistake is None
    assert not after(wrong).settled
    assert after(wrong, wrong, right, wrong, right).first_mistake == Place("number", FIRST)
    assert after(wrong, wrong, right, right).first_mistake is None
    unsure = seen(RIGHT | slipped(FIRST), confidence=0.8)
    assert after(unsure, unsure, unsure).first_mistake is None
    assert after(wrong, wrong, unsure, unsure).first_mistake == Place("number", FIRST)


def test_the_first_mistake_is_the_earliest_that_is_still_there():
    one, both, other = (seen(slipped(*it)) for it in ([SECOND], [FIRST, SECOND], [FIRST]))
    assert after(one, one, both, both).first_mistake == Place("number", SECOND)
    assert after(one, one, both, both, other, other).first_mistake == Place("number", FIRST)


def test_a_line_gets_a_box_with_some_width():
    template = parse(example_path("slitherlink").read_text("utf-8")).puzzle.template()
    field = template.fields[0]
    for site in field.spots:
        left, top, right, bottom = box_of(template, Place(field.layer.name, site))
        assert 0 <= left < right - 0.02 <= 1 and 0 <= top < bottom - 0.02 <= 1
