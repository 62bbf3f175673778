"""The looks that the product may be tuned on."""

from tests.benchmarks.own_pdf import browser, canvas, studied, writer
from tests.benchmarks.own_pdf.figures import Style
from tests.benchmarks.own_pdf.pages import A4, LETTER, Look, Page, batches
from tests.benchmarks.own_pdf.shapes import WHITE, Path

SANS, BOLD = "DejaVuSans", "DejaVuSans-Bold"


def _cover(size, font, name, heads, entries):
    page = Page(size, font)
    page.text(size[0] / 2, 30, name, 7, anchor=0.5)
    rows = [(entry.number, entry.title, entry.points, "") for entry in entries[:26]]
    page.table(size[0] / 2 - 60, 50, (14, 62, 22, 22), 7.5, [heads, *rows])
    return page


def _numbered(pages, words):
    for number, page in enumerate(pages, 1):
        width, height = page.size
        page.text(width / 2, height - 9, words.format(number, len(pages)), 3, anchor=0.5)
    return pages


def _gallery(size, font, style, across, down, label, heading):
    """Solutions in rows, each under its label."""

    def solutions(entries):
        width, height, pages = (size[0] - 24) / across, (size[1] - 42) / down, []
        for batch in batches(entries, across * down):
            pages.append(page := Page(size, font))
            page.text(size[0] / 2, 14, heading, 5, anchor=0.5)
            for i, entry in enumerate(batch):
                x, y = 12 + i % across * width, 26 + i // across * height
                page.text(x + width / 2, y, label.format(entry), 3.2, anchor=0.5)
                page.grid(entry, style, (x + 3, y + 5, width - 6, height - 12), 7, solved=True)
        return _numbered(pages, "{}")

    return solutions


_SERIES = Style(
    "Helvetica", "Helvetica", dash=0.1, answer="#555555", decoration=frozenset({"beams", "borders"})
)


def _series(entries):
    """One heading over two grids, with their points in a list and arrows at the answer rows."""
    heads = "No.", "Puzzle", "Points", "Score"
    pages = [_cover(A4, "Helvetica", "Puzzle Series, Round 4", heads, entries)]
    for first, second in batches(entries, 2):
        pages.append(page := Page(A4, "Helvetica"))
        page.box(12, 8, 186, 11, fill="#222222")
        page.text(16, 13.5, "PUZZLE SERIES 2026", 5, "Helvetica-Bold", WHITE)
        page.text(194, 13.5, "ROUND 4", 5, "Helvetica-Bold", WHITE, 1)
        points = f"({first.points}, {second.points} points)"
        heading = f"{first.number}-{second.number}. {first.title} {points}"
        page.text(12, 27, heading, 4.4, "Helvetica-Bold")
        answer = " Answer: for each marked row, enter its cells from left to right."
        page.paragraph(12, 35, 92, first.rules + answer)
        if page.worked(first, _SERIES, (112, 26, 40, 40), (158, 26, 40, 40)):
            page.text(112, 70, "Example answer: 3142, 2213", 2.8, "Helvetica-Oblique")
        for entry, y in ((first, 78), (second, 183)):
            left, top, _, bottom = page.grid(entry, _SERIES, (35, y, 140, 98), 10.5)
            page.text(left - 14, top + 3, entry.number, 6, "Helvetica-Bold", anchor=0.5)
            x, y = left - 3, (top + bottom) / 2
            page.shapes.append(Path([(x, y), (x - 4, y - 2), (x - 4, y + 2)], 0, fill="#000000"))
    return _numbered(pages, "Page {} of {}")


_WRITER = Style(
    BOLD, SANS, 0.55, 0.55, 0.025, 0.07, 0.09, dash=0.1, shade="#999999",
    decoration=frozenset({"blanks", "borders"}),
)  # fmt: skip


def _writer(entries):
    """Two puzzles to a page, in German, with the example in a column beside each."""
    heads = "Nr.", "Rätsel", "Punkte", "Erreicht"
    pages = [_cover(A4, "DejaVuSerif", "Rätselmeisterschaft, Runde 2", heads, entries)]
    rules = "Lösen Sie das Rätsel so, dass alle Hinweise stimmen. Es gibt genau 1 Lösung."
    for batch in batches(entries, 2):
        pages.append(page := Page(A4, "DejaVuSerif"))
        for entry, y in zip(batch, (18, 152), strict=False):
            page.text(18, y, f"2.{entry.number} {entry.title}", 4.6, "DejaVuSerif-Bold")
            page.text(192, y, f"{entry.points} Punkte", 4.6, "DejaVuSerif-Bold", anchor=1)
            page.paragraph(18, y + 8, 174, rules)
            page.grid(entry, _WRITER, (18, y + 18, 118, 104), 10)
            if entry.number % 3 and page.worked(
                entry, _WRITER, (148, y + 24, 44, 44), (148, y + 78, 44, 44)
            ):
                page.text(148, y + 20, "Beispiel:", 3)
                page.text(148, y + 74, "Lösung:", 3)
    return _numbered(pages, "Seite {}")


_BROWSER = Style(
    SANS, BOLD, 0.6, 0.6, 0.025, 0.07, 0.16, ink="#14213d", inner="#8d99ae", grey="#cfe3f5",
    answer="#1b8a3a", shade="#4f9d69", tint="#fff3b0", hollow=True,
    decoration=frozenset({"inside", "dots"}),
)  # fmt: skip


