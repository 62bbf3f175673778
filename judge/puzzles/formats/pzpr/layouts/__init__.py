"""The layout of each genre that pzprjs has too."""

from judge.puzzles.formats.pzpr.layout import Layout
from judge.puzzles.formats.pzpr.layouts import (
    division,
    kakuro,
    lines,
    numbers,
    shading,
    suraromu,
    symbols,
)
from judge.refusal import Refusal

LAYOUTS: dict[str, Layout] = {
    name: layout
    for family in (division, kakuro, lines, numbers, shading, suraromu, symbols)
    for layout in family.LAYOUTS
    for name in (layout.id, *layout.aliases)
}


def find_layout(name: str) -> Layout:
    if name.lower() not in LAYOUTS:
        raise Refusal(f"the genre {name[:40]!r} is not supported")
    return LAYOUTS[name.lower()]
