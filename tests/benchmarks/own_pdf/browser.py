"""Pages as HTML with an SVG for each grid, printed by Chromium."""

import shutil
from html import escape

from playwright.sync_api import sync_playwright

from tests.benchmarks.own_pdf.shapes import Disc, Text


def _font(name):
    family = "serif" if "Serif" in name else "sans-serif"
    return f"font-family:{family};font-weight:{700 if 'Bold' in name else 400}"


def _svg(shape):
    if isinstance(shape, Text):
        anchor = {0: "start", 0.5: "middle", 1: "end"}[shape.anchor]
        return (
            f'<text x="{shape.x}" y="{shape.baseline}" font-size="{shape.size}" '
            f'text-anchor="{anchor}" fill="{shape.colour}" style="{_font(shape.font)}" '
            f'text-rendering="geometricPrecision">{escape(shape.text)}</text>'
        )
    paint = f'fill="{shape.fill or "none"}" stroke="{shape.colour}" stroke-width="{shape.width}"'
    if isinstance(shape, Disc):
        return f'<circle cx="{shape.x}" cy="{shape.y}" r="{shape.radius}" {paint}/>'
    ends = f'stroke-dasharray="{shape.dash}"' if shape.dash else 'stroke-linecap="round"'
    points = " ".join(f"{x},{y}" for x, y in shape.points)
    return f'<{"polygon" if shape.closed else "polyline"} points="{points}" {paint} {ends}/>'


def _html(shape):
    if isinstance(shape, Text):
        return (
            f'<div style="left:{shape.x}mm;top:{shape.y}mm;font-size:{shape.size}mm;'
            f"color:{shape.colour};{_font(shape.font)};"
            f'translate:{-100 * shape.anchor}% -50%">{escape(shape.text)}</div>'
        )
    (left, top), _, (right, bottom), _ = shape.points
    return (
        f'<div style="left:{left}mm;top:{top}mm;width:{right - left}mm;height:{bottom - top}mm;'
        f"background:{shape.fill or 'none'};border:{shape.width}mm solid {shape.colour};"
        f'box-sizing:border-box;border-radius:{2 if shape.fill else 0}mm"></div>'
    )


def _figure(figure):
    left, top, right, bottom = figure.box(figure.puzzle.margin + 0.25)
    width, height = right - left, bottom - top
    return (
        f'<svg style="left:{left}mm;top:{top}mm" width="{width}mm" height="{height}mm" '
        f'viewBox="{left} {top} {width} {height}">{"".join(map(_svg, figure.shapes()))}</svg>'
    )


def printed(pages, path, rng):
    width, height = pages[0].size
    html = (
        f"<!doctype html><style>@page{{size:{width}mm {height}mm;margin:0}}body{{margin:0}}"
        f"section{{position:relative;height:{height - 1}mm;break-after:page}}"
        "section>*{position:absolute;white-space:pre}</style>"
    )
    for page in pages:
        parts = [*map(_html, page.shapes), *(_figure(placed.figure) for placed in page.grids)]
        html += f"<section>{''.join(parts)}</section>"
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tab.set_content(html)
        tab.pdf(path=path, prefer_css_page_size=True, print_background=True)
