import io

import pypdf
import pytest
from pypdf.generic import DictionaryObject, NameObject, RectangleObject, read_object

SQUARE = "/Subtype /Square /IC [0 0 0] /F 4"


def commented(comment, inherited=(), crop=None):
    """An A4 page with a comment in its top right corner."""
    writer = pypdf.PdfWriter()
    page = writer.add_blank_page(595, 842)
    text = f"[<< /Type /Annot /Rect [495 742 595 842] {comment} >>]"
    page[NameObject("/Annots")] = read_object(io.BytesIO(text.encode()), writer)
    if "/Widget" in comment:
        field = page["/Annots"][0] = writer._add_object(page["/Annots"][0])
        form = DictionaryObject({NameObject("/Fields"): pypdf.generic.ArrayObject([field])})
        writer.root_object[NameObject("/AcroForm")] = form
    if crop:
        page.cropbox = RectangleObject(crop)
    for key in inherited:
        page["/Parent"][NameObject(key)] = page.pop(key)
    pdf = io.BytesIO()
    writer.write(pdf)
    return pdf.getvalue()


@pytest.mark.parametrize(
    ("inherited", "crop"),
    [(["/MediaBox"], None), (["/MediaBox", "/CropBox"], (20, 20, 595, 842))],
)
def test_a_page_with_a_comment_keeps_the_size_that_it_inherits(opened, inherited, crop):
    booklet = opened(commented(SQUARE, inherited, crop))
    page = pypdf.PdfReader(io.BytesIO(booklet.pdf)).pages[0]
    assert tuple(page.cropbox) == (crop or (0, 0, 595, 842))
    assert booklet.picture(0, 1)[0][5:30, -30:-5].max() == 0


@pytest.mark.parametrize(
    ("comment", "printed"),
    [
        (SQUARE, True),
        ("/Subtype /Square /IC [0 0 0] /F 0", False),
        ("/Subtype /FreeText /Contents (8) /DA (/Helv 70 Tf 0 g) /F 4", True),
        ("/Subtype /Widget /FT /Tx /T (clue) /V (8) /DA (/Helv 70 Tf 0 g) /F 4", True),
    ],
)
def test_a_comment_that_leaves_its_look_to_the_viewer_is_printed(opened, comment, printed):
    picture, _ = opened(commented(comment)).picture(0, 1)
    assert ((picture[:36, -36:] < 100).sum() > 20) == printed
