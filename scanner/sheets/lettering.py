"""Text in any script, in the same Noto fonts on every machine.

Latin, Greek and Cyrillic are embedded as type. reportlab cannot join, reorder or embed the rest,
so HarfBuzz shapes them and they are drawn as outlines, with the text attached for searching.
The canvas's y runs down the page.
"""

import threading
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from typing import Any

import uharfbuzz as hb
from bidi import get_display
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

CAP_HEIGHT = 0.714
LONGEST_LINE = 200
QUIET = "#555555"
_BODY = "NotoSans"
_BODY_FILE = "NotoSans[wght].ttf"
_EMBOLDEN = 0.035


class _SharedFont(TTFont):  # type: ignore[misc]
    """Saving a canvas reads the font's file through one cursor, so threads must take turns."""

    _embedding = threading.Lock()

    def addObjects(self, doc: Any) -> None:
        with self._embedding:
            super().addObjects(doc)


@cache
def _body() -> Any:
    font = _SharedFont(_BODY, str(files("manimgx_fonts") / _BODY_FILE))
    pdfmetrics.registerFont(font)
    return font


@cache
def _fonts() -> list[Any]:
    names = sorted(entry.name for entry in files("manimgx_fonts").iterdir())
    scripts = [n for n in names if n.startswith("NotoSans") and "-" not in n and n != _BODY_FILE]
    paths = [files("manimgx_fonts") / name for name in (_BODY_FILE, *scripts)]
    paths += [e for e in files("manimgx_fonts_cjk").iterdir() if e.name.startswith("Noto")]
    paths += [files("manimgx_fonts") / name for name in names if "Emoji" in name]
    fonts = [hb.Font(hb.Face(hb.Blob.from_file_path(str(path)))) for path in paths]
    for font in fonts:
        font.set_variations({"wght": 400})
    return fonts


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    return "".join(" " if unicodedata.category(sign) in ("Cc", "Cs") else sign for sign in text)


def _is_plain(text: str) -> bool:
    known = _body().face.charToGlyph
    return all(ord(s) in known and not unicodedata.category(s).startswith("M") for s in text)


def _runs(text: str) -> list[tuple[Any, str]]:
    """Stretches of one font, with their signs in order from left to right."""
    fonts = _fonts()
    font, keyed = fonts[0], []
    for sign in get_display(text):
        joins = unicodedata.category(sign) in ("Mn", "Mc", "Cf")
        if not (joins and font.get_nominal_glyph(ord(sign))):
            font = next((f for f in fonts if f.get_nominal_glyph(ord(sign))), fonts[0])
        keyed.append((font, sign))
    return [(f, "".join(it[1] for it in run)) for f, run in groupby(keyed, lambda it: it[0])]


@lru_cache(maxsize=1024)
def _shaped(text: str) -> tuple[float, list[tuple[Any, int, float, float]]]:
    """The width, and each glyph with its font and position, in ems."""
    x, glyphs = 0.0, []
    for font, run in _runs(text):
        buffer = hb.Buffer()
        buffer.add_str(run)
        buffer.guess_segment_properties()
        buffer.direction = "ltr"  # Already reordered. HarfBuzz still joins Arabic rightly.
        hb.shape(font, buffer)
        em = font.face.upem
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append((font, info.codepoint, x + at.x_offset / em, at.y_offset / em))
            x += at.x_advance / em
    return x, glyphs


def _outline(canvas: Canvas, text: str) -> Any:
    path = canvas.beginPath()
    pen = hb.DrawFuncs()

    def on_page(glyph: tuple[float, float, float], *units: float) -> list[float]:
        return [glyph[index % 2] + unit / glyph[2] for index, unit in enumerate(units)]

    # A quadratic is drawn as a cubic by HarfBuzz itself when it has no function of its own.
    pen.set_move_to_func(lambda x, y, glyph: path.moveTo(*on_page(glyph, x, y)))
    pen.set_line_to_func(lambda x, y, glyph: path.lineTo(*on_page(glyph, x, y)))
    pen.set_cubic_to_func(lambda *given: path.curveTo(*on_page(given[-1], *given[:-1])))
    pen.set_close_path_func(lambda glyph: path.close())
    for font, glyph, x, y in _shaped(text)[1]:
        font.draw_glyph(glyph, pen, (x, y, font.face.upem))
    return path


def width_of(text: str, size: float) -> float:
    text = _tidy(text)
    return float(_body().stringWidth(text, size)) if _is_plain(text) else _shaped(text)[0] * size


def write(
    canvas: Canvas,
    x: float,
    y: float,
    text: str,
    size: float,
    *,
    align: float = 0,
    bold: bool = False,
) -> None:
    """Write on the baseline `y` in the fill colour. `align` is 0 for left and 1 for right."""
    text = _tidy(text)
    if not text.strip():
        return
    canvas.saveState()
    canvas.transform(size, 0, 0, -size, x - align * width_of(text, size), y)
    canvas.setLineWidth(_EMBOLDEN)
    canvas.setDash()
    line = canvas.beginText(0, 0)
    line.setFont(_BODY, 1)
    if _is_plain(text):
        line.setTextRenderMode(2 if bold else 0)
        line.textOut(text)
        canvas.drawText(line)
    else:
        canvas.drawPath(_outline(canvas, text), stroke=int(bold), fill=1, fillMode=1)
        canvas.addLiteral(f"/Span <</ActualText <FEFF{text.encode('utf-16-be').hex()}>>> BDC")
        line.setTextRenderMode(3)
        line.textOut("x" * len(text))
        canvas.drawText(line)
        canvas.addLiteral("EMC")
    canvas.restoreState()


def ink(canvas: Canvas, colour: str) -> None:
    canvas.setFillColor(colour)
    canvas.setStrokeColor(colour)


def fitted(
    canvas: Canvas, x: float, y: float, text: str, size: float, room: float, *, bold: bool = False
) -> None:
    """One line, set smaller if it is wider than its room."""
    text = text if len(text) <= LONGEST_LINE else text[: LONGEST_LINE - 1] + "…"
    size *= min(1, room / max(width_of(text, size), 1))
    write(canvas, x, y, text, size, bold=bold)


def wrap(text: str, size: float, width: float) -> Iterator[str]:
    """Break at spaces, or anywhere in scripts that have none."""
    for paragraph in text.splitlines():
        line = ""
        for word in paragraph.split():
            if line and width_of(f"{line} {word}", size) <= width:
                line += f" {word}"
                continue
            if line:
                yield line
            line = word
            while (over := width_of(line, size) / width) > 1:
                fits = max(1, int(len(line) / over) - 1)
                yield line[:fits]
                line = line[fits:]
        yield line
