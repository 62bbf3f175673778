import io
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import uharfbuzz as hb
from PIL import Image
from reportlab.pdfbase.ttfonts import TTFontParser
from reportlab.pdfgen.canvas import Canvas

from scanner.pictures import load_picture
from scanner.sheets import Heading, lettering
from scanner.sheets.reference import Section, print_reference


def lettered(text):
    pdf = io.BytesIO()
    canvas = Canvas(pdf, invariant=True)
    lettering.write(canvas, 0, 0, text, 10)
    canvas.save()
    return pdf.getvalue()


def test_threads_that_print_at_once_get_the_same_type(monkeypatch):
    texts = ["Finále 1", "Финалист 2", "Döntő 3", "Finał 4"]
    alone = [lettered(text) for text in texts]
    seek = TTFontParser.seek
    monkeypatch.setattr(TTFontParser, "seek", lambda *given: (seek(*given), time.sleep(1e-4)))
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lettered, texts)) == alone


def test_a_picture_of_16_bits_is_printed_in_its_own_shades():
    png = io.BytesIO()
    Image.fromarray(np.full((50, 50), 60 * 257, np.uint16)).save(png, "PNG")
    pdf = print_reference("Event", [Section(Heading("Puzzle", ""), picture=png.getvalue())])
    assert abs(int(load_picture(pdf, side=297)[85, 105]) - 60) < 3


def shaped_alone(word):
    """The glyphs of a word in one script, in the direction that HarfBuzz finds for it."""
    font = next(it for it in lettering._fonts() if it.get_nominal_glyph(ord(word[0])))
    buffer = hb.Buffer()
    buffer.add_str(word)
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    return [it.codepoint for it in buffer.glyph_infos]


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("שָׁלוֹם (עולם) 1.5", ["1.5 (", "עולם", ") ", "שָׁלוֹם"]),
        ("A مُحَمَّد ١٢", ["A ", "١", "٢", " ", "مُحَمَّد"]),
        ("عبدالله علی\u200cرضا", ["علی\u200cرضا", " ", "عبدالله"]),
        ("हिन्दी 7", ["हिन्दी", " 7"]),
    ],
)
def test_mixed_directions_keep_their_joins_marks_and_brackets(text, from_the_left):
    glyphs = [glyph for _, glyph, _, _ in lettering._shaped(text)[1]]
    assert glyphs == [glyph for word in from_the_left for glyph in shaped_alone(word)]
