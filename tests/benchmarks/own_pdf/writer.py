"""Pages as a Writer document with a table for each grid, exported by LibreOffice."""

import shutil
import subprocess
import tempfile
from html import escape
from itertools import count
from pathlib import Path

from tests.benchmarks.own_pdf.puzzles import sides
from tests.benchmarks.own_pdf.shapes import Disc, Text

_SPACES = {name: name for name in ("office", "style", "text", "table")} | {
    "draw": "drawing",
    "fo": "xsl-fo-compatible",
    "svg": "svg-compatible",
}
_FLOATING = (
    'style:wrap="run-through" style:run-through="foreground" style:vertical-pos="from-top" '
    'style:vertical-rel="page" style:horizontal-pos="from-left" style:horizontal-rel="page" '
)


class _Document:
    def __init__(self):
        self.styles, self.order = {}, count()

    def style(self, family, properties, more="", parent=""):
        body = (
            f'style:family="{family}" {parent}><style:{family}-properties {properties}/>'
            f"{more}</style:style>"
        )
        return self.styles.setdefault(body, f"S{len(self.styles)}")

    def floating(self, style, x, y, width, height):
        return (
            f'draw:style-name="{style}" text:anchor-type="paragraph" '
            f'draw:z-index="{next(self.order)}" svg:x="{x:.3f}mm" svg:y="{y:.3f}mm" '
            f'svg:width="{width:.3f}mm" svg:height="{height:.3f}mm"'
        )

    def frame(self, content, *place):
        bare = 'fo:padding="0mm" fo:margin="0mm" fo:border="none" draw:fill="none" '
        bare += 'fo:background-color="transparent" style:background-transparency="100%"'
        style = self.style("graphic", _FLOATING + bare, parent='style:parent-style-name="Frame"')
        box = f"<draw:text-box>{content}</draw:text-box>"
        return f"<draw:frame {self.floating(style, *place)}>{box}</draw:frame>"

    def paragraph(self, text):
        font = (
            f'<style:text-properties fo:font-size="{text.size * 72 / 25.4:.1f}pt" '
            f'fo:font-family="DejaVu {"Serif" if "Serif" in text.font else "Sans"}" '
            f'fo:color="{text.colour}" '
            f'fo:font-weight="{"bold" if "Bold" in text.font else "normal"}"/>'
        )
        align = {0: "start", 0.5: "center", 1: "end"}[text.anchor]
        style = self.style("paragraph", f'fo:text-align="{align}"', font)
        return f'<text:p text:style-name="{style}">{escape(text.text)}</text:p>'

    def shape(self, shape):
        if isinstance(shape, Text):
            width = (0.62 * len(shape.text) + 0.6) * shape.size
            x, y = shape.x - shape.anchor * width, shape.y - 0.58 * shape.size
            place = x, y, width, 1.3 * shape.size
            return self.frame(self.paragraph(shape), *place) if shape.text else ""
        stroke = "dash" if getattr(shape, "dash", 0) else "solid" if shape.width else "none"
        style = self.style(
            "graphic",
            f'{_FLOATING} draw:stroke="{stroke}" draw:stroke-dash="Dash" '
            f'svg:stroke-width="{shape.width:.2f}mm" svg:stroke-color="{shape.colour}" '
            f'draw:fill="{"solid" if shape.fill else "none"}" '
            f'draw:fill-color="{shape.fill or shape.colour}"',
        )
        if isinstance(shape, Disc):
            r = shape.radius
            return f"<draw:ellipse {self.floating(style, shape.x - r, shape.y - r, 2 * r, 2 * r)}/>"
        xs, ys = zip(*shape.points, strict=True)
        x, y = min(xs), min(ys)
        width, height = max(max(xs) - x, 0.01), max(max(ys) - y, 0.01)
        points = " ".join(f"{100 * (a - x):.0f},{100 * (b - y):.0f}" for a, b in shape.points)
        return (
            f"<draw:{'polygon' if shape.closed else 'polyline'} "
            f'{self.floating(style, x, y, width, height)} draw:points="{points}" '
            f'svg:viewBox="0 0 {100 * width:.0f} {100 * height:.0f}"/>'
        )

    def cell(self, figure, cell):
        properties = 'fo:padding="0mm" style:vertical-align="middle"'
        for name, (_, border) in zip(("top", "bottom", "left", "right"), sides(cell), strict=True):
            if border in figure.rules:
                width, colour, dash = figure.rules[border]
                line = "dotted" if dash else "solid"
                properties += f' fo:border-{name}="{width:.2f}mm {line} {colour}"'
        if cell in figure.fills:
            properties += f' fo:background-color="{figure.fills[cell]}"'
        text = self.paragraph(figure.texts.get(cell, Text(0, 0, "", 1, "")))
        style = self.style("table-cell", properties)
        return f'<table:table-cell table:style-name="{style}">{text}</table:table-cell>'

    def figure(self, figure):
        """The table has a ring of bare cells, for outside clues and so that no border is cut."""
        p, (left, top, right, bottom) = figure.puzzle, figure.box(1)
        joined = 'table:align="left" table:border-model="collapsing"'
        table = self.style("table", f'style:width="{right - left:.3f}mm" {joined}')
        column = self.style("table-column", f'style:column-width="{figure.cell:.3f}mm"')
        row = self.style("table-row", f'style:row-height="{figure.cell:.3f}mm"')
        content = f'<table:table-column table:style-name="{column}"/>' * (p.columns + 2)
        for r in range(-1, p.rows + 1):
            cells = "".join(self.cell(figure, (r, c)) for c in range(-1, p.columns + 1))
            content += f'<table:table-row table:style-name="{row}">{cells}</table:table-row>'
        content = f'<table:table table:style-name="{table}">{content}</table:table>'
        frame = self.frame(content, left, top, right - left, bottom - top + 1)
        return frame + "".join(map(self.shape, [*figure.under, *figure.over]))

    def xml(self, pages):
        body = ""
        for number, page in enumerate(pages):
            style = self.style("paragraph", f'fo:break-before="{"page" if number else "auto"}"')
            parts = [*map(self.shape, page.shapes), *(self.figure(g.figure) for g in page.grids)]
            body += f'<text:p text:style-name="{style}">{"".join(parts)}</text:p>'
        spaces = " ".join(
            f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
            for short, name in _SPACES.items()
        )
        styles = "".join(f'<style:style style:name="{n}" {s}' for s, n in self.styles.items())
        return f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {spaces} office:version="1.3"
 office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles><style:style style:name="Frame" style:family="graphic"/>
<draw:stroke-dash draw:name="Dash" draw:style="rect" draw:dots1="1" draw:dots1-length="0.6mm"
 draw:distance="0.5mm"/></office:styles>
<office:automatic-styles>{styles}<style:page-layout style:name="Paper">
<style:page-layout-properties fo:page-width="{pages[0].size[0]}mm"
 fo:page-height="{pages[0].size[1]}mm" fo:margin="5mm"/></style:page-layout>
</office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Paper"/>
</office:master-styles>
<office:body><office:text>{body}</office:text></office:body></office:document>"""


def exported(pages, path, rng):
    with tempfile.TemporaryDirectory() as name:
        source = Path(name) / "round.fodt"
        source.write_text(_Document().xml(pages), "utf-8")
        profile = f"-env:UserInstallation={(Path(name) / 'profile').as_uri()}"
        command = [
            "soffice",
            profile,
            "--headless",
            "--convert-to",
            "pdf",
            "--outdir",
            name,
            source,
        ]
        subprocess.run(command, check=True, capture_output=True, timeout=600)
        shutil.move(source.with_suffix(".pdf"), path)
