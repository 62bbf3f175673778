"""The looks that nothing is tuned on. Whoever works on the finder or the keys leaves this shut."""

from tests.benchmarks.own_pdf import browser, canvas
from tests.benchmarks.own_pdf.figures import Style
from tests.benchmarks.own_pdf.pages import A4, Look, Page, batches
from tests.benchmarks.own_pdf.shapes import WHITE

_SANS, _BOLD, _SERIF = "DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif"
_TEAL = "#005f73"
_FINALS = Style(
    "DejaVuSerif-Bold", _SANS, 0.56, 0.6, 0.022, 0.09, 0.15, inner="#5f5f5f", grey="#dadada",
    answer=_TEAL, shade="#7fb2bd", tint="#e3f1f4", decoration=frozenset({"inside", "rings"}),
)  # fmt: skip


def _wide(heading, number):
    page = Page(A4[::-1], _SANS)
    page.text(12, 11, "Open Puzzle Championship", 3.6, _BOLD, _TEAL)
    page.text(285, 11, heading, 3.6, colour=_TEAL, anchor=1)
    page.box(12, 15, 273, 0.6, fill=_TEAL)
    page.text(285, 202, number, 3.2, anchor=1)
    return page


def _finals(entries):
    """Two columns on a wide page. Points stand only in the markers' table, in the margin."""
    pages = [cover := _wide("Individual rounds", 1)]
    cover.text(148, 55, "Round 6: Assorted", 12, _BOLD, anchor=0.5)
    total = sum(entry.points for entry in entries)
    cover.text(148, 75, f"75 minutes, {total} points", 6, anchor=0.5)
    rows = [("Name", ""), ("Team", ""), ("Time left", "")]
    cover.table(78, 110, (35, 105), 13, rows, 4)
    for batch in batches(entries, 2):
        pages.append(page := _wide("Round 6: Assorted", len(pages) + 1))
        rows = [(entry.number, entry.points, "") for entry in batch]
        page.table(12, 22, (12, 12, 12), 9, [("Puzzle", "Points", "Score"), *rows], 2.9)
        page.text(12, 58, "Marked by:", 2.9)
        page.box(12, 61, 36, 12, 0.2)
        page.box(169, 22, 0.2, 174, fill="#999999")
        for entry, x in zip(batch, (55, 175), strict=False):
            page.text(x, 25, f"{entry.number}. {entry.title}", 5.2, _BOLD)
            page.paragraph(x, 33, 108, entry.rules, 3.2)
            page.worked(entry, _FINALS, (x + 12, 44, 38, 38), (x + 60, 44, 38, 38))
            page.grid(entry, _FINALS, (x, 90, 109, 106), 11.5)
    return pages


def _finals_solutions(entries):
    """Each has its number beside it, and no title."""
    pages = []
    for batch in batches(entries, 12):
        pages.append(page := _wide("Round 6: Solutions", len(pages) + 1))
        for i, entry in enumerate(batch):
            x, y = 12 + i % 4 * 69, 21 + i // 4 * 60
            page.text(x + 9, y + 2, f"{entry.number}.", 4, _BOLD, anchor=1)
            page.grid(entry, _FINALS, (x + 12, y, 54, 54), 7, solved=True, align=0)
    return pages


_NATIONAL = Style(
    "Helvetica-Bold", "Helvetica-Bold", 0.68, 0.68, 0.024, 0.075, 0.11, dash=0.07, grey="#c8c8c8",
    shade="#707070", inset=0.06, decoration=frozenset({"borders", "beams", "blanks"}),
)  # fmt: skip


def _upright(number):
    page = Page(A4, _SERIF)
    page.text(15, 288, "Országos rejtvényfejtő bajnokság, döntő", 3)
    page.text(195, 288, f"{number}. oldal", 3, anchor=1)
    return page


def _national(entries):
    """In Hungarian. Each puzzle is framed, under a row of boxes for number, title and points."""
    pages = [cover := _upright(1)]
    cover.box(30, 24, 150, 26, 0.8)
    cover.text(105, 37, "2. forduló (60 perc)", 8, "DejaVuSerif-Bold", anchor=0.5)
    cover.table(30, 60, (30, 120), 11, [("Név", "")], 4)
    for i, entry in enumerate(entries[:26]):
        cover.text(50, 86 + 7.4 * i, f"{entry.number}. {entry.title}", 3.8)
        cover.text(160, 86 + 7.4 * i, f"{entry.points} pont", 3.8, anchor=1)
    rules = "Oldja meg a rejtvényt úgy, hogy minden megadott feltétel teljesüljön."
    for batch in batches(entries, 2):
        pages.append(page := _upright(len(pages) + 1))
        for entry, y in zip(batch, (14, 150), strict=False):
            page.box(15, y, 180, 131, 0.5)
            page.box(15, y, 16, 12, fill="#333333")
            page.table(31, y, (112, 32, 20), 12, [(entry.title, f"{entry.points} pont", "")], 4.8)
            page.text(23, y + 6, entry.number, 6, _BOLD, WHITE, 0.5)
            page.paragraph(19, y + 19, 54, rules, 3.2)
            if page.worked(entry, _NATIONAL, (22, y + 42, 42, 38), (22, y + 88, 42, 38)):
                page.text(19, y + 37, "Minta", 3.2, "DejaVuSerif-Italic")
                page.text(19, y + 84, "Megfejtése", 3.2, "DejaVuSerif-Italic")
            page.grid(entry, _NATIONAL, (77, y + 19, 112, 106), 10.5)
    return pages


def _national_solutions(entries):
    """Six pasted pictures to a page, in the cells of a table."""
    pages = []
    for batch in batches(entries, 6):
        pages.append(page := _upright(len(pages) + 1))
        page.text(15, 13, "Megfejtések, 2. forduló", 5, "DejaVuSerif-Bold")
        for i, entry in enumerate(batch):
            x, y = 15 + i % 2 * 90, 20 + i // 2 * 87
            page.box(x, y, 90, 87, 0.3)
            page.table(x, y, (12, 78), 8, [(entry.number, entry.title)], 3.6)
            page.grid(entry, _NATIONAL, (x + 6, y + 13, 78, 69), 7.5, solved=True)
    return pages


LOOKS = {
    "finals": Look(_finals, _finals_solutions, browser.printed, half=1),
    "national": Look(
        _national,
        _national_solutions,
        canvas.drawn,
        canvas.pictured,
        titles={"skyscrapers": "Felhőkarcolók", "tents": "Sátrak", "battleships": "Torpedó"},
        half=1,
    ),
}
