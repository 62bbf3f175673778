from dataclasses import replace

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.puzzles.boards.drawing import Box, Drawing
from judge.puzzles.reading import SheetCode
from judge.refusal import Refusal
from scanner.pictures import load_picture
from scanner.sheets import A4, LETTER, Heading, Placement, lettering, place, print_sheets
from scanner.sheets.code import Stamp, parse_stamp
from scanner.sheets.layout import paper_for
from scanner.sheets.printer import LARGE
from tests.scanner.sheets.examples import CODE, GENRES, printed

NAMES = ["Łukasz Żółć", "森西亨太", "김민수", "محمد", "דוד", "प्रसन्ना", "สมชาย", "=1+<b>(\\"]
STAMP = Stamp(CODE, "0123abcd", Placement((210.0, 297.0), (33.0, 89.3), 16.0))


def headed(**fields):
    return replace(printed("sudoku").sheet, heading=Heading("Sudoku", **fields))


def test_printed_sheets_stay_readable():
    """These values are on paper that later releases must read."""
    first = parse_stamp("PH132W353YAA4AAGAACAAAQCI5LZUEDIC42AFFAG7IGIA")
    assert first == replace(STAMP, edition=1)
    assert (first.paper.marks[2], first.paper.code_area) == (
        (188, 275, 200, 287),
        (93.5, 264, 116.5, 287),
    )
    assert paper_for(215.9, 279.4, 1, framed=False).marks[4] == (10, 10, 22, 22)
    assert parse_stamp("PH332W353YAA4AAGAACAAAQCI5LZUEDIC42AFFAG7IGIA") == STAMP
    nine = Drawing((), Box(0, 0, 9, 9))
    assert place(nine, A4) == STAMP.placement
    assert place(nine, LETTER) == Placement((215.9, 279.4), (36.0, 83.4), 16.0)
    assert (A4.marks[22], LETTER.marks[32]) == ((186, 261, 198, 273), (12, 14, 24, 26))
    assert A4.code_area == (157, 14, 180, 37)


@given(st.integers(0, 2**32 - 1), st.tuples(*[st.integers(0, 65535)] * 4))
def test_codes_round_trip(event, numbers):
    stamp = replace(STAMP, code=SheetCode(event, *numbers))
    assert parse_stamp(stamp.text()) == stamp


@pytest.mark.parametrize("text", ["", "https://example.org", "PH1", "PH1é", "PH1" + "A" * 42])
def test_other_codes_are_not_ours(text):
    assert parse_stamp(text) is None


def test_a_number_too_large_for_the_code():
    with pytest.raises(Refusal, match="65,535"):
        replace(STAMP, code=SheetCode(competitor=65536)).text()


@pytest.mark.parametrize("name", NAMES)
def test_names_print_in_any_script(name):
    assert all(glyph for _, glyph, _, _ in lettering._shaped(name)[1])
    pdf = print_sheets([headed(name=name)])
    assert (load_picture(pdf, side=594)[40:51, 84:300] < 128).sum() > 10
    with pypdfium2.PdfDocument(pdf) as document:
        assert set(name) <= set(document[0].get_textpage().get_text_range())


def test_long_names_and_rules_leave_the_puzzle_and_the_marks_alone():
    plain, full = (
        load_picture(print_sheets([sheet]), side=594)
        for sheet in (
            headed(),
            headed(name="W" * 5000, event="W" * 300, rules="Some words. " * 120),
        )
    )
    assert (plain[170:] == full[170:]).all()
    assert (plain[:78, 308:] == full[:78, 308:]).all()


def test_rules_that_cannot_fit_are_refused():
    with pytest.raises(Refusal, match="too long"):
        print_sheets([headed(rules="line\n" * 100)])


@pytest.mark.parametrize("genre", GENRES)
def test_examples_have_room_to_write(genre):
    for_teams = genre in ("doppelgangers", "easy-as-pentomino")  # Team rounds print on A3.
    assert printed(genre).sheet.placement.cell * (LARGE if for_teams else 1) >= 9