def _browser(entries):
    """Four cards to a page, in French and in colour, with the points in a box."""
    heads = "N°", "Grille", "Points", "Note"
    pages = [_cover(A4, SANS, "Coupe des jeux de logique", heads, entries)]
    for batch in batches(entries, 4):
        pages.append(page := Page(A4, SANS))
        for i, entry in enumerate(batch):
            x, y = 9 + i % 2 * 98, 12 + i // 2 * 136
            page.box(x, y, 94, 130, 0.3, "#fbfaf5", "#b8b8c8")
            page.text(x + 4, y + 8, f"{entry.number} · {entry.title}", 4.2, BOLD, "#7b2cbf")
            page.box(x + 70, y + 3, 21, 10, fill="#e85d04")
            page.text(x + 80.5, y + 8, f"{entry.points} pts", 3.8, BOLD, WHITE, 0.5)
            rules = "Complétez la grille en respectant tous les indices. La solution est unique."
            page.paragraph(x + 4, y + 19, 86, rules, 3)
            page.grid(entry, _BROWSER, (x + 5, y + 34, 84, 90), 11)
    return _numbered(pages, "{} / {}")


_PICTURES = Style(
    BOLD, SANS, 0.62, 0.66, 0.03, 0.09, 0.1, inner="#444444", dash=0.08, answer="#1d4ed8",
    shade="#444444", tint="#c9f2c9", decoration=frozenset({"dots", "rings"}),
)  # fmt: skip


def _pictures(entries):
    """Wide pages with two pasted pictures under one title, and the points under each."""
    size = LETTER[::-1]
    cover = Page(size, "Times-Roman")
    cover.text(140, 40, "Monthly Puzzle Test: Episode 7", 9, "Times-Bold", anchor=0.5)
    for y, batch in zip((80, 120), batches(entries, 11), strict=False):
        rows = [[e.number for e in batch], [e.points for e in batch], [""] * len(batch)]
        cover.table(85, y, [10] * len(batch), 10, rows)
    pages = [cover]
    for batch in batches(entries, 2):
        pages.append(page := Page(size, "Times-Roman"))
        page.box(14, 10, 251, 12, 0.3, "#dbe5f1")
        page.text(140, 16, batch[0].title, 6.5, "Times-Bold", anchor=0.5)
        page.paragraph(16, 30, 150, batch[0].rules, 4)
        if page.worked(batch[0], _PICTURES, (178, 29, 38, 38), (226, 29, 38, 38)):
            page.text(197, 25.5, "Example", 3, anchor=0.5)
            page.text(245, 25.5, "Solution", 3, anchor=0.5)
        for entry, x in zip(batch, (18, 146), strict=True):
            *_, bottom = page.grid(entry, _PICTURES, (x, 76, 115, 112), 12)
            words = f"Puzzle {entry.number} - {entry.points} points"
            page.text(x + 57, bottom + 7, words, 4.2, "Times-Bold", anchor=0.5)
    return _numbered(pages, "- {} -")


_SCANNED = Style(
    "Times-Bold", "Helvetica", 0.72, 0.6, 0.028, 0.085, 0.14, shade="#606060", inset=0.1,
    decoration=frozenset({"inside", "blanks"}),
)  # fmt: skip


def _scanned(entries):
    """A printout in Spanish that went through an office scanner."""
    heads = "N.", "Prueba", "Puntos", "Nota"
    pages = [_cover(A4, "Helvetica", "Campeonato de pasatiempos", heads, entries)]
    for batch in batches(entries, 2):
        pages.append(page := Page(A4, "Helvetica"))
        for entry, y in zip(batch, (20, 152), strict=False):
            words = f"{entry.number}) {entry.title.upper()} ({entry.points} puntos)"
            page.text(105, y, words, 5, "Helvetica-Bold", anchor=0.5)
            page.paragraph(25, y + 9, 165, "Complete el tablero de modo que se cumplan las pistas.")
            page.grid(entry, _SCANNED, (30, y + 17, 150, 104), 11)
    return _numbered(pages, "{}")


LOOKS = {
    "series": Look(
        _series,
        _gallery(A4, "Helvetica", _SERIES, 3, 4, "{0.number}. {0.title}", "Round 4: Solutions"),
        canvas.drawn,
        together=2,
    ),
    "writer": Look(
        _writer,
        _gallery(A4, "DejaVuSerif", _WRITER, 2, 3, "2.{0.number} {0.title}", "Lösungen"),
        writer.exported,
        titles={"skyscrapers": "Hochhäuser", "tents": "Zeltlager", "slitherlink": "Rundweg"},
    ),
    "browser": Look(
        _browser,
        _gallery(A4, SANS, _BROWSER, 3, 3, "{0.title}", "Corrigé"),
        browser.printed,
        titles={"skyscrapers": "Gratte-ciel", "battleships": "Bataille navale", "tents": "Tentes"},
    ),
    "pictures": Look(
        _pictures,
        _gallery(LETTER[::-1], "Times-Roman", _PICTURES, 4, 2, "{0.title}", "Solutions"),
        canvas.turned(canvas.pictured, (0, 90, 270)),
        together=2,
    ),
    "scanned": Look(
        _scanned,
        _gallery(A4, "Helvetica", _SCANNED, 2, 3, "{0.number}) {0.title}", "Soluciones"),
        canvas.scanned,
        titles={"skyscrapers": "Rascacielos", "battleships": "Batalla naval"},
    ),
    **studied.LOOKS,
}
