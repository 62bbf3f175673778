import io
from dataclasses import replace

import cv2
import numpy as np
import pypdf
import pytest
from PIL import Image
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    NameObject,
    RectangleObject,
)
from reportlab.pdfgen.canvas import Canvas

from judge.puzzles.boards.drawing import Box
from judge.puzzles.reading import SheetCode
from judge.refusal import Refusal
from scanner.booklets.document import cut_out
from scanner.booklets.finding import find_grids
from scanner.booklets.margins import fit_page
from scanner.booklets.stamping import Grid, Recipient, original_of, stamp_booklets
from scanner.pictures import load_picture
from tests.scanner.booklets.setter import board, booklet, written
from tests.scanner.pictures import read_code, read_page


def stamped(pdf, count=1):
    people = [Recipient(f"Finalist {n}", SheetCode(7, n, copy=1)) for n in range(1, count + 1)]
    return stamp_booklets(pdf, [], people, "Test")


def crowded():
    """A page with ink in every corner, where the marks go."""
    pdf = io.BytesIO()
    canvas = Canvas(pdf, pagesize=(500, 700))
    canvas.setFont("Helvetica-Bold", 40)
    for x, y, word in ((45, 40, "one"), (400, 40, "two"), (45, 640, "three"), (370, 640, "four")):
        canvas.drawString(x, y, word)
    canvas.save()
    return pypdf.PdfWriter(clone_from=pdf)


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_turned_and_cropped_page_is_shrunk_whole_and_clear_of_the_stamps(opened, turn):
    writer = crowded()
    writer.pages[0].cropbox = RectangleObject((480, 690, 30, 20))
    writer.pages[0].rotate(turn)
    pdf = opened(written(writer))
    fit, printed = fit_page(pdf, 0, 1), stamped(pdf)
    assert 0.7 < fit.scale < 1
    before, _ = pdf.picture(0, 2)
    after = load_picture(printed, side=1500)
    box = fit.box(Box(0, 0, *pdf.sizes[0]))
    back = cut_out(after, after.shape[1] / fit.frame.width, box, before.shape[::-1], 255)
    assert (back[before < 30] < 160).mean() > 0.98
    assert read_code(printed) == SheetCode(7, 1, copy=1)


def test_wide_margins_keep_their_size_and_pages_are_stored_once_as_type(opened):
    pdf = opened(booklet())
    assert fit_page(pdf, 0, 1)[1:] == (1, 0, 0)
    pages = pypdf.PdfReader(io.BytesIO(stamped(pdf, 3))).pages
    forms = [form.idnum for page in pages for form in page["/Resources"]["/XObject"].values()]
    assert forms == forms[:4] * 3 and len(set(forms)) == 4
    text = pages[5].extract_text()
    assert "Finalist 2" in text and "Draw a single loop" in text and not pages[5].images


def named(**entries):
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})


def stream(text):
    made = DecodedStreamObject()
    made.set_data(text)
    return made


def test_a_hidden_layer_stays_hidden_and_a_printed_comment_is_kept(opened):
    writer = pypdf.PdfWriter()
    page = writer.add_blank_page(600, 600)
    layer = writer._add_object(named(Type=NameObject("/OCG")))
    page[NameObject("/Resources")] = named(Properties=named(Answers=layer))
    page.replace_contents(stream(b"/OC /Answers BDC 150 250 100 100 re f EMC"))
    layers = ArrayObject([layer])
    writer.root_object[NameObject("/OCProperties")] = named(OCGs=layers, D=named(OFF=layers))
    look = stream(b"0 0 100 100 re f")
    look.update(named(Subtype=NameObject("/Form"), BBox=RectangleObject((0, 0, 100, 100))))
    note = named(Subtype=NameObject("/Square"), Rect=RectangleObject((350, 250, 450, 350)))
    note.update(named(F=pypdf.generic.NumberObject(4), AP=named(N=writer._add_object(look))))
    writer.add_annotation(0, note)
    picture = load_picture(stamped(opened(written(writer))), side=600)
    assert (picture[300, 200], picture[300, 400]) == (255, 0)


def locked(user):
    writer = crowded()
    writer.encrypt(user, "owner", algorithm="RC4-128")
    return written(writer)


def poster():
    writer = pypdf.PdfWriter()
    writer.add_blank_page(9000, 500)
    return written(writer)


def picture():
    file = io.BytesIO()
    Image.fromarray(np.zeros((9, 9), np.uint8)).save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: locked("secret"), "encrypted"),
        (lambda: booklet()[:5000], "cut short"),
        (lambda: b"%PDF-1.4 nothing %%EOF", "damaged"),
        (lambda: b"", "empty"),
        (lambda: b"PK a Word file", "must be a PDF"),
        (picture, "must be a PDF"),
        (poster, "page 1 is 3175 by 176 mm"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(opened, make, cause):
    with pytest.raises(Refusal, match=cause):
        opened(make())


def test_their_printing_is_not_the_solvers_but_a_loop_beside_the_grid_is(opened):
    pdf = opened(booklet(layout={"masyu": (0, 30, 50, 8, 8), "sudoku": (0, 120, 50, 8, 8)}))
    template = board("masyu").puzzle.template()
    grid = Grid(1, 0, template, find_grids(pdf, {1: template})[1])
    template = replace(template, original=original_of(pdf, grid))
    page = load_picture(stamp_booklets(pdf, [grid], [Recipient("A", SheetCode(7, 1))], "Test"))
    reading = read_page(page, template)
    assert (reading.beside, reading.faint) == ("nothing", False)
    turns = np.linspace(0, 2 * np.pi, 200)
    loop = (np.c_[np.cos(turns), np.sin(turns)].T * (150 + 40 * np.sin(9 * turns))).T
    cv2.polylines(page, [np.add(loop, (500, 1300)).astype(np.int32)], True, 110, 3, cv2.LINE_AA)
    assert read_page(page, template).beside == "drawing"
