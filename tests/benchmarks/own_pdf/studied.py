"""Tuning looks that were once held out, and so draw on the other half of the puzzles."""

from dataclasses import replace
from functools import partial

from tests.benchmarks.own_pdf import canvas
from tests.benchmarks.own_pdf.figures import Style
from tests.benchmarks.own_pdf.pages import A4, LETTER, Look, Page, batches
from tests.benchmarks.own_pdf.shapes import WHITE, Disc, Path

_NARROW, _HEAVY, _RED = "DejaVuSansCondensed", "DejaVuSansCondensed-Bold", "#9d0208"
_MAGAZINE = Style(
    _HEAVY, "DejaVuSerif-Italic", 0.58, 0.62, 0.018, 0.1, 0.2, ink="#1a1a1a", inner="#707070",
    paper=WHITE, grey="#f4d8a8", answer=_RED, shade="#d1603d", tint="#f9d5d3", tiles=True,
    decoration=frozenset({"beams", "inside", "borders"}),
)  # fmt: skip


def _spread():
    page = Page(A4[::-1], _NARROW)
    page.box(0, 0, 297, 210, fill="#f6efe2")
    page.box(0, 0, 9, 210, fill=_RED)
    return page


def _magazine(entries):
    """Three columns on tinted paper, in Czech, with each number in a disc and the type outlined."""
    pages = [cover := _spread()]
    cover.text(20, 30, "Mistrovství v logických úlohách", 11, _HEAVY, _RED)
    for x, batch in zip((20, 150), batches(entries, 11), strict=False):
        cover.table(x, 55, (12, 70, 18, 18), 11, [(e.number, e.title, e.points, "") for e in batch])
    for batch in batches(entries, 3):
        pages.append(page := _spread())
        page.text(288, 203, f"3. kolo | {len(pages)}", 3, anchor=1)
        for i, entry in enumerate(batch):
            x = 16 + 93 * i
            page.shapes.append(Disc(x + 5, 16, 5, _RED))
            page.text(x + 5, 16, entry.number, 5, _HEAVY, WHITE, 0.5)
            page.text(x + 13, 14, entry.title, 5.5, _HEAVY)
            page.text(x + 13, 21, f"{entry.points} bodů", 3.8, colour=_RED)
            page.grid(entry, _MAGAZINE, (x, 30, 86, 96), 12, align=0)
            page.paragraph(x, 134, 90, "Vyřešte úlohu tak, aby platily všechny zadané nápovědy.")
            if page.worked(entry, _MAGAZINE, (x, 153, 39, 42), (x + 45, 153, 39, 42)):
                page.text(x, 148, "Příklad a jeho řešení", 3, _HEAVY)
    return pages


def _magazine_solutions(entries):
    pages = []
    for batch in batches(entries, 15):
        pages.append(page := _spread())
        page.text(16, 11, "Řešení", 7, _HEAVY, _RED)
        for i, entry in enumerate(batch):
            x, y = 16 + i % 5 * 56, 24 + i // 5 * 61
            page.shapes.append(Disc(x + 3, y, 3, _RED))
            page.text(x + 3, y, entry.number, 3.2, _HEAVY, WHITE, 0.5)
            page.grid(entry, _MAGAZINE, (x, y + 5, 50, 50), 8, solved=True, align=0)
    return pages


_ARTICLE = Style(
    "Times-Roman", "Courier-Bold", 0.7, 0.74, 0.015, 0.055, 0.08, dash=0.05, grey="#e0e0e0",
    shade="#b0b0b0", hollow=True, decoration=frozenset({"dots", "blanks"}),
)  # fmt: skip


def _sheet(number):
    page = Page(LETTER, "Times-Roman")
    page.text(22, 13, "Campionato di giochi logici", 3.4, "Times-Italic")
    page.text(194, 13, number, 3.4, anchor=1)
    page.shapes.append(Path([(22, 16), (194, 16)], 0.15))
    return page


def _article(entries):
    """Captions under the figures, in Italian, with the example first and boxes for an answer."""
    pages = [cover := _sheet(1)]
    cover.text(108, 50, "Prova individuale (90 minuti)", 8, anchor=0.5)
    cover.text(40, 80, "Nome:", 4)
    cover.table(56, 76, [8] * 14, 8, [[""] * 14] * 2)
    for batch in batches(entries, 2):
        pages.append(page := _sheet(len(pages) + 1))
        for entry, y in zip(batch, (24, 152), strict=False):
            if page.worked(entry, _ARTICLE, (22, y + 5, 36, 36), (22, y + 48, 36, 36)):
                page.text(40, y + 1, "Esempio", 3.2, "Times-Italic", anchor=0.5)
            *_, bottom = page.grid(entry, _ARTICLE, (74, y, 120, 94), 9)
            caption = f"Gioco {entry.number}: {entry.title} [{entry.points} punti]"
            page.text(134, bottom + 6, caption, 4, "Times-Bold", anchor=0.5)
            page.text(104, bottom + 15, "Risposta:", 3.4, anchor=1)
            page.table(107, bottom + 12, [6] * 9, 6, [[""] * 9])
    return pages


def _article_solutions(entries):
    """These reach the host as a black and white photocopy."""
    style, pages = replace(_ARTICLE, thin=0.03, bold=0.08, pen=0.13, shade="#000000"), []
    for batch in batches(entries, 9):
        pages.append(page := _sheet(len(pages) + 1))
        for i, entry in enumerate(batch):
            x, y = 18 + i % 3 * 62, 28 + i // 3 * 80
            *_, bottom = page.grid(entry, style, (x, y, 56, 62), 7, solved=True)
            page.text(x + 28, bottom + 5, f"Soluzione del gioco {entry.number}", 3.4, anchor=0.5)
    return pages


LOOKS = {
    "magazine": Look(
        _magazine,
        _magazine_solutions,
        canvas.turned(partial(canvas.drawn, outlined=True), (90,)),
        titles={"skyscrapers": "Mrakodrapy", "tents": "Stany", "battleships": "Lodě"},
        half=1,
    ),
    "article": Look(
        _article,
        _article_solutions,
        canvas.drawn,
        partial(canvas.scanned, dpi=300, skew=1.0, threshold=175),
        titles={"skyscrapers": "Grattacieli", "tents": "Camping", "akari": "Lampadine"},
        half=1,
    ),
}
