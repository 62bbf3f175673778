"""A results site: plain pages with no script, which work from a folder or any web host."""

from html import escape
from importlib.resources import files

from display.views.standings import WORDS, Cell, Table
from hall.export.publication import Publication

_STYLES = ("hall.css", "console.css", "standings.css")


def site_files(publication: Publication) -> dict[str, bytes]:
    names = ["index", *list(publication.tables)[1:]]
    pages = dict(zip(names, publication.tables.values(), strict=True))
    made = {f"site/{name}.html": _page(publication, pages, name).encode() for name in pages}
    styles = files("display") / "pages" / "style"
    return made | {"site/style.css": b"\n".join((styles / it).read_bytes() for it in _STYLES)}


def _page(publication: Publication, pages: dict[str, Table], shown: str) -> str:
    table = pages[shown]
    links = "".join(
        f'<a href="{name}.html"{" aria-current=page" * (name == shown)}>{escape(it.title)}</a>'
        for name, it in pages.items()
    )
    notes = "".join(
        f'<p class="notice judging">{escape(it)}</p>' for it in publication.notes(table)
    )
    head = "".join(_cell("th", it, it + "*" * (it in table.provisional)) for it in table.headings)
    body = "\n".join(
        f"<tr>{''.join(_cell('td', *it) for it in zip(table.headings, row, strict=True))}</tr>"
        for row in table.rows()
    )
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(table.title)} · {escape(publication.event)}</title>
<link rel="stylesheet" href="style.css">
<main class="standings">
<h1>{escape(publication.event)}</h1>
<nav class="tables">{links}</nav>
<h2>{escape(table.title)}</h2>
{notes}
<div class="scroll"><table><thead><tr>{head}</tr></thead><tbody>
{body}
</tbody></table></div>
<p class="soft">{escape(publication.tie_breaks)}</p>
</main>
</html>
"""


def _cell(tag: str, heading: str, cell: Cell) -> str:
    style = "words" if heading in WORDS else "total" if heading in ("Total", "Points") else ""
    text = "" if cell is None else escape(str(cell))
    return f'<{tag} class="{style}">{text}</{tag}>' if style else f"<{tag}>{text}</{tag}>"
