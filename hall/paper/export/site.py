"""A results site: plain pages with no script, which work from a folder or any web host."""

from html import escape
from importlib.resources import files

from display.race_chart import race_chart
from display.views.standings import WORDS, WORKING, Cell, Table
from hall.paper.export.publication import Publication

_STYLES = ("hall.css", "console.css", "standings.css", "race-chart.css")
_LEGEND = """<p class="soft">A numbered bar is time spent solving that puzzle. The bar after it is
the judging minute: ✓ accepted, ✗ handed back.</p>"""


def site_files(publication: Publication) -> dict[str, bytes]:
    names = ["index", *list(publication.tables)[1:]]
    pages = {
        name: (table.title, _content(publication, table))
        for name, table in zip(names, publication.tables.values(), strict=True)
    }
    made = {f"site/{name}.html": _page(publication.event, pages, name).encode() for name in pages}
    styles = files("display") / "pages" / "style"
    return made | {"site/style.css": b"\n".join((styles / it).read_bytes() for it in _STYLES)}


def _page(event: str, pages: dict[str, tuple[str, str]], shown: str) -> str:
    title, content = pages[shown]
    links = "".join(
        f'<a href="{name}.html"{" aria-current=page" * (name == shown)}>{escape(it)}</a>'
        for name, (it, _) in pages.items()
    )
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)} · {escape(event)}</title>
<link rel="stylesheet" href="style.css">
<main class="standings">
<h1>{escape(event)}</h1>
<nav class="tables">{links * (len(pages) > 1)}</nav>
<h2>{escape(title)}</h2>
{content}
</main>
</html>
"""


def _content(publication: Publication, table: Table) -> str:
    notes = [f'<p class="notice judging">{escape(it)}</p>' for it in publication.notes(table)]
    if race := publication.races.get(table.key):
        notes += [f'<div class="scroll" tabindex="0">{race_chart(race)}</div>', _LEGEND]
    feet = filter(None, (publication.footnote(table), publication.seal))
    return "\n".join([*notes, _table(table), *(f'<p class="soft">{escape(it)}</p>' for it in feet)])


def _table(table: Table) -> str:
    head = "".join(_cell("th", it, it + "*" * (it in table.provisional)) for it in table.headings)
    body = "\n".join(
        f"<tr>{''.join(_cell('td', *it) for it in zip(table.headings, row, strict=True))}</tr>"
        for row in table.rows()
    )
    return (
        f'<div class="scroll" tabindex="0"><table><thead><tr>{head}</tr></thead><tbody>\n'
        f"{body}\n</tbody></table></div>"
    )


def _cell(tag: str, heading: str, cell: Cell) -> str:
    style = "words" if heading in WORDS else "total" if heading in ("Total", "Points") else ""
    style += " working" * (heading == WORKING)
    text = "" if cell is None else escape(str(cell))
    return f'<{tag} class="{style}">{text}</{tag}>' if style else f"<{tag}>{text}</{tag}>"
