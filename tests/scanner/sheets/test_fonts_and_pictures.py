import io
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from PIL import Image
from reportlab.pdfbase.ttfonts import TTFontParser
from reportlab.pdfgen.canvas import Canvas

from scanner.pictures import load_picture
from scanner.sheets import Heading, lettering
from scanner.sheets.reference import Entry, print_reference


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
    pdf = print_reference("Event", [Entry(Heading("Puzzle", ""), picture=png.getvalue())])
    assert abs(int(load_picture(pdf, side=297)[85, 105]) - 60) < 3
